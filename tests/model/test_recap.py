"""What a result tells of its game."""

from farkle_bot.engine.log import replay
from farkle_bot.model.recap import Highlight, recap_of, scores_by_round
from farkle_bot.model.view import Verdict, result_view
from tests.model.play import FARKLE, banks, log_of, played, seated


def recap(match, *moves):
    assert not played(match, *moves).is_open
    return recap_of(replay(log_of(match, *moves)))


def test_the_turning_point_is_the_last_time_that_the_winner_took_the_lead():
    moves = (banks(200), banks(300), banks(200), banks(600), banks(400), FARKLE, banks(300), FARKLE)
    found = recap(seated(target=1_000), *moves)
    assert (found.turning_point, found.led_throughout) == (Highlight(0, 4, 300), False)
    assert found.best_turn == Highlight(1, 2, 600)


def test_a_winner_whom_nobody_passed_had_no_turning_point():
    found = recap(seated(target=1_000), banks(600), banks(300), banks(400), FARKLE)
    assert (found.turning_point, found.led_throughout) == (None, True)


def test_a_lead_that_a_rival_gave_up_is_no_turning_point():
    found = recap(seated(), banks(200), banks(600), "resign 1")
    assert (found.turning_point, found.led_throughout) == (None, False)


def test_the_worst_farkle_may_be_a_computers_and_keeps_its_dice():
    moves = ("roll > 122346, roll 1 > 22346", "roll > 444236, roll 444 > 236", banks(1_000), FARKLE)
    assert recap(seated(1, 1, target=1_000), *moves).worst_farkle == Highlight(1, 1, 400, (2, 3, 6))


def test_piggybacked_points_make_no_best_turn():
    found = recap(seated(rounds=1, piggyback=True), banks(600), "piggyback > 123, bank 1")
    assert found.best_turn == Highlight(0, 1, 600)


def test_the_chart_follows_fines_and_starts_a_late_seat_in_its_round():
    moves = (banks(600), FARKLE, FARKLE, "join", FARKLE, banks(200), FARKLE, banks(100), FARKLE, FARKLE)
    assert scores_by_round(replay(log_of(seated(farkle_penalty=500), *moves))) == [
        [(0, 0), (1, 600), (2, 600), (3, 600), (4, 100)],
        [(0, 0), (1, 0), (2, 0), (3, 100)],
        [(1, 0), (2, 200), (3, 200)],
    ]


def test_a_result_lists_the_winner_first_with_their_margin_and_the_last_turn():
    found = result_view(played(seated(3, target=1_000), banks(400), banks(1_000), FARKLE, banks(200)))
    assert (found.verdict, found.winners, found.margin) == (Verdict.WIN, (1,), 400)
    assert [lane.seat for lane in found.race.lanes] == [1, 0, 2]
    assert [event.ended.banked for event in found.events] == [200]


def test_a_persons_last_farkle_is_told_although_a_computer_ended_the_game():
    found = result_view(played(seated(1, 1, target=1_000, final_round=False), FARKLE, banks(1_000)))
    assert [event.ended.ending for event in found.events] == ["farkle", "bank"]


def test_a_win_from_behind_by_a_lucky_roll_has_no_margin():
    found = result_view(played(seated(all_alike_wins="any"), banks(400), "roll > 333333"))
    assert (found.winners, found.margin, found.race.lanes[0].seat) == ((1,), 0, 1)
