-- Unsaved changes on settings panels. Nothing here says whose panel it is: Discord shows it to them alone.
-- AUTOINCREMENT: ids stand in posted buttons, so they are never used twice.
CREATE TABLE settings_drafts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    draft    TEXT NOT NULL,                 -- JSON of store.drafts.Draft
    used_at  REAL NOT NULL
) STRICT;

CREATE INDEX settings_drafts_by_server ON settings_drafts (guild_id, used_at);
