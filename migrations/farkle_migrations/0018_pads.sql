-- Score pads for real dice. AUTOINCREMENT: ids stand in posted buttons, so they are never used twice.
CREATE TABLE pads (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,
    owner_id   INTEGER NOT NULL,
    owner_name TEXT NOT NULL,
    sheet      TEXT NOT NULL                -- JSON of model.pad.Sheet
) STRICT;

CREATE INDEX pads_by_server ON pads (guild_id);
CREATE INDEX pads_by_owner ON pads (owner_id);

CREATE TABLE pad_players (
    pad_id   INTEGER NOT NULL REFERENCES pads ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    user_id  INTEGER,                       -- NULL for a typed name, and for someone who has erased their data
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    PRIMARY KEY (pad_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX pad_players_by_user ON pad_players (user_id) WHERE user_id IS NOT NULL;
