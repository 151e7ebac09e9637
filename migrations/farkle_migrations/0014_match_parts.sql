-- A match's fields are grouped into parts. Those that no release reads any more are dropped.
CREATE TEMP TABLE moved (part TEXT, field TEXT, renamed TEXT, PRIMARY KEY (part, field));
INSERT INTO moved (part, field)
SELECT parts.key, fields.value FROM json_each('{
    "match": ["id", "revision", "kind", "tournament_id", "status", "reason", "rules", "game", "thrown", "selection",
              "dice_known"],
    "setup": ["level", "hints", "by_invitation", "rules_changed", "servers_rules", "settings_changed", "series_id",
              "by_a_judge"],
    "seating": ["first", "marks", "invited", "yet_to_roll", "late", "departures", "removed", "away", "stood_in",
                "stop_votes"],
    "dice": ["seed", "anchor", "sealed_until"],
    "timer": ["timer", "own_pace", "active_at", "paused", "time_kept", "offered_away_at"],
    "highlights": ["story", "best_bank", "worst_farkle", "awards", "recap"],
    "location": ["guild_id", "channel_id", "visited_id", "reach", "language", "messages"]
}') AS parts, json_each(parts.value) AS fields;
UPDATE moved SET renamed = iif(field = 'timer', 'seconds', field);

-- The first release kept the ids of messages among the other fields.
UPDATE games SET state = json_set(state, '$.messages', json_object(
    'board_id', json_extract(state, '$.board_id'),
    'notice_id', json_extract(state, '$.notice_id'),
    'noticed_turn', json_extract(state, '$.noticed_turn')
)) WHERE json_type(state, '$.noticed_turn') NOT NULL;
UPDATE tournaments SET state = json_set(
    json_remove(state, '$.message_id'), '$.messages', json_object('board_id', json_extract(state, '$.message_id'))
) WHERE json_extract(state, '$.message_id');

-- A pause now gives its cause, and a run says for itself that it is private.
UPDATE games SET state = json_set(
    state,
    '$.paused', CASE
        WHEN json_extract(state, '$.stranded') THEN 'stranded'
        WHEN json_extract(state, '$.paused') IS NOT 1 THEN NULL
        WHEN json_extract(state, '$.reach') IN ('tokens', 'private') THEN 'no token'
        ELSE 'no access'
    END,
    '$.reach', iif(kind IN ('daily', 'sprint'), 'private', coalesce(json_extract(state, '$.reach'), 'channel'))
);

-- The JSON is put together as text, because json_each turns true into 1 and json_quote rounds a time.
UPDATE games SET state = (
    SELECT json('{' || group_concat(iif(part = 'match', fields, json_quote(part) || ':{' || fields || '}')) || '}')
    FROM (
        SELECT part, group_concat(json_quote(renamed) || ':' || CASE
            WHEN type IN ('true', 'false', 'null') THEN type
            WHEN type = 'text' THEN json_quote(value)
            WHEN type = 'real' THEN printf('%!.17g', value)
            ELSE value
        END) AS fields
        FROM json_each(games.state) JOIN moved ON field = key GROUP BY part
    )
);
DROP TABLE moved;
