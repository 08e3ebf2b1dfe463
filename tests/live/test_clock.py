"""When a seat's time starts to run."""

import pytest

from app.live.clock import TurnClock
from tests.support.people import gather_at_table, wire
from tests.support.venues import history, visit

PASSING, FIRST_LEAD = (1, -1), (1, 4)


class Watch:
    def __init__(self):
        self.seconds = 0

    def clock(self, turn_seconds, allowances=None):
        clock = TurnClock(turn_seconds, lambda: self.seconds)
        clock.run(PASSING, allowances or {0: turn_seconds, 1: turn_seconds})
        return clock

    def late_at(self, clock, seat, every_second=lambda: None):
        while seat not in clock.late_seats() and self.seconds < 1000:
            self.seconds += 1
            every_second()
        return self.seconds


def test_a_delay_holds_one_seats_clock_until_a_later_word_replaces_it():
    watch = Watch()
    clock = watch.clock(45, {0: 10, 1: 45})
    clock.restart(0, 15)
    clock.note_shown()
    assert not clock.has_drifted()
    watch.seconds = 8
    assert (clock.seconds_left(0), clock.seconds_left(1), clock.next_change_in()) == (10, 37, 7)
    assert clock.has_drifted()
    clock.restart(0)
    assert watch.late_at(clock, 0) == 18


@pytest.mark.parametrize(("turn_seconds", "latest"), [(45, 60), (15, 30), (4, 8)])
def test_neither_ready_nor_reconnecting_stalls_a_table(turn_seconds, latest):
    watch = Watch()
    clock = watch.clock(turn_seconds)
    assert watch.late_at(clock, 0, lambda: (clock.restart(0, 15), clock.top_up(1))) == latest
    assert clock.late_seats() == [0, 1]


@pytest.mark.parametrize(("arrives_at", "seconds_left"), [(5, 40), (30, 15), (44, 15)])
def test_someone_who_connects_has_15_seconds_at_least(arrives_at, seconds_left):
    watch = Watch()
    clock = watch.clock(45)
    watch.seconds = arrives_at
    clock.top_up(0)
    assert (clock.seconds_left(0), clock.seconds_left(1)) == (seconds_left, 45 - arrives_at)


def test_a_delay_is_for_one_decision_of_a_seat_that_is_awaited():
    watch = Watch()
    clock = watch.clock(45)
    assert (clock.restart(0, 15), clock.restart(2, 15)) == (True, False)
    clock.run(FIRST_LEAD, {0: 45})
    assert watch.late_at(clock, 0) == 45


def test_a_node_that_comes_late_takes_over_the_running_clock():
    watch = Watch()
    first = watch.clock(45)
    watch.seconds = 40
    second = watch.clock(45)
    first.top_up(1)
    first.agree(second.timing([0, 1]), here=[0])
    second.agree(first.timing([0, 1]), here=[1])
    for clock in (first, second):
        assert (clock.seconds_left(0), clock.seconds_left(1)) == (5, 15)


async def test_every_node_waits_for_a_seat_that_is_not_ready(venue):
    reader, other = await venue.guests(2)
    match = await gather_at_table(reader, other, turn_seconds=600)
    async with wire(reader, match.id) as one, wire(other, match.id) as two:
        await one.send({"type": "ready", "in_seconds": 2})
        # Nothing but the end of the delay can bring this state.
        await two.until(lambda state: state["table"]["clock"][1] < state["table"]["clock"][0] - 1)
        assert two.state["table"]["clock"][0] <= 600


async def test_ready_is_checked_and_never_answered(server, guest):
    player = await guest(server)
    match = await player.create_match("easy")
    async with wire(player, match.id) as table:
        for wrong in (-1, 16, "1", None):
            refusal = await table.ask({"type": "ready", "in_seconds": wrong, "id": 7})
            assert (refusal["code"], refusal["id"]) == ("bad_message", 7)
        await table.send({"type": "ready"})
        assert await table.ask({"type": "ping"}) == {"type": "pong"}
    async with player.table(match.id) as table:
        await table.ready(15)
        with pytest.raises(ValueError, match="from 0 to 15"):
            await table.ready(16)
        assert (await table.pass_cards(table.view.hand[:3])).view.passed


async def test_strangers_are_not_kept_waiting_by_those_who_have_gone(venue):
    stayer, gone, unseen, backed_out = await venue.guests(4)
    await keep_waiting(venue, match := await stayer.quick_match())
    await backed_out.quick_match()
    await backed_out.leave(match.id)
    await gone.quick_match()
    async with wire(stayer, match.id) as table:
        async with visit(gone, match, stayer):
            pass
        await unseen.quick_match()
        await stayer.start(match.id)
        await table.until(lambda state: state["table"]["stand_ins"][1])
        assert [player["away"] for player in table.state["players"]] == [False, True, False, False]
        assert table.state["table"]["clock"][2] <= 10 < table.state["table"]["clock"][0]
        async with wire(unseen, match.id):
            await table.until(lambda state: state["table"]["clock"][2] > 10)
    await gone.leave(match.id)
    assert await history(gone) == await history(backed_out) == await backed_out.matches() == []


async def keep_waiting(venue, match):
    later = f"due_at = due_at + 60000000 WHERE id = '{match.id}'"
    await venue.nodes[0].execute(f"UPDATE matches SET {later}")
