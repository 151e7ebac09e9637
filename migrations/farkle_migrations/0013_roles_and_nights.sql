-- The roles that the bot has given and not yet taken back. It takes away no others.
CREATE TABLE given_roles (
    guild_id   INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    role_id    INTEGER NOT NULL,
    tries_left INTEGER,                     -- NULL unless the person has erased their data
    PRIMARY KEY (guild_id, user_id, role_id)
) STRICT, WITHOUT ROWID;

INSERT INTO given_roles SELECT guild_id, holder_id, role_id, NULL FROM champions WHERE holder_id AND role_id;

ALTER TABLE champions DROP COLUMN holder_id;
-- The role that the bot made for this server's champions, if it has made one.
ALTER TABLE champions RENAME COLUMN role_id TO made_role_id;
UPDATE champions SET made_role_id = NULL;

INSERT OR IGNORE INTO agenda SELECT guild_id, 'crown', 0, 0 FROM servers WHERE json_extract(settings, '$.champion_role');

-- A night's tournament stands beside the others in its channel.
DROP INDEX tournaments_one_a_channel;
CREATE INDEX tournaments_live_by_channel ON tournaments (channel_id) WHERE live;

-- A cancelled night is kept for its Undo button.
ALTER TABLE nights ADD COLUMN cancelled_at REAL;

UPDATE nights SET state = json_set(state, '$.time_zone', (
    SELECT coalesce(json_extract(settings, '$.time_zone'), 'UTC') FROM servers WHERE guild_id = nights.guild_id
));
