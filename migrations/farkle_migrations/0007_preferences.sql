-- A person's own choices, which hold in every server.
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    nudges  TEXT NOT NULL                   -- model.person.Nudges
) STRICT;

-- A computer played for this person, so the game cannot raise their rating.
ALTER TABLE entries ADD COLUMN stood_in INTEGER NOT NULL DEFAULT 0;
