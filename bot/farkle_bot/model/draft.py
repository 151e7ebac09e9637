"""What a settings panel holds that is not saved yet."""

import zlib
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple, Self

import msgspec

from farkle_bot.engine.codes import FIRST_SLOTS
from farkle_bot.engine.errors import BadInput
from farkle_bot.engine.fields import FIELDS
from farkle_bot.engine.rules import Rules
from farkle_bot.model.night_form import NightForm
from farkle_bot.model.settings import AUTO, EVENT_OPTIONS, ServerSettings, changes, merge, values, with_values
from farkle_bot.model.value import Value

_LATER_DEFAULTS = [
    *((name, value) for name, value in Rules().values().items() if FIELDS[name].slot >= FIRST_SLOTS),
    *((name, 0) for name in ("plus", *EVENT_OPTIONS)),
    ("language", AUTO),
]


class Page(StrEnum):
    SCORING = "scoring"
    ODDS = "odds"
    RULES = "rules"
    MORE_RULES = "more"
    SERVER = "server"
    EVENTS = "events"
    CHAMPION = "champion"
    NIGHTS = "nights"
    NEW_NIGHT = "new-night"
    SETUP = "setup"
    """The welcome card opens this page, which has no tabs and saves each change at once."""


class RejectedInput(Value, frozen=True):
    """Text that could not be taken. It is kept so that its form reopens with it."""

    typed: str
    why: str
    guesses: tuple[str, ...] = ()


class Draft(Value, frozen=True):
    """`base` is the saved settings as this panel last saw them, and `wanted` is what it shows."""

    base: ServerSettings
    wanted: ServerSettings
    page: Page = Page.SCORING
    mistakes: dict[str, RejectedInput] = msgspec.field(default_factory=dict)
    """The keys are the settings' names, and the oldest comes first."""
    overtaken: ServerSettings | None = None
    """After a Save has found someone else's changes, this is the former `base` until the next edit."""
    night: NightForm | None = None
    """The game night that is being added. It is no setting, so Save and Discard leave it alone."""

    @property
    def is_changed(self) -> bool:
        return self.wanted != self.base

    @property
    def stamp(self) -> int:
        """Return the checksum that the Save button carries, so that only what was on show can be saved."""
        return zlib.crc32(msgspec.json.encode(_as_first_stored(msgspec.to_builtins(self.wanted))))

    def enter(self, new: Mapping[str, Any], mistakes: Mapping[str, RejectedInput] | None = None) -> Self:
        """Take new values, and note the mistakes made beside them. Raise BadInput if the values clash."""
        mistakes = dict(mistakes or {})
        older = {name: old for name, old in self.mistakes.items() if name not in new and name not in mistakes}
        return self.but(wanted=with_values(self.wanted, new), mistakes=older | mistakes, overtaken=None)

    def enter_form(
        self, typed: Mapping[str, str], new: Mapping[str, Any], mistakes: Mapping[str, RejectedInput]
    ) -> Self:
        """Do as `enter` does, but turn values that clash into mistakes too."""
        try:
            return self.enter(new, mistakes)
        except BadInput as clash:
            held = values(self.wanted)
            clashing = {name: RejectedInput(typed[name], str(clash)) for name in new if new[name] != held[name]}
            return self.enter({name: new[name] for name in new if name not in clashing}, {**mistakes, **clashing})

    def forget_mistake(self, name: str) -> Self:
        return self.but(mistakes={other: mistake for other, mistake in self.mistakes.items() if other != name})

    def pick(self, **picked: Any) -> Self:
        """Change the new night. A pick that arrives after the night was added changes nothing."""
        return self.but(night=self.night and self.night.but(**picked))

    def without_night(self) -> Self:
        return self.but(night=None, page=Page.NIGHTS)

    def rebased(self, saved: ServerSettings) -> Self:
        """Return the same unsaved changes, laid over what is saved now."""
        return self.but(base=saved, wanted=merge(self.base, self.wanted, saved))

    def restart(self, saved: ServerSettings) -> Self:
        return self.but(base=saved, wanted=saved, mistakes={}, overtaken=None)


def _as_first_stored(held: Any) -> Any:
    """Leave out the later settings that are at their defaults, so that an upgrade does not change a stamp."""
    if not isinstance(held, dict):
        return held
    return {name: _as_first_stored(value) for name, value in held.items() if (name, value) not in _LATER_DEFAULTS}


class Saving(NamedTuple):
    """What came of a Save. It was `done` unless someone else had saved, or the panel was behind."""

    before: Draft
    after: Draft
    done: bool


def try_saving(draft: Draft, saved: ServerSettings, stamp: int) -> Saving:
    """Decide whether a draft may be saved. What someone else saved meanwhile is merged in, to be seen first."""
    if draft.stamp != stamp:
        return Saving(draft, draft, done=False)
    merged = draft.rebased(saved)
    overtaken = bool(changes(draft.base, saved))
    return Saving(draft, merged.but(overtaken=draft.base) if overtaken else merged, done=not overtaken)
