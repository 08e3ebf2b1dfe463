"""Generated input: never a 500, a traceback or a change to the match."""

import json
import subprocess
import sys
from functools import cache

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from tests.support.generated import CARDS, JSON, TEXT
from tests.support.offline import sign
from tests.support.people import PASSWORD, new_name

pytestmark = pytest.mark.slow

MESSAGES = st.fixed_dictionaries(
    {"type": st.sampled_from(["pass", "play", "hello", "ping"]) | JSON},
    optional={
        "hand_no": st.just(1) | JSON,
        "card": CARDS | JSON,
        "cards": st.lists(CARDS, max_size=2) | st.lists(CARDS, min_size=4, max_size=6) | JSON,
        "at_seq": JSON,
        "token": JSON,
        "id": JSON,
    },
)
CLAIMS = st.fixed_dictionaries(
    {
        "index": st.integers(0, 999) | JSON,
        "difficulty": st.sampled_from(["easy", "expert"]) | JSON,
        "bots": st.just(1) | JSON,
        "moves": st.lists(CARDS | st.lists(CARDS, min_size=3, max_size=3), max_size=5) | JSON,
    }
)


@cache
def frames():
    """Making them is most of the work, so both databases' servers get the same ones."""
    made = []

    @settings(max_examples=300)
    @given(MESSAGES.map(json.dumps) | JSON.map(json.dumps) | st.text() | st.binary())
    def keep(frame):
        made.append(frame)

    keep()
    return made


@pytest.fixture
def http(either_server):
    with httpx.Client(base_url=f"{either_server.url}/api/v1", trust_env=False, timeout=60) as made:
        tokens = made.post("/auth/register", json={"username": new_name(), "password": PASSWORD})
        made.headers["Authorization"] = f"Bearer {tokens.json()['access_token']}"
        yield made


def test_no_frame_changes_the_match_or_closes_the_socket(either_server, http):
    sent = frames()
    match_id = http.post("/matches", json={"difficulty": "easy"}).json()["id"]
    hello = json.dumps({"type": "hello", "token": http.headers["Authorization"].split()[1]})
    with connect(f"ws{either_server.url[4:]}/api/v1/matches/{match_id}/ws", proxy=None) as socket:

        def ask(frame):
            socket.send(frame)
            return json.loads(socket.recv(30))

        before = ask(hello)
        for frame in sent:
            answer = ask(frame)
            assert answer["type"] in ("error", "pong") or answer["view"] == before["view"], frame
        assert ask(hello) == before


def test_no_signed_nonsense_is_credited(http):
    ticket = http.post("/sync/tickets").json()
    signed = (CLAIMS | JSON | st.binary()).map(lambda payload: sign(ticket, payload))

    @settings(max_examples=40)
    @given(st.lists(signed | TEXT | st.integers(), max_size=20))
    def check(results):
        body, headers = json.dumps({"results": results}), {"content-type": "application/json"}
        receipts = http.post("/sync/results", content=body, headers=headers).json()["results"]
        assert len(receipts) == len(results)
        assert {receipt["status"] for receipt in receipts} <= {"rejected", "deferred"}

    check()
    assert http.get("/me/history").json()["total"] == 0


def test_every_route_keeps_to_its_openapi_description(either_server, http, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance"
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{either_server.url}/openapi.json"),
            *("--header", f"Authorization: {http.headers['Authorization']}"),
            *("--checks", checks, "--phases", "coverage,fuzzing"),
            *("--max-examples", "12", "--seed", "1", "--suppress-health-check", "all"),
            # It would leave a table waiting, for another test's players to be seated at.
            *("--exclude-path", "/api/v1/matches/quick"),
        ],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env={"NO_PROXY": "*"},
    )
    assert run.returncode == 0, run.stdout[-6000:]
    assert " passed" in run.stdout
    assert "Traceback" not in either_server.log
