from dataclasses import replace

import pytest

from farkle_bot.engine.errors import BadInput, IllegalMove
from farkle_bot.engine.presets import CLASSIC, PRESETS
from farkle_bot.model import pad
from farkle_bot.model.match import Player
from farkle_bot.model.pad_players import require_different_players, split_players
from farkle_bot.model.pad_view import pad_result_view, pad_view
from farkle_bot.model.refusals import Refused, Why
from tests.model.sheets import entered

ANN, BOB = 10**17 + 1, 10**17 + 2


def scores(sheet):
    return [seat.score for seat in sheet.game.seats]


def why(act, *arguments):
    with pytest.raises(Refused) as refusal:
        act(*arguments)
    return refusal.value.why


def test_the_view_names_the_tapped_dice_and_counts_those_left():
    view = pad_view(entered("1 roll 444"))
    assert (view.turn.picked.keep.points, view.dice_left, view.total_to_bank) == (400, 2, 500)
    view = pad_view(entered("1 roll 144"))
    assert (view.turn.picked, view.has_spare_dice, view.total_to_bank) == (None, True, 0)


def test_hot_dice_are_counted_and_bring_all_the_dice_back():
    view = pad_view(entered("123456 roll 111 roll 555 roll"))
    assert (view.turn.kept.nth_hot_dice, view.dice_left, view.turn.at_stake) == (2, 6, 3_000)


def test_no_more_dice_can_be_tapped_than_were_rolled():
    with pytest.raises(IllegalMove, match="only 1 die"):
        entered("11155 roll 15")


def test_bank_straight_after_roll_on_banks_the_last_keep_if_the_rules_allow():
    assert entered("15 roll bank").game == entered("15 bank").game
    with pytest.raises(IllegalMove, match="must be rolled"):
        entered("123456 roll bank", replace(CLASSIC, must_roll_hot_dice=True))


def test_bank_takes_only_the_total_that_its_label_showed():
    assert why(pad.bank, entered("15"), 100) is Why.PAD_CHANGED


@pytest.mark.parametrize("typed", ["1050", "1,050", "1 050", "1.050", " +1050 points", "１０５０"])
def test_a_total_is_read_as_people_type_it(typed):
    assert scores(pad.enter_total(entered(""), typed)) == [1_050, 0]


@pytest.mark.parametrize("typed", ["", "lots", "-50", "10 50", "100+50"])
def test_what_is_not_one_number_is_refused(typed):
    with pytest.raises(BadInput, match="one number"):
        pad.enter_total(entered(""), typed)


def test_typing_0_is_a_farkle_and_counts_towards_the_penalty():
    assert scores(entered("=1000 =0 =0 =0 =0 =0 farkle", PRESETS["zilch"])) == [500, 0]


def test_a_total_typed_in_mid_turn_is_the_whole_turns():
    assert scores(entered("444 roll 1 =550")) == [550, 0]
    assert scores(entered("444 roll =400")) == [400, 0]
    with pytest.raises(IllegalMove, match="already has 400"):
        entered("444 roll =50")


def test_undo_reverses_each_press_from_the_result_to_the_start_at_positions_that_never_repeat():
    presses = ["1", "5", "roll", "5", "bank", "piggyback", "1", "roll", "farkle", "=1000", "4", "4", "4", "bank"]
    rules = replace(CLASSIC, target=1_000, piggyback=True)
    sheet = entered(" ".join(presses), rules)
    assert pad_result_view(sheet).winners == (0,)
    assert sheet.recap.worst_farkle.points == 300
    for count in reversed(range(len(presses))):
        sheet, later = pad.undo(sheet), sheet
        assert sheet.position > later.position
        assert sheet.but(position=0) == entered(" ".join(presses[:count]), rules).but(position=0)
    assert why(pad.undo, sheet) is Why.NOTHING_TO_UNDO


def test_all_alike_wins_from_behind_with_no_margin():
    sheet = entered("=5000 22222", PRESETS["diez mil"])
    assert pad_view(sheet).wins_outright
    result = pad_result_view(pad.bank(sheet))
    assert (result.winners, result.margin) == ((1,), 0)


def test_a_full_pad_takes_no_more_moves_but_can_be_undone():
    full = entered("").but(moves=("farkle",) * pad.MOST_MOVES)
    assert why(pad.farkle, full) is Why.PAD_FULL
    assert len(pad.farkle(pad.undo(full)).moves) == pad.MOST_MOVES


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (" Ann ,Mary  Jo,, ", ["Ann", "Mary Jo"]),
        ("太郎，花子、Bob; @Cat", ["太郎", "花子", "Bob", "Cat"]),
        (f"<@{ANN}> <@!{BOB}>", [ANN, BOB]),
        (f"Gran, <@{ANN}> and <@{BOB}> Cat", ["Gran", ANN, BOB, "Cat"]),
        ("Ann, Bob and Cat", ["Ann", "Bob", "Cat"]),
        ("Oma und Tom", ["Oma", "Tom"]),
        (f"Gran and <@{ANN}>", ["Gran", ANN]),
        ("Ann & Bob, Cat & Dan", ["Ann & Bob", "Cat & Dan"]),
        ("Ann and Bob, E, and Dan", ["Ann and Bob", "E", "Dan"]),
    ],
)
def test_players_are_read_as_people_type_them(typed, found):
    assert split_players(typed) == found


def test_a_table_needs_two_to_eight_different_people():
    assert why(split_players, "a,b,c,d,E,f,g,h,I") is Why.PAD_TOO_MANY
    assert why(split_players, f"Ann, <@&{ANN}>") is why(split_players, "Ann, @everyone") is Why.PAD_ROLE
    assert why(require_different_players, [Player(None, "Ann")]) is Why.PAD_TOO_FEW
    for twice in (Player(None, "ANN"), Player(ANN, "Annie")):
        assert why(require_different_players, [Player(ANN, "Ann"), twice]) is Why.PAD_NAME_TWICE
    require_different_players([Player(ANN, "Sam"), Player(BOB, "Sam")])
