-- Times are Unix seconds. Everything about a server hangs from its row here, so deleting the row purges it.
CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    settings   TEXT NOT NULL DEFAULT '{}',  -- JSON of store.servers.ServerSettings
    revision   INTEGER NOT NULL DEFAULT 0,
    removed_at REAL                         -- when the bot was taken out of the server
) STRICT;

CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at IS NOT NULL;

-- AUTOINCREMENT: ids stand in posted buttons, so they are never used twice.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    status     TEXT NOT NULL,
    ended_at   REAL,
    revision   INTEGER NOT NULL,
    state      TEXT NOT NULL                -- JSON of store.match.Match, without its players
) STRICT;

CREATE INDEX games_by_server ON games (guild_id, ended_at);
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_end ON games (ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    user_id INTEGER,                        -- NULL for a computer, and for a person who erased their data
    name    TEXT NOT NULL,
    level   TEXT,                           -- NULL for a person
    hinted  INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_user ON seats (user_id, game_id) WHERE user_id IS NOT NULL;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    move    TEXT NOT NULL,                  -- 'roll 15', 'bank 111', 'resign 2', ...
    dice    TEXT NOT NULL,                  -- what the move threw, in the order thrown
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

-- Lobbies and games in progress. Kept narrow, because a restart moves every deadline at once.
CREATE TABLE open_games (
    game_id    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER UNIQUE,              -- one game a channel; NULL for a private run
    due        REAL NOT NULL,               -- when the clock next acts on the game
    active_at  REAL NOT NULL
) STRICT;

CREATE INDEX open_games_by_due ON open_games (due);

-- When a process that minds these shards was last known to run.
CREATE TABLE heartbeats (
    shard_count INTEGER NOT NULL,
    first_shard INTEGER NOT NULL,
    last_shard  INTEGER NOT NULL,
    alive_at    REAL NOT NULL,
    drawn_to    REAL NOT NULL,              -- changes after this may not have reached their boards
    PRIMARY KEY (shard_count, first_shard, last_shard)
) STRICT, WITHOUT ROWID;

-- The slash commands as Discord last got them.
CREATE TABLE synced_commands (
    application_id INTEGER PRIMARY KEY,
    digest         TEXT NOT NULL
) STRICT;
