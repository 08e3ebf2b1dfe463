"""What has been published may grow, and may never shrink."""

import json
import re
from pathlib import Path

from app.coach.reasons import Reason
from app.hearts import Rule
from app.live.frames import Phrase
from app.sync.bodies import Refusal
from app.web.problems import Fault
from tests.support.contracts import losses

ROOT = Path(__file__).parents[2]
SNAPSHOT = json.loads((Path(__file__).parent / "openapi.json").read_text())


def test_the_api_has_lost_nothing_since_its_snapshot(server):
    bodies = [op.get("requestBody") for path in SNAPSHOT["paths"].values() for op in path.values()]
    requests = set(re.findall(r"schemas/(\w+)", json.dumps(bodies)))
    current = server.get("/openapi.json").json()
    assert list(losses(SNAPSHOT, current, requests=requests)) == []

    schemas = current["components"]["schemas"]
    del schemas["MatchInfo"]["properties"]["seed"]
    schemas["NewMatch"]["required"].append("humans")
    schemas["Level"]["enum"].pop()
    assert len(list(losses(SNAPSHOT, current, requests=requests))) == 3


def test_the_page_has_words_for_every_code_that_the_server_can_send():
    codes = [fault.code for fault in Fault] + [*Rule, *Refusal, "bad_message"]
    keys = {f"error.{code}" for code in codes}
    keys |= {f"reason.{each}" for each in Reason} | {f"phrase.{each}" for each in Phrase}
    for language in ("en", "km"):
        files = (ROOT / "clients/web/src/text" / language).glob("*.json")
        assert keys - {key for file in files for key in json.loads(file.read_text())} == set()


def test_the_page_is_compressed_cached_and_under_a_strict_policy(server):
    page = server.get("/")
    assert page.headers["cache-control"] == "no-cache"
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert server.get("/", headers={"if-none-match": page.headers["etag"]}).status_code == 304
    script = re.search(r'src="\.(/assets/[^"]+)"', page.text)[1]
    plain = server.get(script, headers={"accept-encoding": "identity"})
    packed = server.get(script, headers={"accept-encoding": "gzip"})
    assert (packed.headers["content-encoding"], packed.content) == ("gzip", plain.content)
    assert "immutable" in packed.headers["cache-control"]
    assert server.get("/assets/..%2F..%2Ffiles.py").status_code == 404
