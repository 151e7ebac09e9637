import os
from pathlib import Path

import platformdirs
import pytest

from farkle_bot.settings import VARIABLES, Address, SetupError, load_settings, read_variables


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper() in VARIABLES:
            monkeypatch.delenv(name)


def from_file(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_settings()


def test_the_example_file_names_every_variable_and_gives_the_defaults():
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert all(f"{name}=" in example for name in VARIABLES)
    settings = from_file(example)
    assert (settings.token, settings.metrics) == ("", None)
    assert settings.database == platformdirs.user_data_path("farkle-bot", False) / "farkle.db"


def test_the_environment_wins_over_the_file_unless_it_is_blank(monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", "from.the.environment")
    monkeypatch.setenv("FARKLE_DATABASE", " ")
    settings = from_file("DISCORD_TOKEN=from.the.file\nFARKLE_DATABASE=here.db")
    assert (settings.token, settings.database) == ("from.the.environment", tmp_path / "here.db")
    assert "from.the" not in repr(settings)


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN = a.b-c_d ",
        'DISCORD_TOKEN="a.b-c_d"',
        "DISCORD_TOKEN=“a.b-c_d”",
        "export DISCORD_TOKEN='a.b-c_d'",
        "discord_token=a.b-c_d # mine",
        '"DISCORD_TOKEN=a.b-c_d"',
        " 'DISCORD_TOKEN=a.b-c_d' \r\n",
        '"DISCORD_TOKEN=a.b-c_d" # my "bot"',
        'export "DISCORD_TOKEN=a.b-c_d"\u00a0',
        'set "DISCORD_TOKEN=a.b-c_d"',
        "DISCORD_TOKEN=Bot a.b-c_d",
        "DISCORD_TOKEN=<a.b-c_d>",
        "DISCORD_TOKEN=a.b-c_d\u200b\u00a0",
    ],
)
def test_a_token_is_read_as_people_paste_it(line):
    assert from_file(line).require_token() == "a.b-c_d"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    settings = from_file("DISCORD_TOKEN=a.b\r\nFARKLE_DATABASE=Würfel.db\r\n", encoding)
    assert (settings.token, settings.database.name) == ("a.b", "Würfel.db")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("name", ["a", "Кости", "骰子", "“é”x"])
def test_no_encoding_is_guessed_wrong_for_a_short_or_odd_file(encoding, mark, name):
    settings = from_file(f"{mark}DISCORD_TOKEN=a.b\u200b\nFARKLE_DATABASE=x{name}", encoding)
    assert (settings.token, settings.database.name) == ("a.b", f"x{name}")


def test_a_letter_from_another_code_page_spoils_nothing_else():
    Path(".env").write_bytes(b"# \x8d\nFARKLE_DATABASE=Jos\xe9.db\nDISCORD_TOKEN=\x93a.b\x94")
    assert (load_settings().database.name, load_settings().token) == ("José.db", "a.b")


@pytest.mark.parametrize("comment", ["", "# Настройки бота\n", "# für später – ü\n", "# 🎲🎲 Farkle\n", "# ═══════\n"])
@pytest.mark.parametrize("name", ["José", "€œ", "🎲"])
def test_valid_utf_8_is_not_taken_for_the_windows_code_page(comment, name):
    settings = from_file(f"{comment}DISCORD_TOKEN=a.b\u00a0\nFARKLE_DATABASE={name}")
    assert (settings.token, settings.database.name) == ("a.b", name)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_file_may_open_with_a_ruled_line(encoding):
    assert from_file("#" * 40 + "\nFARKLE_DATABASE=Würfel.db", encoding).database.name == "Würfel.db"


def test_a_file_that_is_not_text_is_refused():
    Path(".env").write_bytes(bytes(range(256)))
    with pytest.raises(SetupError, match="not a text file"):
        load_settings()


def test_another_programs_value_may_span_lines():
    assert from_file('KEY="first\nsecond line"\nDISCORD_TOKEN=a.b').token == "a.b"
    with pytest.raises(SetupError, match="Line 3 of"):
        from_file("KEY='first\nsecond line'\nstray words")


def test_a_token_says_where_it_came_from(monkeypatch, tmp_path):
    assert from_file("DISCORD_TOKEN=good").token_source == str(tmp_path / ".env")
    monkeypatch.setenv("DISCORD_TOKEN", "good")
    assert load_settings().token_source == "the environment"


@pytest.mark.parametrize(("text", "count"), [("", 3), ("0", 0), ("Off", 0), (" 14 ", 14)])
def test_backups_are_a_count(text, count):
    assert from_file(f"FARKLE_BACKUPS={text}").backups == count


@pytest.mark.parametrize("text", ["-1", "daily", "1.5", "366"])
def test_a_bad_count_of_backups_is_explained(text):
    with pytest.raises(SetupError, match="how many daily backups"):
        from_file(f"FARKLE_BACKUPS={text}")


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\bots\new\farkle.db", r"\\nas\tables\farkle.db"])
def test_backslashes_in_a_windows_path_are_not_escapes(quote, path):
    Path(".env").write_text(f"FARKLE_DATABASE={quote}{path}{quote}")
    assert read_variables()["FARKLE_DATABASE"] == path


def test_a_tilde_is_the_home_folder():
    assert from_file("FARKLE_DATABASE=~/dice.db").database == Path.home() / "dice.db"


@pytest.mark.parametrize("line", ["FARKLE_DATABASE: secret.db", 'DISCORD_TOKEN="secret', "secret.pasted.alone"])
def test_a_line_that_cannot_be_read_is_named_by_its_number_alone(line):
    with pytest.raises(SetupError, match="Line 3 of") as refused:
        from_file(f"# Mine\n\n{line}\n")
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(("token", "word"), [("", "is not set"), ("two words", "spaces"), ("tökén", "odd characters")])
def test_an_unusable_token_is_explained(token, word):
    with pytest.raises(SetupError, match=word):
        from_file(f"DISCORD_TOKEN={token}").require_token()


def test_notepads_extra_suffix_is_pointed_out():
    Path(".env.txt").write_text("DISCORD_TOKEN=a.b")
    with pytest.raises(SetupError, match="rename it"):
        load_settings().require_token()


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("9108", Address("127.0.0.1", 9108)),
        (":9108", Address("127.0.0.1", 9108)),
        ("0.0.0.0:80", Address("0.0.0.0", 80)),
        ("[::1]:9108", Address("::1", 9108)),
        ("OFF", None),
    ],
)
def test_metrics_are_on_loopback_unless_told_otherwise(text, address):
    assert from_file(f"FARKLE_METRICS={text}").metrics == address


@pytest.mark.parametrize("text", ["on", "70000", "localhost", "-1", "a..b:80"])
def test_a_bad_metrics_address_is_explained(text):
    with pytest.raises(SetupError, match="a port such as 9108"):
        from_file(f"FARKLE_METRICS={text}")
