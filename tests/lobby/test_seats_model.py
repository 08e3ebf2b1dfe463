"""People join, leave, take and free seats at random, and the server agrees with a plain model."""

import random
from contextlib import AsyncExitStack

import pytest

from hearts_client import ApiError, Client
from tests.support.people import wire
from tests.support.venues import history, until_gone

STEPS = 45


class Model:
    """Who sits where, by the rules of the manual."""

    def __init__(self, maker, humans):
        self.maker, self.humans, self.is_started = maker, humans, False
        self.seats = {maker: 0}
        """Longest seated first."""
        self.had, self.moved, self.connected = {}, set(), set()

    def allowed_to_join(self, person, take_seat):
        free = set(range(4)) - set(self.seats.values())
        if person in self.seats:
            return {self.seats[person]}
        if not self.is_started:
            return {min(free)}
        dead = {s for p, s in self.seats.items() if p not in self.moved | self.connected}
        seats = {self.had[person]} & (dead | free) if person in self.had else dead or free
        return seats if take_seat and seats else {"table_full"}

    def sit(self, person, seat):
        if person not in self.seats:
            self.vacate(seat)
            self.seats[person] = seat
        self.is_started |= len(self.seats) == self.humans

    def vacate(self, seat):
        for person in [p for p, s in self.seats.items() if s == seat]:
            del self.seats[person]
            self.connected.discard(person)
            if self.is_started:
                self.had[person] = seat

    def is_host(self, person):
        return person in self.seats and person in (self.maker, next(iter(self.seats)))


async def outcome(call):
    try:
        return getattr(await call, "seat", None)
    except ApiError as error:
        return error.code


class Evening:
    def __init__(self, match, model, chance, stack, urls):
        self.match, self.model, self.chance, self.stack = match, model, chance, stack
        self.urls, self.sockets = urls, {}

    async def join(self, person):
        take_seat, model = self.chance.random() < 0.8, self.model
        got = await outcome(person.join(self.match.code, take_seat=take_seat))
        assert got in model.allowed_to_join(person, take_seat)
        if got != "table_full":
            is_taker = model.is_started and person not in model.seats
            model.sit(person, got)
            if is_taker and self.chance.random() < 0.7:
                await self.connect(person)

    async def leave(self, person):
        if person in self.model.seats and len(self.model.seats) > 1:
            await person.leave(self.match.id)
            self.model.vacate(self.model.seats[person])

    async def free(self, person):
        seat, model = self.chance.randrange(4), self.model
        if not model.is_started:
            got = await outcome(person.free_seat(self.match.id, seat))
            if not model.is_host(person):
                assert got == "not_host"
            elif seat == model.seats[person]:
                assert got == "invalid_request"
            else:
                assert got is None
                model.vacate(seat)

    async def start(self, person):
        if not self.model.is_started:
            got = await outcome(person.start(self.match.id))
            assert got == (self.model.seats[person] if self.model.is_host(person) else "not_host")
            self.model.is_started = got != "not_host"

    async def connect(self, person):
        # Only in play, so that the host does not depend on how long the steps take.
        if person in self.model.seats and self.model.is_started:
            self.sockets[person] = await self.stack.enter_async_context(wire(person, self.match.id))
            assert self.sockets[person].view["seat"] == self.model.seats[person]
            self.model.connected.add(person)

    async def disconnect(self, person):
        if person in self.model.connected:
            await self.sockets[person].socket.close()
            self.model.connected.remove(person)
            for url in self.urls:
                async with Client(url, person.tokens) as twin:
                    await until_gone(twin, self.match, self.model.seats[person])

    async def move(self, person):
        await self.connect(person)
        if person in self.model.connected and self.sockets[person].view["legal"]:
            assert (await self.sockets[person].move())["type"] == "state"
            self.model.moved.add(person)


@pytest.mark.parametrize("seed", range(3))
async def test_the_seats_and_the_results_are_the_models(venue, seed):
    chance, people = random.Random(seed), await venue.guests(6)
    match = await people[0].create_match("easy", humans=3 + seed % 2, turn_seconds=600)
    model, animals = Model(people[0], match.humans), {}
    async with AsyncExitStack() as stack:
        evening = Evening(match, model, chance, stack, [node.url for node in venue.nodes])
        visitors = [evening.join] * 4
        sitters = [evening.leave, evening.disconnect, evening.free] * 2
        sitters += [evening.join, evening.move, evening.move, evening.start]
        for _ in range(STEPS):
            person = chance.choice(people)
            await chance.choice(sitters if person in model.seats else [*visitors, evening.free])(
                person
            )
            assert await outcome(person.match(match.id)) == model.seats.get(person, "unknown_match")
            players = (await next(iter(model.seats)).match(match.id)).players
            assert {s for s, p in enumerate(players) if p and not p.bot} == {*model.seats.values()}
            for seat, player in enumerate(players):
                assert not player or animals.setdefault(seat, player.animal) == player.animal
    assert len(set(animals.values())) == 4
    assert model.had
    for person in model.seats:
        await person.leave(match.id)
    assert [len(await history(p)) for p in people] == [int(p in model.moved) for p in people]
