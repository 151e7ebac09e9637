"""Who leads, by how much, and how far each bar is filled."""

from tests.model.play import FARKLE, banks, played, seated, view


def race(match, *moves):
    return view(played(match, *moves)).race


def test_nobody_leads_before_anyone_has_scored():
    assert race(seated(), FARKLE).leaders == ()


def test_the_leader_and_whoever_is_up_are_marked():
    found = race(seated(3, target=2_000), banks(400), banks(1_000))
    assert (found.leaders, found.margin) == ((1,), 600)
    assert [(lane.score, lane.progress, lane.leads, lane.is_up) for lane in found.lanes] == [
        (400, 0.2, False, False),
        (1_000, 0.5, True, False),
        (0, 0, False, True),
    ]


def test_level_seats_share_the_lead():
    assert race(seated(3), banks(400), banks(400))[1:] == ((0, 1), 0)


def test_a_seat_that_has_left_does_not_lead():
    found = race(seated(3), banks(1_000), banks(400), "resign 0")
    assert (found.leaders, found.margin, found.lanes[0].is_out) == ((1,), 400, True)


def test_a_lone_seat_leads_nobody():
    assert race(seated(1), banks(400)).leaders == ()


def test_past_the_target_the_best_score_fills_the_bar():
    found = race(seated(3, target=1_000), banks(400), "roll > 111123, bank 1111")
    assert [lane.progress for lane in found.lanes] == [0.2, 1, 0]


def test_in_fixed_rounds_the_leaders_bar_grows_with_the_rounds():
    assert [lane.progress for lane in race(seated(rounds=4), banks(400), banks(200)).lanes] == [0.25, 0.125]


def test_farkles_in_a_row_are_counted_only_where_they_are_fined():
    assert [race(seated(farkle_penalty=fine), FARKLE).lanes[0].farkles for fine in (0, 500)] == [0, 1]
