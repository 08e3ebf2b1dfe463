import asyncio
import struct
from html.parser import HTMLParser

import httpx
import pytest

from tests.support.offline import sign, take_ticket, wins
from tests.support.people import (
    PASSWORD,
    gather_at_table,
    lose_a_match,
    new_name,
    play_to_the_end,
    problem,
)
from tests.support.referee import Referee
from tests.support.servers import Server

SHORT = {"hands": 2}
BOTS = ["West", "North", "East"]


class Preview(HTMLParser):
    """What a chat app reads of a page, and where the page leads."""

    def __init__(self, answer):
        super().__init__()
        self.status, self.tags, self.said = answer.status_code, [], {}
        self.feed(answer.text)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.append(tag)
        self.said[attributes.get("property") or tag] = attributes.get("content") or attributes.get(
            "href"
        )


async def finished(*people):
    match = await gather_at_table(*people, rules=SHORT)
    await asyncio.gather(*(play_to_the_end(each, match.id) for each in people))
    return match


def watch(server, link):
    return server.get(f"/api/v1/replays/{link.token}")


def names(server, link):
    return [each["name"] for each in watch(server, link).json()["players"]]


def preview(server, link):
    return Preview(server.get(link.url.removeprefix(server.url)))


async def test_anyone_can_watch_a_shared_match_until_it_is_taken_back(either_server, guest):
    server, player, stranger = either_server, await guest(either_server), await guest(either_server)
    match = await player.create_match("easy", rules=SHORT)
    for unfinished in match.id, await lose_a_match(player):
        with problem(409, "match_not_over"):
            await player.share(unfinished)
    view = await play_to_the_end(player, match.id)
    link = await player.share(match.id)
    for change in stranger.share, stranger.unshare:
        with problem(404, "unknown_match"):
            await change(match.id)

    replay = watch(server, link).json()
    assert replay["hands"] == (await player.call("GET", f"/matches/{match.id}/review"))["hands"]
    referee = Referee(replay["seed"], replay["rules"])
    for hand in replay["hands"]:
        assert [*map(set, hand["dealt"])] == referee.held
        for seat, cards in enumerate(hand["passed"]):
            if cards:
                referee.move(seat, cards)
        for card in (card for trick in hand["tricks"] for card in trick["cards"]):
            referee.move(referee.awaited[0], [card])
    assert (referee.winner, referee.totals) == (view.winner, view.totals)
    assert match.id not in str(replay)

    assert names(server, link) == ["Guest", *BOTS]
    await player.register(username := new_name(), PASSWORD)
    assert await player.share(match.id) == link
    assert names(server, link) == [username, *BOTS]
    await player.unshare(match.id)
    assert (await player.share(match.id)).token != link.token
    assert watch(server, link).json()["code"] == "unknown_replay"
    gone = preview(server, link)
    assert (gone.status, username in gone.said["og:title"]) == (404, False)


async def test_a_name_leaves_a_link_when_it_is_unlisted_or_erased(either_server, member):
    server, (host, friend) = either_server, [await member(either_server) for _ in range(2)]
    hosts, friends = (each.tokens.user.username for each in (host, friend))
    match, alone = await finished(host, friend), await finished(host)
    link, own, solo = (
        await host.share(match.id),
        await friend.share(match.id),
        await host.share(alone.id),
    )
    assert names(server, link) == [hosts, friends, *BOTS[1:]]
    assert [watch(server, each).json()["seat"] for each in (link, own)] == [0, 1]
    assert f"{hosts}, {friends}" in preview(server, link).said["og:title"]
    await friend.unshare(match.id)
    assert [watch(server, each).status_code for each in (link, own)] == [200, 404]

    assert server.run("unlist", friends).returncode == 0
    await host.call("POST", "/me/delete", {"password": PASSWORD})
    assert names(server, link) == ["Guest", "Guest", *BOTS[1:]]
    assert names(server, solo) == ["Guest", *BOTS]
    assert "player" not in preview(server, link).said["og:title"]
    await friend.unshare(match.id)
    assert watch(server, link).status_code == 404


async def test_an_uploaded_match_can_be_shared(server, member):
    player = await member(server)
    ticket = await take_ticket(player)
    payload, total = next(wins(ticket))
    answer = await player.call("POST", "/sync/results", {"results": [sign(ticket, payload)]})
    link = await player.share(answer["results"][0]["match_id"])
    assert watch(server, link).json()["hands"][-1]["totals"][0] == total
    assert ticket["seed"] not in watch(server, link).text


@pytest.mark.parametrize("token", ["0" * 32, "x", "%00", "%27%20OR%201=1", "ក" * 200])
def test_any_other_token_is_unknown(either_server, token):
    assert either_server.get(f"/api/v1/replays/{token}").json()["code"] == "unknown_replay"
    assert either_server.get(f"/replay/{token}").status_code == 404
    assert either_server.get(f"/join/{token}").status_code == 200


async def test_each_link_has_a_title_and_a_picture_and_leads_on(server, member):
    host = await member(server)
    link = await host.share((await finished(host)).id)
    table = await host.create_match("easy", humans=2)
    markup = f'"><script>{new_name()}</script>&amp;'
    await server.execute(
        f"UPDATE users SET username = '{markup}' WHERE id = '{host.tokens.user.id}'"
    )
    for path, onward, is_named in (
        ("/", None, False),
        ("/daily?lang=en&fbclid=1", "/?lang=en#/daily", False),
        (f"/join/{table.code}", f"/#/join/{table.code}", True),
        ("/join/%22%3E%3Cb%3E", "/#/join/%22%3E%3Cb%3E", False),
        (f"/replay/{link.token}?hand=2&trick=7", f"/#/replay/{link.token}/2/7", True),
        (f"/replay/{link.token}?hand=<b>&trick=7", f"/#/replay/{link.token}", True),
    ):
        page = Preview(server.get(path))
        assert (page.status, page.said.get("a")) == (200, onward)
        assert "Hearts" in page.said["og:title"]
        assert page.said["og:title"].endswith(markup) == is_named
        assert page.said["og:image"] == f"{server.url}/preview.png"
        assert "b" not in page.tags
        assert path == "/" or page.tags.count("script") == 1
    picture = server.get("/preview.png")
    assert picture.headers["content-type"] == "image/png"
    assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)
    assert (await host.match(table.id)).players[1] is None


async def test_links_work_behind_a_proxy_and_give_no_way_round_the_limits(tmp_path, visitor):
    base, outside = "/games/hearts", {"host": "games.example", "x-forwarded-proto": "https"}
    with Server(tmp_path, base_path=base, rate_limits="on") as server:
        server.url += base
        host = visitor(server)
        await host.register(username := new_name(), PASSWORD)
        match, table = await finished(host), await host.create_match("easy", humans=2)
        signed = {"authorization": f"Bearer {host.tokens.access_token}"}
        async with httpx.AsyncClient(base_url=server.url, headers=outside, trust_env=False) as http:
            link = (await http.post(f"/api/v1/matches/{match.id}/share", headers=signed)).json()
            assert link["url"] == f"https://games.example{base}/replay/{link['token']}"
            page = Preview(await http.get(f"/join/{table.code}"))
            assert page.said["og:image"] == f"https://games.example{base}/preview.png"
            assert page.said["a"] == f"{base}/#/join/{table.code}"
            assert username in page.said["og:title"]

            chat = (http.get(f"/api/v1/replays/{link['token']}") for _ in range(30))
            assert len({(each.status_code, each.text) for each in await asyncio.gather(*chat)}) == 1

            # The limit is 120 a minute, and a minute may begin meanwhile.
            for _ in range(30):
                for _ in range(10):
                    await http.get("/join/00000000")
                page = Preview(await http.get(f"/join/{table.code}"))
                if username not in page.said["og:title"]:
                    break
            assert (page.status, username in page.said["og:title"]) == (200, False)
