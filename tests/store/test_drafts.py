"""Settings drafts in a real database file."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from farkle_bot.engine.presets import PRESETS
from farkle_bot.engine.rules import Rules, Scoring
from farkle_bot.model.refusals import Refused
from farkle_bot.model.settings import ServerSettings, adopt_preset, merge
from farkle_bot.store import drafts, schema, servers


@pytest.fixture
def db(tmp_path):
    schema.prepare(tmp_path / "farkle.db")
    with closing(sqlite3.connect(tmp_path / "farkle.db")) as connection:
        connection.execute("PRAGMA foreign_keys = ON")
        yield connection


def panels(db):
    return {panel for (panel,) in db.execute("SELECT id FROM settings_drafts")}


def test_a_server_keeps_only_its_most_recently_used_drafts(db):
    elsewhere, _ = drafts.create(db, 2, now=0)
    first, second, *rest = (drafts.create(db, 1, now)[0] for now in range(drafts.MOST_PER_SERVER))
    drafts.edit(db, 1, first, 100, lambda draft: draft)

    newest, _ = drafts.create(db, 1, now=101)

    assert panels(db) == {elsewhere, first, *rest, newest}
    with pytest.raises(Refused, match="PANEL_EXPIRED"):
        drafts.load(db, 1, second)


def test_only_old_drafts_are_forgotten(db):
    _, recent = (drafts.create(db, 1, now)[0] for now in (0, 10))

    drafts.forget_old(db, drafts.KEPT_FOR + 5)

    assert panels(db) == {recent}


def test_a_draft_belongs_to_its_server_and_goes_with_it(db):
    panel, _ = drafts.create(db, 1, now=0)
    with pytest.raises(Refused, match="PANEL_EXPIRED"):
        drafts.load(db, 2, panel)

    db.execute("DELETE FROM servers")

    assert panels(db) == set()


def test_a_save_that_changed_nothing_is_no_conflict(db):
    panel, _ = drafts.create(db, 1, now=0)
    draft = drafts.edit(db, 1, panel, 0, lambda draft: draft.enter({"timer": 60}))
    servers.save(db, 1, ServerSettings())

    assert drafts.save(db, 1, panel, 0, draft.stamp).done
    assert servers.load(db, 1) == ServerSettings(timer=60, revision=2)


def test_a_merge_never_leaves_both_singles_off():
    mine = ServerSettings(rules=Rules(Scoring(single_one=0)))
    theirs = ServerSettings(rules=Rules(Scoring(single_five=0), target=5_000), revision=1)

    merged = merge(ServerSettings(), mine, theirs)

    assert merged == ServerSettings(rules=Rules(Scoring(single_one=0), target=5_000), revision=1)


def test_a_changed_presets_extras_are_not_taken_for_the_servers_own():
    tavern = PRESETS["tavern"]
    changed = replace(tavern, scoring=replace(tavern.scoring, straight=2_000), piggyback=True)

    assert adopt_preset(changed, PRESETS["classic"]) == Rules(piggyback=True)
