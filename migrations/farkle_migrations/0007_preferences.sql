-- A person's own choices, which hold in every server.
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    nudges  TEXT NOT NULL                   -- model.person.Nudges
) STRICT;
