-- Seasons after a server's first. A game belongs to the last season that began before it ended.
CREATE TABLE seasons (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    began_at REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) STRICT, WITHOUT ROWID;

-- The seats of one erased person share a number, so that their opponents' ratings can be worked out again.
CREATE TABLE erased_seats (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    stand_in INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;

-- The rest is derived from the games, and hangs from this table: delete a row, and that server's is rebuilt.
CREATE TABLE leagues (
    guild_id     INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    time_zone    TEXT NOT NULL,             -- what the weeks and months go by
    recount_at   REAL,                      -- games from this (ended_at, id) on must be counted again
    recount_game INTEGER
) STRICT;

CREATE INDEX leagues_behind ON leagues (recount_at) WHERE recount_at IS NOT NULL;

CREATE TABLE members (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,              -- a negative stand-in for a person who erased their data
    name     TEXT NOT NULL,
    UNIQUE (guild_id, user_id)
) STRICT;

CREATE INDEX members_by_user ON members (user_id);

-- One person's part in one ranked game: store.league.entries.Entry.
CREATE TABLE entries (
    member           INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    ended_at         REAL NOT NULL,
    game_id          INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat             INTEGER NOT NULL,
    week             TEXT NOT NULL,
    month            TEXT NOT NULL,
    season           INTEGER NOT NULL,
    against          TEXT NOT NULL,
    rated            INTEGER NOT NULL,
    scoring          TEXT NOT NULL,
    target           INTEGER NOT NULL,
    place            INTEGER NOT NULL,
    won              INTEGER NOT NULL,
    drew             INTEGER NOT NULL,
    turns            INTEGER NOT NULL,
    points           INTEGER NOT NULL,
    rolls            INTEGER NOT NULL,
    farkles          INTEGER NOT NULL,
    expected_farkles REAL NOT NULL,
    hot_dice         INTEGER NOT NULL,
    best_turn        INTEGER,
    winning_turns    INTEGER,
    feats            INTEGER NOT NULL,
    career           TEXT NOT NULL,         -- JSON of league.career.Career, after this game
    PRIMARY KEY (member, ended_at, game_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX entries_by_game ON entries (game_id);
-- These find a member's next best record when a game is voided.
CREATE INDEX entries_by_best_turn ON entries (member, scoring, best_turn DESC, ended_at, game_id, season, month, week)
    WHERE best_turn IS NOT NULL;
CREATE INDEX entries_by_fastest_win
    ON entries (member, scoring, target, against, winning_turns, ended_at, game_id, season, month, week)
    WHERE winning_turns IS NOT NULL;

-- In how many games a member finished ahead of, behind and level with another of the same server.
CREATE TABLE rivalries (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    rival  INTEGER NOT NULL,
    ahead  INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    level  INTEGER NOT NULL,
    PRIMARY KEY (member, rival)
) STRICT, WITHOUT ROWID;

-- One line of one leaderboard, kept up to date so that a page never reads the games.
CREATE TABLE standings (
    member   INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    period   TEXT NOT NULL,
    board    TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    score    REAL,                          -- higher is better; NULL until there are games enough to rank
    tie      REAL NOT NULL,                 -- orders equal scores, lower first
    games    INTEGER NOT NULL DEFAULT 0,
    wins     INTEGER NOT NULL DEFAULT 0,
    ended_at REAL,                          -- with game_id, the game that set a record or a rating
    game_id  INTEGER,
    PRIMARY KEY (member, period, board)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_ranked ON standings (guild_id, period, board, score DESC, tie) WHERE score IS NOT NULL;
