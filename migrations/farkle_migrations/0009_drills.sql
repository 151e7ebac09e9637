-- Positions to practise on. AUTOINCREMENT: ids stand in posted buttons, so they are never used twice.
CREATE TABLE drills (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step    INTEGER,                        -- of that game's log; NULL if it was made for a habit
    state   TEXT NOT NULL,                  -- JSON of model.drills.Drill
    tries   INTEGER NOT NULL DEFAULT 0,
    place   REAL,                           -- in the person's queue; NULL once it is done with
    UNIQUE (user_id, game_id, step)
) STRICT;

CREATE INDEX drills_by_game ON drills (game_id);
