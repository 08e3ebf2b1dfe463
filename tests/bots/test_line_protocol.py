import io
import json
import subprocess
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bots import Level, bot_for, newest_expert
from app.bots.line_protocol import answer_lines
from app.hearts import Match, Rules, read_view, view_json
from tests.support.games import random_match
from tests.support.generated import JSON
from tests.support.logs import stored_moves
from tests.support.people import wire
from tests.support.servers import HEARTS, hearts

VIEWS = [view_json(match, seat) for match, seat, *_ in random_match("lines")]
FIRST_NINE = list(VIEWS[0])[:9]


def answers(data, level=Level.EXPERT):
    return [json.loads(line) for line in answer_lines(bot_for(level), io.BytesIO(data))]


@pytest.mark.slow
@pytest.mark.parametrize("level", Level)
async def test_the_command_makes_the_very_choices_of_the_servers_bots(server, guest, level):
    south = await guest(server)
    made = await south.create_match(level)
    async with wire(south, made.id) as table:
        await table.play_on()
    match, lines, chosen = Match.start((await south.match(made.id)).seed), [], []
    for seat, move in await stored_moves(server, made.id):
        if seat:
            view = view_json(match, seat)
            lines.append(json.dumps({field: view[field] for field in FIRST_NINE}))
            chosen.append({"legal": view["legal"], "cards": str(move).split()})
        match, _ = match.after(seat, move)
    run = hearts("bot", "--level", level, stdin="\n".join(lines))
    assert [json.loads(line) for line in run.stdout.splitlines()] == chosen


def test_each_line_is_answered_before_the_next_is_sent():
    command = [*HEARTS, "bot", "--level", "normal"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as bot:
        for line, field in [
            (b"nonsense", "error"),
            (b"\n" + json.dumps(VIEWS[0]).encode(), "cards"),
        ]:
            bot.stdin.write(line + b"\n")
            assert field in json.loads(bot.stdout.readline())
    assert bot.returncode == 0


@pytest.mark.slow
def test_costs_are_added_to_plays_and_house_rules_are_read_from_the_view():
    played = islice(random_match("jack", Rules(jack_of_diamonds=True)), 60)
    views = [view_json(match, seat) for match, seat, *_ in played]
    run = hearts("bot", "--level", "expert", "--costs", stdin="\n".join(map(json.dumps, views)))
    for view, answer in zip(views, map(json.loads, run.stdout.splitlines()), strict=True):
        assert answer["cards"] == str(newest_expert()(read_view(view))).split()
        if view["phase"] == "passing":
            assert "costs" not in answer
        else:
            assert list(answer["costs"]) == view["legal"]
            assert answer["costs"][answer["cards"][0]] == min(answer["costs"].values()) == 0


@pytest.mark.slow
def test_version_1_plays_as_it_did_and_refuses_house_rules():
    views = [VIEWS[0] | {"rules": {"target": 50}}, *VIEWS[:60]]
    run = hearts("bot", "--level", "expert", "--bots", 1, stdin="\n".join(map(json.dumps, views)))
    refusal, *rest = map(json.loads, run.stdout.splitlines())
    assert "only the standard rules" in refusal["error"]
    first = bot_for(Level.EXPERT, 1)
    assert [each["cards"] for each in rest] == [str(first(read_view(v))).split() for v in views[1:]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"), [("expert --bots 3", "--bots"), ("expert --bots 1 --costs", "--costs")]
)
def test_flags_that_cannot_work_name_the_cause(flags, cause):
    run = hearts("bot", "--level", *flags.split(), stdin="")
    assert run.returncode == 2
    assert cause in run.stderr


def test_a_bom_and_crlf_change_nothing():
    lines = [json.dumps(view).encode() for view in VIEWS[:9]]
    plain = answers(b"\n".join(lines))
    assert [answer["legal"] for answer in plain] == [view["legal"] for view in VIEWS[:9]]
    assert answers(b"\xef\xbb\xbf" + b"\r\n\r\n".join(lines) + b"\r\n") == plain


@settings(max_examples=400)
@given(st.sampled_from(VIEWS), st.sampled_from(FIRST_NINE), st.data(), st.sampled_from(Level))
def test_a_damaged_view_gets_an_error_or_a_legal_move(view, field, data, level):
    value = data.draw(JSON | st.sampled_from(VIEWS).map(lambda other: other[field]))
    (answer,) = answers(json.dumps(view | {field: value}).encode(), level)
    assert "error" in answer or set(answer["cards"]) <= set(answer["legal"])


@given(st.binary())
def test_no_bytes_stop_the_command(junk):
    *errors, last = answers(junk + b"\n" + json.dumps(VIEWS[0]).encode())
    assert all("error" in each for each in errors)
    assert len(last["cards"]) == 3
