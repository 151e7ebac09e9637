-- For a guest, the seat of the person who brought them. It is no user id, so it outlasts that person's erasure.
ALTER TABLE seats ADD COLUMN brought_by INTEGER;

-- Until now a game with guests had one person, who was seated before them and may have been erased since.
UPDATE seats SET brought_by = hosts.seat FROM (
    SELECT game_id, min(seat) AS seat FROM games CROSS JOIN seats ON game_id = id
    WHERE kind = 'guests' AND level IS NULL GROUP BY game_id
) AS hosts
WHERE seats.game_id = hosts.game_id AND seats.seat > hosts.seat AND user_id IS NULL AND level IS NULL;
