-- A channel has many open games, and each has a place there.
CREATE TABLE placed_games (
    game_id    INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    place      TEXT,                        -- 'friends', 'solo' or 'private'; NULL for a run, which needs none
    due        REAL NOT NULL,               -- when the clock next acts on the game
    active_at  REAL NOT NULL
) STRICT;

INSERT INTO placed_games
SELECT game_id, open_games.guild_id, games.channel_id, CASE
    WHEN open_games.channel_id IS NULL THEN NULL
    WHEN json_extract(state, '$.location.reach') = 'private' THEN 'private'
    WHEN status = 'lobby' OR kind = 'tournament' OR 1 < (
        SELECT count(*) FROM seats WHERE seats.game_id = games.id AND user_id NOT NULL
        AND json_extract(state, '$.game.seats[' || seat || '].resigned') IS NOT 1
    ) THEN 'friends'
    ELSE 'solo'
END, due, active_at
FROM open_games JOIN games ON id = game_id;

DROP TABLE open_games;
ALTER TABLE placed_games RENAME TO open_games;
CREATE INDEX open_games_by_due ON open_games (due);
CREATE INDEX open_games_by_channel ON open_games (channel_id, place);
CREATE UNIQUE INDEX one_game_in_a_public_place ON open_games (channel_id, place) WHERE place IN ('friends', 'solo');
