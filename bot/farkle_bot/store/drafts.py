"""What each settings panel holds that is not saved yet."""

from collections.abc import Callable
from sqlite3 import Connection

import msgspec

from farkle_bot.model.draft import Draft, Page, Saving, try_saving
from farkle_bot.model.refusals import Refused, Why
from farkle_bot.model.settings import ServerSettings, Values, with_values
from farkle_bot.store import servers

KEPT_FOR = 7 * 24 * 3600
MOST_PER_SERVER = 50


def create(db: Connection, guild_id: int, now: float, page: Page = Page.SCORING) -> tuple[int, Draft]:
    """Return a new panel's id and draft. The server's least recently used drafts are deleted to make room."""
    servers.add(db, guild_id)
    db.execute(
        "DELETE FROM settings_drafts WHERE id IN "
        "(SELECT id FROM settings_drafts WHERE guild_id = ? ORDER BY used_at DESC, id DESC LIMIT -1 OFFSET ?)",
        (guild_id, MOST_PER_SERVER - 1),
    )
    saved = servers.load(db, guild_id)
    draft = Draft(saved, saved, page)
    [(panel,)] = db.execute(
        "INSERT INTO settings_drafts (guild_id, draft, used_at) VALUES (?, ?, ?) RETURNING id",
        (guild_id, msgspec.json.encode(draft).decode(), now),
    )
    return panel, draft


def create_after_saving(db: Connection, guild_id: int, now: float, settings: ServerSettings) -> tuple[int, Draft]:
    servers.save(db, guild_id, settings)
    return create(db, guild_id, now)


def load(db: Connection, guild_id: int, panel: int) -> Draft:
    row = db.execute("SELECT draft FROM settings_drafts WHERE id = ? AND guild_id = ?", (panel, guild_id)).fetchone()
    if row is None:
        raise Refused(Why.PANEL_EXPIRED)
    return msgspec.json.decode(row[0], type=Draft)


def edit(db: Connection, guild_id: int, panel: int, now: float, change: Callable[[Draft], Draft]) -> Draft:
    """Change the draft. On the Set up page, which has no Save button, the change is saved too."""
    draft = load(db, guild_id, panel)
    if draft.page is not Page.SETUP:
        return _put(db, panel, now, change(draft))
    draft = change(draft.rebased(servers.load(db, guild_id)))
    if draft.is_changed:
        saved = servers.save(db, guild_id, draft.wanted)
        draft = draft.but(base=saved, wanted=saved)
    return _put(db, panel, now, draft)


def save_values(db: Connection, guild_id: int, panel: int, now: float, new: Values, page: Page) -> Draft:
    """Save these values alone, and turn to `page`. The draft's other changes stay unsaved."""
    saved = servers.save(db, guild_id, with_values(servers.load(db, guild_id), new))
    return _put(db, panel, now, load(db, guild_id, panel).rebased(saved).enter(new).but(page=page))


def save(db: Connection, guild_id: int, panel: int, now: float, stamp: int) -> Saving:
    saving = try_saving(load(db, guild_id, panel), servers.load(db, guild_id), stamp)
    after = saving.after
    if saving.done:
        after = after.restart(servers.save(db, guild_id, after.wanted))
    return saving._replace(after=_put(db, panel, now, after))


def forget_old(db: Connection, now: float) -> None:
    db.execute("DELETE FROM settings_drafts WHERE used_at < ?", (now - KEPT_FOR,))


def _put(db: Connection, panel: int, now: float, draft: Draft) -> Draft:
    encoded = msgspec.json.encode(draft).decode()
    db.execute("UPDATE settings_drafts SET draft = ?, used_at = ? WHERE id = ?", (encoded, now, panel))
    return draft
