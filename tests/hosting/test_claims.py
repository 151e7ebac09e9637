from itertools import combinations_with_replacement, product

import click
import pytest

from farkle_bot.cli.run import parse_shards
from farkle_bot.hosting.claim import claim, overlap, running_copies
from farkle_bot.settings import SetupError, Unavailable
from farkle_bot.store import backups, schema
from farkle_bot.store.shards import Shards


def test_shards_overlap_exactly_when_some_server_falls_to_both():
    every = [Shards(n, *ends) for n in range(1, 7) for ends in combinations_with_replacement(range(n), 2)]
    servers = {each: {key for key in range(60) if each.first <= key % each.total <= each.last} for each in every}
    for one, other in product(every, every):
        assert overlap(one, other) == bool(servers[one] & servers[other])


def test_a_claim_lasts_as_long_as_it_is_held(tmp_path):
    path = tmp_path / "farkle.db"
    with claim(path, Shards(4, 0, 1)), claim(path, Shards(4, 2, 3)):
        assert running_copies(path) == [Shards(4, 0, 1), Shards(4, 2, 3)]
        with pytest.raises(Unavailable, match="minds shards 0-1 of 4"), claim(path, Shards()):
            pass
    assert running_copies(path) == []


def test_the_database_is_not_migrated_under_an_older_copy(tmp_path, monkeypatch):
    path, released = tmp_path / "farkle.db", schema.migrations()
    with claim(path, Shards(2, 0, 0)):
        monkeypatch.setattr(schema, "migrations", lambda: released | {max(released) + 1: "SELECT 1"})
        with pytest.raises(Unavailable, match="Stop every copy"), claim(path, Shards(2, 1, 1)):
            pass
    assert schema.stored_version(path) == max(released)


def test_no_lock_is_left_beside_a_file_that_is_not_ours(tmp_path):
    (path := tmp_path / "notes.txt").write_text("Not a database at all.")
    with pytest.raises(SetupError), claim(path, Shards()):
        pass
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("count", "text", "shards"),
    [(None, None, None), (4, None, Shards(4, 0, 3)), (4, "2", Shards(4, 2, 2)), (4, " 1 – 3 ", Shards(4, 1, 3))],
)
def test_shard_flags(count, text, shards):
    assert parse_shards(count, text) == shards


@pytest.mark.parametrize(("count", "text"), [(None, "0-1"), (4, "0-4"), (4, "2-1"), (4, "-1"), (4, "0,2"), (4, "")])
def test_bad_shard_flags_are_refused(count, text):
    with pytest.raises(click.UsageError, match="--shards"):
        parse_shards(count, text)


def test_a_database_that_has_gone_missing_beside_its_backups_is_not_started_empty(tmp_path):
    path = tmp_path / "farkle.db"
    backups.folder(path).mkdir()
    (backups.folder(path) / "000001_2026-01-01.db").touch()
    with pytest.raises(SetupError, match=r" restore .*000001_2026-01-01\.db"), claim(path, Shards()):
        pass
    assert not path.exists()
