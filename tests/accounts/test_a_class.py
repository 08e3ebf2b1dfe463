"""A class behind one address, with the limits on."""

import asyncio
import sys
from collections import Counter

import pytest

from tests.support.bare_http import Call
from tests.support.people import PASSWORD
from tests.support.portal import PORTAL_SECRET, portal_token, signing_in
from tests.support.servers import Server

pytestmark = pytest.mark.slow

PUPILS = 300
IN_ONE_WINDOW_WITH_CHEAP_HASHES = """
from argon2 import PasswordHasher
from app.accounts import passwords
from app.web import limits
passwords._ARGON2 = PasswordHasher(1, 8, 1)
limits.WINDOW_SECONDS = 10**10
from app.cli import main
main()
"""
IN_ONE_WINDOW_WITH_LOW_LIMITS = """
from app.web import limits
for name, rate in list(vars(limits).items()):
    if isinstance(rate, limits.Rate) and rate is not limits.REQUESTS_AN_ADDRESS:
        setattr(limits, name, rate._replace(a_minute=10))
limits.WINDOW_SECONDS = 10**10
from app.cli import main
main()
"""


async def test_300_register_sign_in_and_join_at_once(tmp_path):
    async def served(call):
        while (answer := await call.to(server)).status == 503:  # noqa: ASYNC110 - as phones retry
            await asyncio.sleep(1)
        assert answer.status in (200, 201), answer
        return answer.body

    async def at_once(calls):
        """Every tenth is sent twice, as if its answer had been lost."""
        answers = await asyncio.gather(*map(served, calls + calls[::10]))
        return answers[: len(calls)]

    command = [sys.executable, "-c", IN_ONE_WINDOW_WITH_CHEAP_HASHES]
    with Server(tmp_path, command, rate_limits="on") as server:
        forms = [{"username": f"pupil {number}", "password": PASSWORD} for number in range(PUPILS)]
        guests = await at_once([Call("POST /auth/guest")] * PUPILS)
        await at_once(
            [
                Call("POST /auth/register", form, guest["access_token"])
                for form, guest in zip(forms, guests, strict=True)
            ]
        )
        pupils = await at_once([Call("POST /auth/login", form) for form in forms])
        tokens = [pupil["access_token"] for pupil in pupils]
        table = {"difficulty": "easy", "humans": 4}
        tables = await at_once([Call("POST /matches", table, each, "k") for each in tokens[::4]])
        seats = await at_once(
            [
                Call("POST /matches/join", {"code": tables[number // 4]["code"]}, token)
                for number, token in enumerate(tokens)
            ]
        )
    assert len({(seat["id"], seat["seat"]) for seat in seats}) == PUPILS


async def test_a_portals_school_is_limited_only_person_by_person(tmp_path):
    async def statuses(tokens):
        answers = await asyncio.gather(*(signing_in(token).to(server) for token in tokens))
        return Counter(answer.status for answer in answers)

    command = [sys.executable, "-c", IN_ONE_WINDOW_WITH_LOW_LIMITS]
    with Server(tmp_path, command, rate_limits="on", portal_secret=PORTAL_SECRET) as server:
        assert await statuses([portal_token(sub="pupil 0", exp=1)] * 20) == {401: 20}
        assert await statuses([portal_token()] * 20) == {200: 10, 429: 10}
        assert await statuses(portal_token(sub=f"pupil {n}") for n in range(60)) == {200: 60}
        assert (await Call("POST /auth/guest").to(server)).status == 201
