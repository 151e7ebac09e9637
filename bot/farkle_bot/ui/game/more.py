"""The private card behind the board's More button. A lobby's and the welcome's How to play open it too."""

from enum import StrEnum

from discord import ButtonStyle, ui

from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.rules import Rules
from farkle_bot.model.match import Match
from farkle_bot.model.turn_view import combinations_shown
from farkle_bot.ui.coach.verify import sealed_dice
from farkle_bot.ui.faces import AS_TEXT, Faces
from farkle_bot.ui.guide import how_to_play, what_scores
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import Item, button, divided, first_that_fits, frame, message, row
from farkle_bot.ui.rulebook import house_rule_lines
from farkle_bot.ui.text import lines

_IN_PLACE = "tab"
"""A button whose id ends with this turns the card's page. Without it, the same action opens a new card."""
NO_GAME = 0


class Page(StrEnum):
    """Each value is the action of the page's button."""

    SCORING = "scoring"
    HOW_TO_PLAY = "rules"
    VERIFY = "verify"


_AWAY_NOTE = Phrase(
    "**Away** lets a computer hold your seat until you press **Back**. "
    "Once it has moved, you can still lose this game, but gain no win, rating or record."
)
_TITLES = {Page.SCORING: Phrase("Scoring"), Page.HOW_TO_PLAY: Phrase("How to play"), Page.VERIFY: Phrase("Verify")}


def how_to_play_button(game_id: int = NO_GAME) -> Item:
    return button(say(_TITLES[Page.HOW_TO_PLAY]), Page.HOW_TO_PLAY, game_id)


def more_card(page: Page, match: Match, reader_id: int, faces: Faces) -> ui.LayoutView:
    def body(faces: Faces) -> str:
        return sealed_dice(match) if page is Page.VERIFY else _rules_page(page, match.rules, faces, match)

    tabs = row(*(_tab(each, page, match.id) for each in (Page.SCORING, Page.HOW_TO_PLAY)))
    others = [_tab(Page.VERIFY, page, match.id)]
    seat = match.seat_of(reader_id)
    note = ""
    if match.player_up and seat in match.people:
        if seat in match.seating.away:
            others.append(button(say("Back"), "back", match.id))
        elif match.allows_away:
            others.append(button(say("Away"), "away", match.id))
            note = f"-# {say(_AWAY_NOTE)}"
        others.append(button(say("Leave"), "leaving", match.id))
    elif match.takes_late_seats and match.may_take_a_seat(reader_id):
        others.append(button(say("Ask for a seat"), "ask", match.id))
    return first_that_fits(message(frame(*divided(body(each), note)), tabs, row(*others)) for each in (faces, AS_TEXT))


def guide_card(page: Page, rules: Rules, faces: Faces) -> ui.LayoutView:
    """Return the card for where there is no game, which has only the pages about the rules."""
    tabs = row(*(_tab(each, page, NO_GAME) for each in (Page.HOW_TO_PLAY, Page.SCORING)))
    return first_that_fits(message(frame(_rules_page(page, rules, each)), tabs) for each in (faces, AS_TEXT))


def _rules_page(page: Page, rules: Rules, faces: Faces, match: Match | None = None) -> str:
    if page is Page.HOW_TO_PLAY:
        return how_to_play(rules, faces)
    on_the_table = combinations_shown(match.game) if match and match.game else None
    return lines(what_scores(rules, faces, on_the_table), house_rule_lines(rules))


def _tab(page: Page, shown: Page, game_id: int) -> Item:
    style = ButtonStyle.primary if page is shown else ButtonStyle.secondary
    return button(say(_TITLES[page]), page, game_id, _IN_PLACE, style=style)
