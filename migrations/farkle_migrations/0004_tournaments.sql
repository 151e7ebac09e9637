-- AUTOINCREMENT: ids stand in posted buttons, so they are never used twice.
CREATE TABLE tournaments (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id       INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id     INTEGER NOT NULL,
    live           INTEGER NOT NULL,        -- signing up or playing
    wound_up       INTEGER NOT NULL,        -- ended, with its games closed and its end announced
    organiser_id   INTEGER,                 -- NULL for a person who erased their data
    organiser_name TEXT NOT NULL,
    state          TEXT NOT NULL            -- JSON of store.tournament.Tournament, without its people
) STRICT;

CREATE UNIQUE INDEX tournaments_one_a_channel ON tournaments (channel_id) WHERE live;
CREATE INDEX tournaments_to_mind ON tournaments (guild_id) WHERE NOT wound_up;
CREATE INDEX tournaments_by_server ON tournaments (guild_id);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser_id) WHERE organiser_id IS NOT NULL;

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,         -- what the bracket knows them by
    user_id       INTEGER,                  -- NULL for a person who erased their data
    name          TEXT NOT NULL,
    withdrawn     INTEGER NOT NULL,         -- left, or was removed
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX entrants_by_user ON entrants (user_id) WHERE user_id IS NOT NULL;
