-- Whoever has taken a seat in a server, by the newest names that the bot has seen.
CREATE TABLE people (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    username   TEXT NOT NULL DEFAULT '',    -- tells alike names apart; blank until the person is next seen
    off_boards INTEGER NOT NULL DEFAULT 0,  -- then their standings are filed under the negative of guild_id
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX people_by_user ON people (user_id);

INSERT INTO people (guild_id, user_id, name) SELECT guild_id, user_id, name FROM (
    SELECT guild_id, user_id, name, max(game_id) FROM seats JOIN games ON id = game_id
    WHERE user_id IS NOT NULL GROUP BY guild_id, user_id
);

ALTER TABLE members DROP COLUMN name;

-- An erased person's stand-in is not among these.
CREATE VIEW named_members AS
    SELECT id, guild_id, user_id, name, username, off_boards FROM members JOIN people USING (guild_id, user_id);

-- When a command last came from a server that the bot is not in.
ALTER TABLE servers ADD COLUMN heard_at REAL;

ALTER TABLE daily_runs ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
