"""deploy/Caddyfile under a real Caddy, in front of three nodes."""

from contextlib import ExitStack

import httpx
import pytest

from hearts_client import Client
from tests.outside.programs import caddy, pgbouncer
from tests.support.people import make_a_move
from tests.support.servers import Server
from tests.support.services import wait_until

pytestmark = pytest.mark.slow


async def test_caddy_prefers_a_ready_node_and_serves_the_page_while_any_lives(postgres, tmp_path):
    def statuses(method, path, **options):
        return {http.request(method, path, **options).status_code for _ in range(12)}

    def cut_off(n):
        links[n].close()
        failed = f'"status_code":503,"host":"127.0.0.1:{nodes[n].port}"'
        wait_until(lambda: failed in (tmp_path / "output.log").read_text(), "Caddy's health check")

    with ExitStack() as stack:
        database, nodes, links = postgres.new_database(), [], []
        for name in "abc":
            # Each reaches PostgreSQL by a link of its own, which can be cut.
            links.append(stack.enter_context(ExitStack()))
            port = links[-1].enter_context(pgbouncer(postgres, "session"))
            url = database.replace(f":{postgres.port}/", f":{port}/")
            node = Server(tmp_path / name, database_url=url, secret_key="s" * 32)
            nodes.append(stack.enter_context(node))
        front = stack.enter_context(caddy(tmp_path, *(node.port for node in nodes)))
        http = stack.enter_context(httpx.Client(base_url=front, trust_env=False, timeout=30))

        async with Client(front) as player:
            await player.guest()
            async with player.table((await player.create_match("easy")).id) as table:
                await make_a_move(table)
        for path in ("/metrics", "//metrics", "/%6detrics", "/metrics%0A", "/games/hearts/metrics"):
            refused = http.get(front + path)
            assert (refused.status_code, refused.content) == (404, b"")

        nodes[0].kill()
        # With no body, since Caddy 2.6 cannot send one twice.
        assert statuses("POST", "/api/v1/auth/guest") == {201}

        cut_off(1)
        wait_until(lambda: statuses("POST", "/api/v1/auth/guest") == {201}, "the ready node")

        cut_off(2)
        assert statuses("GET", "/") == {200}
        assert http.post("/api/v1/auth/guest", json={}).json()["code"] == "storage_unavailable"
        assert http.get("/metrics").status_code == 404
