-- A tournament is a job of the scheduler until it is wound up.
INSERT OR IGNORE INTO agenda SELECT guild_id, 'tournament', id, 0 FROM tournaments WHERE NOT wound_up;

-- What a tournament has announced is recorded with every other message that is posted once, and no longer in its state.
INSERT OR REPLACE INTO posted
SELECT guild_id, notice.value || ' ' || tournaments.id, coalesce(json_extract(state, '$.opened_at'), 0), 1
FROM tournaments, json_each(state, '$.told') AS notice
WHERE live;

INSERT OR REPLACE INTO posted
SELECT
    guild_id,
    iif(json_extract(pairing.value, '$.thread_failed'), 'recall ', 'call ') || json_extract(pairing.value, '$.game_id'),
    coalesce(json_extract(state, '$.opened_at'), 0),
    1
FROM tournaments, json_each(state, '$.rounds') AS round, json_each(round.value) AS pairing
WHERE live AND json_extract(pairing.value, '$.called') AND json_extract(pairing.value, '$.game_id');
