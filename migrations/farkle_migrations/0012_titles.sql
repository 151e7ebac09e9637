-- The news and the order of titles go by when a tournament finished: a sprint at its close, a knockout with its last game.
UPDATE tournaments SET state = json_set(state, '$.ended_at', coalesce(
    json_extract(state, '$.closes_at'),
    (
        SELECT max(games.ended_at) FROM json_tree(tournaments.state, '$.rounds') AS part
        JOIN games ON games.id = part.atom WHERE part.key = 'game_id'
    ),
    0
)) WHERE json_extract(state, '$.phase') = 'finished';

CREATE INDEX tournaments_by_end ON tournaments (guild_id, json_extract(state, '$.ended_at'));

-- A late seat no longer takes anyone's win. If all the others left, the last of them to go has it. The moves name who
-- resigned but not who timed out, so the order is filled in only where it is whole.
UPDATE games SET revision = revision + 1, state = json_set(state, '$.departures', json((
    SELECT json_group_array(seat) FROM (
        SELECT CAST(substr(move, 8) AS INTEGER) AS seat FROM moves
        WHERE game_id = games.id AND move LIKE 'resign %' ORDER BY number
    )
)))
WHERE json_array_length(state, '$.late')
AND (SELECT count(*) FROM moves WHERE game_id = games.id AND move LIKE 'resign %')
    = (SELECT count(*) FROM json_each(state, '$.game.seats') WHERE json_extract(value, '$.resigned'));

-- The leaderboards of the servers where a late seat finished first are counted again from the games.
CREATE TEMP TABLE miscounted AS SELECT DISTINCT guild_id FROM games
WHERE status = 'finished' AND json_array_length(state, '$.late') AND EXISTS (
    SELECT 1 FROM json_each(state, '$.late') AS late JOIN json_each(state, '$.game.winners') AS won ON late.value = won.value
);
DELETE FROM entries WHERE member IN (SELECT id FROM members WHERE guild_id IN miscounted);
DELETE FROM rivalries WHERE member IN (SELECT id FROM members WHERE guild_id IN miscounted);
DELETE FROM standings WHERE member IN (SELECT id FROM members WHERE guild_id IN miscounted);
UPDATE leagues SET recount_at = 0, recount_game = 0 WHERE guild_id IN miscounted;
DROP TABLE miscounted;

-- The news that was lately posted, so that it can be corrected when a game is voided or restored.
CREATE TABLE editions (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day        TEXT NOT NULL,               -- the date that it tells of: '2026-02-01'
    time_zone  TEXT NOT NULL,
    monday     TEXT,                        -- of the week that it tells of too, if any
    language   TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day)
) STRICT, WITHOUT ROWID;
