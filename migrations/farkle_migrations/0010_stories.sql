-- A board tells what has lately happened from `story`. Between two turns, that is at least the turn that ended last.
UPDATE games SET state = json_set(state, '$.story', json_object('events', json_array(json_object(
    'type', 'turn',
    'ended', json_extract(state, '$.game.previous'),
    'rolls', json(CASE
        WHEN json_array_length(state, '$.trail') THEN json_extract(state, '$.trail')
        WHEN json_array_length(state, '$.game.previous.keep') THEN json_array(
            json_array(json_extract(state, '$.game.previous.roll'), json_extract(state, '$.game.previous.keep')))
        ELSE '[]' END),
    'by_computer', json(iif(
        json_array_length(state, '$.trail')
            OR json_extract(state, '$.game.seats[' || json_extract(state, '$.game.previous.seat') || '].computer'),
        'true', 'false'))
))))
WHERE id IN (SELECT game_id FROM open_games)
    AND json_extract(state, '$.game.turn.rolls') = 0
    AND json_extract(state, '$.game.previous.ending') != 'resign';

-- `spent` now holds only what may be deleted, and it used to hold old boards too.
UPDATE games
SET state = json_remove(
    json_set(state, '$.messages.old_boards', json_extract(state, '$.messages.spent')), '$.messages.spent')
WHERE json_array_length(state, '$.messages.spent');
