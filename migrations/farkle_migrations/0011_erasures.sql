-- What still binds a person who erased their data, so that erasing gains them nothing: see store.holds.
CREATE TABLE holds (
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    kind     TEXT NOT NULL,                 -- store.holds.Hold
    ref      INTEGER NOT NULL,              -- a day's ordinal, a tournament's id, or 0
    person   BLOB NOT NULL,                 -- a keyed hash of the user id and the three columns above
    until    REAL,                          -- NULL if no date ends it
    PRIMARY KEY (guild_id, kind, ref, person)
) STRICT, WITHOUT ROWID;

-- The key of those hashes. It has one row while there are holds, and otherwise none.
CREATE TABLE hold_key (key BLOB NOT NULL) STRICT;

-- The seats that were taken too soon after an erasure to be rated.
CREATE TABLE unrated_seats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;

-- The random ids of the entries in the list of erasures that this database has carried out, and of the list itself.
CREATE TABLE erasures_done (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The games that an erasure changed, until the process that minds their server has shown that.
CREATE TABLE changed_games (
    game_id  INTEGER PRIMARY KEY,           -- the game may have been deleted
    guild_id INTEGER NOT NULL
) STRICT;

-- Earlier releases left guests' names in a lobby that their host had left, where no erasure could reach them.
CREATE TEMP TABLE ownerless AS SELECT id, guild_id FROM games
    WHERE id NOT IN (SELECT game_id FROM seats WHERE user_id IS NOT NULL)
    AND id NOT IN (SELECT game_id FROM open_games);
UPDATE seats SET name = 'Anonymous' WHERE level IS NULL AND game_id IN (SELECT id FROM ownerless);

-- They also kept games outside servers after all their players had been erased. Foreign keys are off here.
DELETE FROM ownerless WHERE guild_id != 0;
UPDATE leagues SET (recount_at, recount_game) = (0, 0)
    WHERE guild_id = 0 AND EXISTS (SELECT 1 FROM entries WHERE rated AND game_id IN (SELECT id FROM ownerless));
DELETE FROM entries WHERE game_id IN (SELECT id FROM ownerless);
DELETE FROM erased_seats WHERE game_id IN (SELECT id FROM ownerless);
DELETE FROM moves WHERE game_id IN (SELECT id FROM ownerless);
DELETE FROM seats WHERE game_id IN (SELECT id FROM ownerless);
DELETE FROM games WHERE id IN (SELECT id FROM ownerless);
DROP TABLE ownerless;
