"""The score pad for real dice: a game's race and words, over buttons for entering what was rolled.

A chat is pinned to its foot, so the buttons stay where they are whatever comes and goes above them.
"""

from collections.abc import Iterator, Mapping

from discord import ButtonStyle, ui

from farkle_bot.engine.scoring import FACES
from farkle_bot.model.location import NO_SERVER
from farkle_bot.model.pad import Pad, Sheet, replay
from farkle_bot.model.pad_view import PadView, pad_result_view, pad_view
from farkle_bot.ui.colours import SEAT_COLOURS
from farkle_bot.ui.faces import Faces, Finish
from farkle_bot.ui.fit import NAME_WIDTH, fitted_names
from farkle_bot.ui.game.board import stage
from farkle_bot.ui.game.controls import DICE_IN_A_ROW
from farkle_bot.ui.game.race import RACE_NAME_WIDTH, Names, running_race
from farkle_bot.ui.game.race_chart import draw_changes
from farkle_bot.ui.game.result import result_message, with_your_data
from farkle_bot.ui.game.story import story
from farkle_bot.ui.game.turn import hot_dice_just_kept, just_kept, roll_headline, stakes
from farkle_bot.ui.language import say, speaking
from farkle_bot.ui.parts import Item, batches, button, custom_id, divided, frame, message, row
from farkle_bot.ui.rulebook import summary
from farkle_bot.ui.text import dotted, lines


def draw_pad(pad: Pad, faces: Faces, *, nameless: bool = False, with_picture: bool = False) -> ui.LayoutView:
    """Return a pad's message. `nameless` is for when a server's filter has refused someone's name."""
    with speaking(pad.language):
        in_sentences = fitted_names(pad.players, nameless, NAME_WIDTH)
        names = Names(in_sentences, fitted_names(pad.players, nameless, RACE_NAME_WIDTH))
        return _result(pad, names, faces, with_picture) if pad.sheet.game.over else _running(pad, names, faces)


def draw_pad_race(sheet: Sheet) -> bytes:
    return draw_changes(sheet.game.rules, replay(sheet))


def moved_note(pad: Pad) -> ui.LayoutView:
    with speaking(pad.language):
        return message("-# " + say("The score pad has moved down. ⬇️"))


def total_form(pad: Pad, nonce: int) -> ui.Modal:
    in_hand = pad.sheet.game.turn.total
    so_far = say("Include the {points} that it has so far.", points=in_hand) if in_hand else ""
    form = ui.Modal(title=say("Type total"), custom_id=custom_id("pad-total", pad.id, pad.sheet.position, nonce))
    field = ui.TextInput[ui.Modal](custom_id="total", max_length=20)
    hint = f"{so_far} {say('0 is a farkle.')}".strip()
    return form.add_item(ui.Label(text=say("The whole turn's points"), description=hint, component=field))


def as_typed(options: Mapping[str, str | None]) -> str:
    """Return a refused command, ready to be copied and corrected."""
    given = " ".join(f"{name}:{value}" for name, value in options.items() if value)
    return lines(say("You typed:"), f"`/farkle scorepad {' '.join(given.replace('`', '’').split())}`")


def _running(pad: Pad, names: Names, faces: Faces) -> ui.LayoutView:
    view, game, called = pad_view(pad.sheet), pad.sheet.game, names.in_sentences
    name = called[game.current]
    title = dotted(say("Score pad"), stage(game.rules, game.seat.turns + 1, game.last_turns is not None))
    whose_turn = lines(just_kept(view.turn, name), say("**Your roll, {name}**", name=name))
    present = lines(
        roll_headline(view.turn, name) or whose_turn,
        *_dice(view, faces),
        stakes(view.turn, called),
        "-# 💡 " + say("Tap the dice that you keep, then **Roll on** or **Bank**.") if view.has_tip else "",
        "" if pad.sheet.moves or view.tapped else f"-# {summary(game.rules)}",
    )
    return message(
        lines(f"-# {title}", running_race(view.race, names, faces)),
        frame(
            *divided(*story(view.events, called, faces), hot_dice_just_kept(view.turn, name), present),
            colour=SEAT_COLOURS[game.current].number,
        ),
        *_controls(pad, view, faces),
    )


def _dice(view: PadView, faces: Faces) -> Iterator[str]:
    if not view.tapped:
        yield say("🎲 {n} die to roll", "🎲 {n} dice to roll", n=view.dice_left)
        return
    tapped = faces.text(view.tapped, Finish.PLAIN if view.has_spare_dice else Finish.ASIDE)
    yield dotted(tapped, say("{n} die left", "{n} dice left", n=view.dice_left) if view.dice_left else "")
    if view.has_spare_dice:
        yield "-# " + say("Not all of these score. Tap the rest of a combination, or press **Undo**.")
    if view.wins_outright:
        yield say("🎰 In one roll, these win the game at once.")


def _controls(pad: Pad, view: PadView, faces: Faces) -> Iterator[Item]:
    """Roll on and Bank are never disabled: a press that the rules refuse is told why."""
    at = (pad.id, pad.sheet.position)
    bank, total = view.turn.offers.bank, view.total_to_bank
    if offer := view.turn.offers.piggyback:
        label = say("Piggyback {points}, roll {left}", points=offer.points, left=offer.dice)
        yield row(button(label, "pad-piggyback", *at))
    dice = [button(str(face), "pad-die", *at, face, emoji=faces.emoji(face, Finish.PLAIN)) for face in FACES]
    yield from (row(*some) for some in batches(dice, DICE_IN_A_ROW))
    yield row(
        button(say("Roll on"), "pad-roll", *at, style=ButtonStyle.primary),
        button(
            say("Bank {points}", points=total) if total else say("Bank"),
            "pad-bank",
            *at,
            total,
            style=ButtonStyle.danger if bank and bank.loses else ButtonStyle.success,
        ),
    )
    yield row(button(say("Farkle"), "pad-farkle", *at, style=ButtonStyle.danger), button(say("Undo"), "pad-undo", *at))
    yield row(button(say("Type total"), "pad-type", *at), button(say("Move down"), "pad-down", *at))


def _result(pad: Pad, names: Names, faces: Faces, with_picture: bool) -> ui.LayoutView:
    at = (pad.id, pad.sheet.position)
    note = "-# " + dotted(say("Score pad"), summary(pad.sheet.game.rules))
    again = button(say("Play again"), "pad-again", *at, style=ButtonStyle.primary)
    return result_message(
        pad_result_view(pad.sheet),
        names,
        faces,
        with_picture=with_picture,
        small_print=with_your_data(note) if pad.guild_id == NO_SERVER else note,
        rows=[row(again, button(say("Undo"), "pad-undo", *at))],
    )
