-- What the bot is to do by itself, and when. A duty looks at how things stand, so doing it again is harmless.
CREATE TABLE agenda (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    duty     TEXT NOT NULL,                 -- model.agenda.Duty
    ref      INTEGER NOT NULL,              -- a night's id, or 0
    due      REAL NOT NULL,
    PRIMARY KEY (guild_id, duty, ref)
) STRICT, WITHOUT ROWID;

CREATE INDEX agenda_by_due ON agenda (duty, due);

-- The messages that must be posted only once, noted before they are sent.
CREATE TABLE posted (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    what     TEXT NOT NULL,                 -- 'news 2026-02-01', 'reminder 7.0', ...
    tried_at REAL NOT NULL,
    landed   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, what)
) STRICT, WITHOUT ROWID;

-- AUTOINCREMENT: ids stand in posted buttons, so they are never used twice.
CREATE TABLE nights (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    state    TEXT NOT NULL                  -- JSON of model.nights.Night
) STRICT;

CREATE INDEX nights_by_server ON nights (guild_id);

CREATE TABLE champions (
    guild_id  INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    user_id   INTEGER,                      -- who last won a tournament; NULL once erased
    holder_id INTEGER,                      -- whom the bot last gave role_id
    role_id   INTEGER
) STRICT;

INSERT INTO champions (guild_id, user_id) SELECT guild_id, user_id FROM (
    SELECT guild_id, user_id, max(id) FROM tournaments
    JOIN entrants ON (tournament_id, number) = (id, json_extract(state, '$.champion')) GROUP BY guild_id
);

-- What the bot has had to switch off, until an admin has been told.
CREATE TABLE switched_off (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    feature  TEXT NOT NULL,                 -- model.agenda.Feature
    why      TEXT NOT NULL,                 -- the name of a model.refusals.Why
    facts    TEXT NOT NULL,                 -- JSON
    PRIMARY KEY (guild_id, feature)
) STRICT, WITHOUT ROWID;

-- The bot has been in this server, so it gets no welcome.
ALTER TABLE servers ADD COLUMN met INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET met = heard_at IS NULL;

ALTER TABLE preferences ADD COLUMN in_news INTEGER NOT NULL DEFAULT 1;
