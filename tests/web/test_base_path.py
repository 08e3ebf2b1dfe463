"""A server as a portal has it: under a path, in a frame, and with its library open to all."""

import gzip
import json
import re
import subprocess
import sys
from urllib.parse import urljoin

import httpx
import pytest
from starlette.applications import Starlette
from websockets.exceptions import InvalidStatus

from app.page import files
from hearts_client import Client
from tests.support.people import PASSWORD, make_a_move, wire
from tests.support.servers import Server
from tests.support.services import ROOT

BASE, PORTAL, STRANGER = "/games/hearts", "https://portal.example", "https://other.example"
LIBRARY = "export const Hearts = 1;"


def write_page(folder, **contents):
    for name, text in ({"index.html": "<p>Hearts"} | contents).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def under(tmp_path_factory):
    folder = tmp_path_factory.mktemp("under")
    page = write_page(folder / "page", **{"client/hearts.js": LIBRARY, "client/a/bots.bin": "1"})
    (page / "client/hearts.js.gz").write_bytes(gzip.compress(LIBRARY.encode()))
    with Server(
        folder,
        base_path="games/hearts/",
        page_dir=page,
        allowed_origins=PORTAL,
        embed_origins=f"{PORTAL.upper()}:443/, http://localhost:3000",
        registration="off",
    ) as made:
        yield made


@pytest.fixture
def http(under):
    with httpx.Client(base_url=under.url, trust_env=False, verify=False, timeout=30) as client:
        yield client


async def test_a_match_is_played_under_the_base_and_not_outside_it(under):
    async with Client(under.url + BASE) as player:
        await player.guest()
        match = await player.create_match("easy")
        async with player.table(match.id) as table:
            await make_a_move(table)
            assert table.view.phase == "playing"
        with pytest.raises(InvalidStatus, match="403"):
            async with wire(player, match.id, url=under.url):
                pass
    assert f"Hearts is at {under.url}{BASE}/\n" in under.log
    assert 'route="become_guest",status="201"' in under.get("/metrics").text


def test_only_the_probes_are_outside_the_base(http):
    assert http.get(f"{BASE}/").text == "<p>Hearts"
    for path in ("/healthz", "/metrics", f"{BASE}/healthz", f"{BASE}/metrics"):
        assert http.get(path).status_code == 200
    outside = ("/", "/api/v1/info", "/docs", "/client/hearts.js", "/games", "/metrics%0A")
    for path in (*outside, f"{BASE}x/", f"{BASE}api/v1/info", f"{BASE}{BASE}/", f"{BASE}/no"):
        answer = http.get(path)
        assert (answer.status_code, answer.json()["code"]) == (404, "not_found"), path
        assert answer.headers["content-type"] == "application/problem+json"
    assert f"{BASE}/" in http.post("/api/v1/auth/guest").json()["detail"]


def test_the_images_health_check_passes_under_a_base(under):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("8000", str(under.port))
    _python, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n *CMD (.*)", dockerfile)[1])
    assert subprocess.run([sys.executable, *arguments]).returncode == 0


@pytest.mark.parametrize("query", ["", "?lang=km&next=%2F%2Fa%0D%0Ab"])
def test_the_bare_base_leads_to_the_page_whatever_the_proxy_calls_the_host(http, query):
    answer = http.get(BASE + query, headers={"host": "inside:8000"})
    assert (answer.status_code, answer.headers["location"]) == (308, f"{BASE}/{query}")


def test_the_documents_and_the_reference_name_addresses_that_work(http):
    openapi = http.get(f"{BASE}/openapi.json").json()
    assert openapi["servers"] == [{"url": BASE}]
    assert "/api/v1/info" in openapi["paths"]
    channel = http.get(f"{BASE}/asyncapi.json").json()["channels"]["table"]
    assert channel["address"] == BASE + "/api/v1/matches/{match_id}/ws"
    addresses = re.findall(r'(?:src|href)="(?!data:)([^"]+)', http.get(f"{BASE}/docs").text)
    assert [http.get(urljoin(f"{BASE}/docs", each)).status_code for each in addresses] == [200] * 3


def test_the_cookies_stay_under_the_base(under, http):
    http.headers["origin"] = under.url
    user = http.post(f"{BASE}/api/v1/auth/guest").json()["user"]
    assert {cookie.name: cookie.path for cookie in http.cookies.jar} == {
        "hearts_refresh": f"{BASE}/api/v1/auth",
        "hearts_known": f"{BASE}/",
    }
    assert http.post(f"{BASE}/api/v1/auth/refresh", json={}).json()["user"] == user
    http.post(f"{BASE}/api/v1/auth/logout", json={})
    assert not http.cookies


def ancestors(answer):
    return re.search("frame-ancestors ([^;]*)", answer.headers["content-security-policy"])[1]


def test_listed_origins_may_frame_the_page_and_nobody_the_api(server, http):
    page, api = http.get(f"{BASE}/"), http.get(f"{BASE}/api/v1/info")
    unchanged = http.get(f"{BASE}/", headers={"if-none-match": page.headers["etag"]})
    assert ancestors(page) == ancestors(unchanged) == f"{PORTAL} http://localhost:3000"
    assert ancestors(api) == ancestors(server.get("/")) == "'none'"
    assert api.headers["cache-control"] == "no-store"
    # It cannot list origins, so with it some browsers would refuse them all.
    assert "x-frame-options" not in page.headers


@pytest.mark.parametrize("origin", [{}, {"origin": PORTAL}, {"origin": STRANGER}])
@pytest.mark.parametrize("name", ["hearts.js", "a/bots.bin"])
def test_any_origin_may_import_the_library(http, origin, name):
    first = http.get(f"{BASE}/client/{name}", headers=origin)
    again = http.get(first.url, headers=origin | {"if-none-match": first.headers["etag"]})
    assert (first.status_code, again.status_code) == (200, 304)
    for headers in (first.headers, again.headers):
        assert headers.get_list("access-control-allow-origin") == ["*"]
        assert headers["cross-origin-resource-policy"] == "cross-origin"
        assert headers["cache-control"] == "no-cache"
        assert "access-control-allow-credentials" not in headers


def test_the_library_comes_compressed_and_typed_as_browsers_demand(http):
    module, weights = (http.get(f"{BASE}/client/{name}") for name in ("hearts.js", "a/bots.bin"))
    assert (module.text, module.headers["content-encoding"]) == (LIBRARY, "gzip")
    assert module.headers["content-type"] == "text/javascript; charset=utf-8"
    assert weights.headers["content-type"] == "application/octet-stream"
    missing = http.get(f"{BASE}/client/old-chunk.js", headers={"origin": STRANGER})
    assert (missing.status_code, missing.headers["access-control-allow-origin"]) == (404, "*")


@pytest.mark.parametrize(
    ("own", "served"),
    [({}, ["built", "built"]), ({"client/hearts.js": "own"}, ["own", None])],
)
async def test_another_page_gets_the_packages_library_unless_it_has_one(
    tmp_path, monkeypatch, own, served
):
    names = ("client/hearts.js", "client/weights-1.bin", "sw.js")
    built = write_page(tmp_path / "built", **dict.fromkeys(names, "built"))
    monkeypatch.setattr(files, "BUILT_PAGE", built)
    app = Starlette(routes=files.page_routes(write_page(tmp_path / "own", **own)))
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        answers = [await client.get(f"http://hearts/{name}") for name in names]
    assert [each.text if each.is_success else None for each in answers] == [*served, None]


def test_a_listed_origin_may_read_refusals_and_when_to_try_again(http):
    def answers(origin):
        headers = {"origin": origin}
        yield http.get(f"{BASE}/api/v1/me", headers=headers)
        yield http.post(f"{BASE}/api/v1/auth/login", content=b"[" * 100, headers=headers)

    for answer in answers(PORTAL):
        assert answer.is_client_error
        assert answer.headers["access-control-allow-origin"] == PORTAL
        assert answer.headers["access-control-expose-headers"] == "Retry-After"
        assert answer.headers["access-control-allow-credentials"] == "true"
    assert not any("access-control-allow-origin" in each.headers for each in answers(STRANGER))


def test_a_listed_origins_browser_may_remember_that_it_can_leave_a_match(http):
    asked = {"origin": PORTAL, "access-control-request-method": "DELETE"}
    answer = http.options(f"{BASE}/api/v1/matches/1", headers=asked)
    assert (answer.status_code, answer.headers["access-control-max-age"]) == (200, "7200")


def test_only_a_listed_origin_may_send_json_to_the_api(http):
    def allowed(origin):
        asked = {
            "origin": origin,
            "access-control-request-method": "POST",
            "access-control-request-headers": "authorization,content-type,idempotency-key",
        }
        answer = http.options(f"{BASE}/api/v1/matches", headers=asked)
        return answer.status_code, answer.headers.get("access-control-allow-origin")

    assert (allowed(PORTAL), allowed(STRANGER)) == ((200, PORTAL), (400, None))
    assert "access-control-allow-origin" not in http.get(f"{BASE}/").headers


def test_info_and_the_refusals_tell_which_ways_in_there_are(server, http):
    here, usual = http.get(f"{BASE}/api/v1/info").json(), server.get("/api/v1/info").json()
    assert [(each["registration"], each["portal"]) for each in (here, usual)] == [
        (False, False),
        (True, True),
    ]
    for body in ({"username": "Dara", "password": PASSWORD, "token": "x"}, {}):
        answers = [http.post(f"{BASE}/api/v1/auth/{x}", json=body) for x in ("register", "portal")]
        assert [(each.status_code, each.json()["code"]) for each in answers] == [
            (403, "registration_closed"),
            (404, "not_found"),
        ]
