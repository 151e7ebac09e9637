from pathlib import Path

import pytest

from farkle_bot import policy
from farkle_bot.policy import Host, Policy
from farkle_bot.ui.policy import split_into_pages

CLUB = Host("The club --> Zoë", "club@example.com")
OWNER = Host("owner", "@owner on Discord")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "privacy-policy.md"
    path.write_bytes(policy.file_contents(policy.fill_in(CLUB, 3), CLUB))
    return path


def test_the_copy_in_the_manual_is_the_template():
    page = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text("utf-8")
    title, _note_for_hosts, rest = page.strip().split("\n\n", 2)
    assert f"{title}\n\n{rest}" == policy.fill_in(Host("(the host's name)", "(the host's address)"), backups=3)


@pytest.mark.parametrize(("backups", "words"), [(0, "no daily backups"), (1, "latest daily"), (7, "last 7 daily")])
def test_an_unedited_copy_keeps_the_hosts_answers_and_follows_the_settings(file, backups, words):
    text = Policy(file, backups).text(OWNER)
    assert (words in text, CLUB.name in text, CLUB.contact in text) == (True, True, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saving_it_in_notepad_is_no_edit(file, encoding):
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert policy.read(file).host == CLUB


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("7 days", "a week. Be kind."),
        lambda text: text + "Be kind.",
        lambda text: text.replace('["', "[") + "Be kind.",
        lambda text: "Be kind.",
    ],
)
def test_an_edited_copy_is_shown_as_the_host_wrote_it(file, edit):
    file.write_text(edit(file.read_text("utf-8")), "utf-8")
    assert policy.read(file).host is None
    assert "Be kind." in Policy(file, 9).text(OWNER)


def test_players_get_the_standard_policy_if_the_copy_cannot_be_read(tmp_path, caplog):
    assert Policy(tmp_path, 3).text(OWNER) == policy.fill_in(OWNER, 3)
    assert "players see the standard policy" in caplog.text


def test_an_answer_is_not_taken_for_markup():
    text = policy.fill_in(Host("_ann_ {x}", "https://example.com/a_b"), 3)
    assert (r"\_ann\_ {x}" in text, "https://example.com/a_b" in text) == (True, True)


@pytest.mark.parametrize("text", ["word " * 3_000, "🎲" * 9_000, "a line\n" * 2_000, "## Title\nText\n\n" * 700])
def test_any_text_is_split_into_pages_that_fit_and_lose_nothing(text):
    pages = split_into_pages(text)
    assert max(len(page.encode("utf-16-le")) // 2 for page in pages) < 3_900
    assert "".join("".join(pages).split()) == "".join(text.split())
