import io
import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bots import Level, bot_for
from app.bots.line_protocol import answer_lines
from app.hearts import Match, view_json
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
