"""What each settings panel holds that is not saved yet."""

import zlib
from collections.abc import Callable, Mapping
from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

import msgspec

from farkle_bot.engine.errors import BadInput, Refusal
from farkle_bot.store import servers
from farkle_bot.store.servers import ServerSettings
from farkle_bot.store.setting_values import changes, merge, values, with_values

KEPT_FOR = 7 * 24 * 3600
MOST_PER_SERVER = 50


class Page(StrEnum):
    SCORING = "scoring"
    RULES = "rules"
    SERVER = "server"


class Mistake(msgspec.Struct, frozen=True):
    """Text that could not be taken. It is kept so that its form reopens with it."""

    typed: str
    why: str
    guesses: tuple[str, ...] = ()


class Draft(msgspec.Struct, frozen=True):
    """`base` is the saved settings as this panel last saw them, and `wanted` is what it shows."""

    base: ServerSettings
    wanted: ServerSettings
    page: Page = Page.SCORING
    mistakes: dict[str, Mistake] = {}
    """By the setting's name, oldest first."""
    overtaken: ServerSettings | None = None
    """The former `base`, from the Save that found someone else's changes until the next edit."""

    @property
    def is_changed(self) -> bool:
        return self.wanted != self.base

    @property
    def stamp(self) -> int:
        """Stands in the Save button, so that only what was on show can be saved."""
        return zlib.crc32(msgspec.json.encode(self.wanted))

    def but(self, **fields: Any) -> Self:
        return msgspec.structs.replace(self, **fields)

    def enter(self, new: Mapping[str, Any], mistakes: Mapping[str, Mistake] | None = None) -> Self:
        """Take new values, and note the mistakes made beside them. BadInput if the values clash."""
        mistakes = dict(mistakes or {})
        older = {name: old for name, old in self.mistakes.items() if name not in new and name not in mistakes}
        return self.but(wanted=with_values(self.wanted, new), mistakes=older | mistakes, overtaken=None)

    def enter_form(self, typed: Mapping[str, str], new: Mapping[str, Any], mistakes: Mapping[str, Mistake]) -> Self:
        """As `enter`, but values that clash become mistakes too."""
        try:
            return self.enter(new, mistakes)
        except BadInput as clash:
            held = values(self.wanted)
            clashing = {name: Mistake(typed[name], str(clash)) for name in new if new[name] != held[name]}
            return self.enter({name: new[name] for name in new if name not in clashing}, {**mistakes, **clashing})

    def forget_mistake(self, name: str) -> Self:
        return self.but(mistakes={other: mistake for other, mistake in self.mistakes.items() if other != name})

    def restart(self, saved: ServerSettings) -> Self:
        return self.but(base=saved, wanted=saved, mistakes={}, overtaken=None)


class DraftGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This panel has expired, so nothing changed. Open a new one with `/farkle settings`.")


class Saving(NamedTuple):
    """What came of a Save. It was `done` unless someone else had saved, or the panel was behind."""

    before: Draft
    after: Draft
    done: bool


def create(db: Connection, guild_id: int, now: float) -> tuple[int, Draft]:
    """A new panel's id and draft. The server's least recently used drafts make room."""
    db.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))
    db.execute(
        "DELETE FROM settings_drafts WHERE id IN "
        "(SELECT id FROM settings_drafts WHERE guild_id = ? ORDER BY used_at DESC, id DESC LIMIT -1 OFFSET ?)",
        (guild_id, MOST_PER_SERVER - 1),
    )
    saved = servers.load(db, guild_id)
    draft = Draft(saved, saved)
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
        raise DraftGone
    return msgspec.json.decode(row[0], type=Draft)


def edit(db: Connection, guild_id: int, panel: int, now: float, change: Callable[[Draft], Draft]) -> Draft:
    return _put(db, panel, now, change(load(db, guild_id, panel)))


def save(db: Connection, guild_id: int, panel: int, now: float, stamp: int) -> Saving:
    """Make the draft the server's settings. What someone else saved meanwhile is merged in to be seen first."""
    draft, saved = load(db, guild_id, panel), servers.load(db, guild_id)
    if draft.stamp != stamp:
        return Saving(draft, draft, done=False)
    merged = merge(draft.base, draft.wanted, saved)
    if changes(draft.base, saved):
        return Saving(
            draft, _put(db, panel, now, draft.but(base=saved, wanted=merged, overtaken=draft.base)), done=False
        )
    return Saving(draft, _put(db, panel, now, draft.restart(servers.save(db, guild_id, merged))), done=True)


def forget_old(db: Connection, now: float) -> None:
    db.execute("DELETE FROM settings_drafts WHERE used_at < ?", (now - KEPT_FOR,))


def _put(db: Connection, panel: int, now: float, draft: Draft) -> Draft:
    encoded = msgspec.json.encode(draft).decode()
    db.execute("UPDATE settings_drafts SET draft = ?, used_at = ? WHERE id = ?", (encoded, now, panel))
    return draft
