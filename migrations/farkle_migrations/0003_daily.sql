-- A server's daily challenge. Its rules and its closing time are frozen when the row is made.
CREATE TABLE daily_days (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day        TEXT NOT NULL,               -- the date in the server's time zone: '2026-02-01'
    closes_at  REAL NOT NULL,
    rules      TEXT NOT NULL,               -- JSON of engine.rules.Rules
    seed       BLOB NOT NULL,
    anchor     INTEGER,                     -- NULL until somebody plays
    best_turns TEXT,                        -- JSON of the best strategy's points by turn; NULL until asked for
    PRIMARY KEY (guild_id, day)
) STRICT, WITHOUT ROWID;

-- Which game is whose run. Names and scores are read from the game.
CREATE TABLE daily_runs (
    game_id  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    user_id  INTEGER,                       -- NULL for a person who erased their data
    UNIQUE (user_id, guild_id, day),
    FOREIGN KEY (guild_id, day) REFERENCES daily_days ON DELETE CASCADE
) STRICT;

CREATE INDEX daily_runs_by_day ON daily_runs (guild_id, day);
