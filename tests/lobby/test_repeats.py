"""A request whose answer was lost, sent again with its Idempotency-Key."""

import asyncio

import httpx
import pytest

from tests.support.people import PASSWORD, new_name, play_to_the_end, problem


async def post(client, path, key, body=None):
    headers = {"Authorization": f"Bearer {client.tokens.access_token}", "Idempotency-Key": key}
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as http:
        return await http.post(f"{client.url}/api/v1{path}", json=body, headers=headers)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [("/matches", {"difficulty": "easy"}, 201), ("/matches/quick", None, 200)],
)
async def test_repeats_that_race_make_one_match_and_get_it_even_after_leaving(
    either_server, guest, path, body, status
):
    player = await guest(either_server)
    answers = await asyncio.gather(*(post(player, path, "one", body) for _ in range(6)))
    (match,) = await player.matches()
    await player.leave(match.id)
    answers.append(await post(player, path, "one", body))
    assert {(each.status_code, each.json()["id"]) for each in answers} == {(status, match.id)}
    assert answers[-1].json()["status"] == "abandoned"


async def test_a_repeated_quick_match_keeps_its_seat_at_a_table_that_has_started(
    postgres_server, guest
):
    people = [await guest(postgres_server) for _ in range(5)]
    left = [await each.quick_match(idempotency_key="tap") for each in people[:2]][1]
    await people[1].leave(left.id)
    last = [await each.quick_match(idempotency_key="tap") for each in people[2:]][-1]
    again = await people[-1].quick_match(idempotency_key="tap")
    assert (again.id, again.seat, again.status) == (last.id, last.seat, "playing")
    assert len(await people[-1].matches()) == 1
    assert (await people[1].quick_match(idempotency_key="tap")).id == left.id
    assert await people[1].matches() == []


async def test_a_repeat_shows_no_secret_of_a_match_that_went_on_without_the_caller(server, guest):
    maker, friend = await guest(server), await guest(server)
    match = await maker.create_match("easy", humans=3, idempotency_key="key")
    await friend.join(match.code)
    await maker.leave(match.id)
    await play_to_the_end(friend, (await friend.start(match.id)).id)
    again = await maker.create_match("easy", humans=3, idempotency_key="key")
    assert (again.id, again.status, again.seed) == (match.id, "over", None)


async def test_a_key_is_for_one_request_of_one_caller(either_server, guest):
    player, other = await guest(either_server), await guest(either_server)
    first = await post(player, "/matches", "key", {"difficulty": "easy"})
    assert (await player.create_match("easy", idempotency_key="key")).id == first.json()["id"]
    with problem(422, "key_reused"):
        await player.create_match("easy", practice=True, idempotency_key="key")
    with problem(422, "key_reused"):
        await player.quick_match(idempotency_key="key")
    await player.create_match("easy", idempotency_key="KEY")
    await other.create_match("normal", idempotency_key="key")
    assert [len(await each.matches()) for each in (player, other)] == [2, 1]


async def test_a_key_follows_its_guest_into_an_account_and_lasts_a_day(either_server, guest):
    player = await guest(either_server)
    first = await player.create_match("easy", idempotency_key="key")
    await player.register(new_name(), PASSWORD)
    for hours, is_same in ((23, True), (1, False)):
        earlier = f"created_at = created_at - {hours * 3_600_000_000}"
        await either_server.execute(
            f"UPDATE request_keys SET {earlier} WHERE match_id = '{first.id}'"
        )
        assert (
            (await player.create_match("easy", idempotency_key="key")).id == first.id
        ) == is_same


async def test_a_key_is_any_1_to_255_characters(postgres_server, guest):
    player, body = await guest(postgres_server), {"difficulty": "easy"}
    for key in ("k" * 255, "'; --", "ក".encode()):
        assert (await post(player, "/matches", key, body)).status_code == 201
    for key in ("", "k" * 256):
        refusal = await post(player, "/matches", key, body)
        assert (refusal.status_code, "Idempotency-Key" in refusal.json()["detail"]) == (422, True)
    assert len(await player.matches()) == 3


async def test_leaving_a_waiting_table_can_be_repeated_by_the_leaver_alone(either_server, guest):
    host, friend, stranger = [await guest(either_server) for _ in range(3)]
    match = await host.create_match("easy", humans=3)
    for _ in range(2):
        await friend.join(match.code)
        await asyncio.gather(*(friend.leave(match.id) for _ in range(3)))
        assert (await host.match(match.id)).players[1] is None
    with problem(404, "unknown_match"):
        await stranger.leave(match.id)
