import shlex
import sys

import pytest

from app.bots import v1, v2
from app.bots.arena.contestant import BotContestant
from app.bots.arena.duel import Duel
from app.bots.arena.entries import contestant
from app.hearts import CardSet, Phase
from tests.support.servers import HEARTS, forked_hearts, hearts


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.mark.parametrize("alone", [False, True])
def test_duplicate_deals_leave_equal_players_exactly_level(alone):
    duel = Duel(contestant("normal"), contestant("normal"), whole_matches=False, alone=alone)
    assert duel.play(24, "level").lead == pytest.approx((0, 0))
    assert duel.hands == 24 * (4 if alone else 2)


def test_each_side_sits_in_every_seat_with_every_pass():
    met = set()

    def lowest(view):
        met.add((view.seat, view.pass_direction))
        return (
            CardSet.of(view.legal.cards()[:3]) if view.phase is Phase.PASSING else view.legal.lowest
        )

    Duel(BotContestant("lowest", lowest), contestant("easy"), whole_matches=False).play(4, "seats")
    assert len(met) == 16


@pytest.mark.parametrize(("weights", "name"), [(v1.WEIGHTS, "expert:1"), (v2.WEIGHTS, "expert")])
def test_a_file_of_weights_plays_as_its_version(weights, name):
    duel = Duel(contestant(str(weights)), contestant(name), whole_matches=False)
    assert duel.play(4, "files").lead == (0, 0)


@pytest.mark.slow
def test_an_outside_program_plays_as_the_bot_inside_it_does():
    program = shlex.join([*HEARTS, "bot", "--level", "normal"])
    rules = '{"jack_of_diamonds": true, "target": 50}'
    run = hearts("arena", program, "normal", "--deals", 4, "--matches", 2, "--rules", rules)
    assert run.stdout.count("is ahead by 0.00 ± 0.00 points a hand") == 2
    for heading in ("Points a hand", "Matches won", "Moons", "Time a move", "50.0%"):
        assert heading in run.stdout


@pytest.mark.slow
def test_ismcts_plays_whole_hands_by_our_rules_and_beats_easy():
    duel = Duel(contestant("ismcts:60"), contestant("easy"), whole_matches=False).play(40, "search")
    assert duel.lead.mean > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("grandmaster", "is no level"),
        ("expert:9", "no bots of version 9"),
        ("missing.bin", "Cannot read"),
        (python("pass"), "ended without answering"),
        (python("input(); print('hello')"), "gave no cards"),
        (python("""input(); print('{"cards": ["2C", "2C"]}')"""), "A pass is three"),
        (python("import sys; sys.stdin.read()"), "did not answer in 2 s"),
    ],
    ids=range(7),
)
def test_a_contestant_that_fails_gets_one_clear_line(entry, cause):
    run = forked_hearts("arena", entry, "easy", "--patience", 2)
    assert run.returncode == 1
    (line,) = run.stderr.strip().splitlines()
    assert cause in line
