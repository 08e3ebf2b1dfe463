import json
import re
import socket
import stat

import pytest
from sqlalchemy import MetaData, select

from app.settings import Settings, parse_database_url, sqlite_url
from app.storage.database import Database
from tests.support.daily import score_today
from tests.support.offline import sign, take_ticket, upload, wins
from tests.support.people import PASSWORD, lose_a_match, make_a_move, new_name, problem, win_a_match
from tests.support.servers import Server, forked_hearts, hearts
from tests.support.services import free_port

pytestmark = pytest.mark.slow


async def contents(url):
    database, not_copied = Database(url), ("facts", "nodes", "notices")
    async with database.snapshot() as connection:
        await connection.run_sync((schema := MetaData()).reflect)
        tables = [table for name, table in schema.tables.items() if name not in not_copied]
        found = {t.name: set(await connection.execute(select(t))) for t in tables}
    await database.close()
    return found


async def busy_player(server, member):
    player = await member(server)
    await player.new_recovery_code(PASSWORD, idempotency_key="first")
    ticket = await take_ticket(player)
    await upload(player, sign(ticket, next(wins(ticket))[0]))
    await player.call("GET", "/me/progress")
    rules = {"target": 50, "passing": "none", "jack_of_diamonds": True}
    match = await player.create_match("easy", rules=rules, idempotency_key="first")
    async with player.table(match.id) as table:
        await make_a_move(table)
    return player, match, table.view


def assert_one_line(run, cause):
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert cause in line


async def test_a_backup_made_while_serving_restores_whole(either_server, member, visitor, tmp_path):
    player, match, view = await busy_player(either_server, member)
    file = tmp_path / "backup.db"
    assert either_server.run("backup", file).returncode == 0
    assert_one_line(either_server.run("backup", file), "already exists")
    restored = Server(tmp_path / "restored")
    assert restored.run("restore", file).returncode == 0
    assert_one_line(restored.run("restore", file), "already has players")
    priced = "SELECT * FROM prices"
    assert set(await restored.execute(priced)) == set(await either_server.execute(priced)) != set()
    with restored:
        again = visitor(restored, player.tokens)
        assert await again.leaderboard() == await player.leaderboard()
        async with again.table(match.id) as table:
            assert table.view == view


async def test_one_command_copies_sqlite_into_postgresql_whole(tmp_path, member, postgres):
    url = postgres.new_database()
    with Server(tmp_path) as server:
        player, match, _ = await busy_player(server, member)
        await score_today(player)
        await player.share((await player.begin_daily()).id)
        await lose_a_match(player, "normal")
        cheat = await member(server)
        server.kill()
        server.run("ban", cheat.tokens.user.username).check_returncode()
        assert server.run("copy-to-postgres", url).returncode == 0
        copied = await contents(parse_database_url(url))
        assert copied == await contents(sqlite_url(server.file))
        # A win is in one of the two, depending on whether it was folded before the kill.
        assert copied.pop("ties") | copied.pop("tie_changes")
        assert all(copied.values())
        server.settings["database_url"] = url
        server.start()
        async with player.table(match.id) as table:
            await make_a_move(table)


async def test_an_operator_resets_a_password_and_unlists_a_player(server, member, visitor):
    player, _, _ = await busy_player(server, member)
    name = player.tokens.user.username
    server.run("unlist", name.upper())
    assert (await player.leaderboard()).me is None
    # These are 25 hours apart, so at least one is on another day than the server.
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati"):
        forked_hearts("unlist", name, "--undo", **server.settings, timezone=zone)
        assert (await player.leaderboard(period="day")).me.points == 10
    reset = server.run("reset-password", name)
    assert (await visitor(server).login(name, reset.stdout.strip())).username == name
    form = {"username": name, "password": PASSWORD, "recovery_code": player.tokens.recovery_code}
    with problem(401, "bad_recovery_code"):
        await visitor(server).call("POST", "/auth/recover", form)
    form["recovery_code"] = re.search(r"code is (\S+),", reset.stderr)[1]
    assert (await visitor(server).call("POST", "/auth/recover", form))["user"]["username"] == name
    with problem(401, "bad_refresh_token"):
        await player.me()
    assert_one_line(server.run("reset-password", "nobody"), "No account is named 'nobody'")


async def test_a_purge_spares_winners_and_keeps_tickets_usable(
    tmp_path, new_database_url, guest, member
):
    with Server(tmp_path, database_url=new_database_url) as server:
        idle, winner, account = await guest(server), await guest(server), await member(server)
        ticket = await take_ticket(idle)
        await idle.create_match("easy")
        await win_a_match(winner)
        assert server.run("purge-guests").stdout == "Purged 0 guests.\n"
        assert server.run("purge-guests", "--days", 0).stdout == "Purged 1 guests.\n"
        with problem(401, "bad_refresh_token"):
            await idle.me()
        assert await upload(account, sign(ticket, next(wins(ticket))[0])) == [
            ("credited", None, 10)
        ]
        assert not (await idle.register(new_name(), PASSWORD)).guest
        await winner.register(new_name(), PASSWORD)
        assert (await winner.leaderboard()).me.points == 10


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"redis_url": "redis://127.0.0.1:1"}, "cannot share SQLite"),
        (
            {"redis_url": "redis://127.0.0.1:1", "database_url": "postgres://127.0.0.1:1/x"},
            "must share a secret",
        ),
        ({"database_url": "mysql://me:hunter2@127.0.0.1/x"}, "HEARTS_DATABASE_URL"),
        (
            {"database_url": f"postgres://me:hunter2@127.0.0.1:{free_port()}/x"},
            "Cannot open the database",
        ),
        ({"secret_key": "hunter2"}, "at least 32 bytes"),
        ({"timezone": "Mars/Olympus"}, "no time zone"),
        ({"rate_limits": "maybe"}, "HEARTS_RATE_LIMITS: write on or off"),
        ({"database_url": "postgres://me:hunter2@127.0.0.1:99999/x"}, "1 to 65535"),
        ({"database_url": "postgres://me:p@hunter2@127.0.0.1/x"}, "%40"),
        (
            {
                "database_url": f"postgres://127.0.0.1:{free_port()}/x?prepared_statement_cache_size=x"
            },
            "Cannot open the database",
        ),
        ({"page_dir": "/dev/null/page"}, "no index.html"),
        ({"data_dir": "/dev/null/data"}, "Cannot keep the secret"),
    ],
    ids=range(12),
)
def test_a_wrong_setting_gets_one_clear_line(tmp_path, settings, cause):
    run = forked_hearts("serve", "--port", 0, **{"data_dir": tmp_path} | settings)
    assert_one_line(run, cause)
    assert "hunter2" not in run.stderr


def test_settings_mean_what_an_operator_would_expect(monkeypatch):
    origins = "https://A.example:443/ http://b.example:80 http://c.example:443"
    monkeypatch.setenv("HEARTS_RATE_LIMIT", "off")
    monkeypatch.setenv("HEARTS_LOG_LEVEL", "INFO")
    settings = Settings(allowed_origins=origins, trusted_proxies="10.0.0.1,*")
    assert settings.allowed_origins == [
        "https://a.example",
        "http://b.example",
        "http://c.example:443",
    ]
    assert settings.trusted_proxies == ["*"]
    assert settings.unknown_variables() == ["HEARTS_RATE_LIMIT"]


def test_a_port_in_use_and_a_damaged_file_each_get_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = forked_hearts("serve", "--port", taken.getsockname()[1], data_dir=tmp_path)
    assert_one_line(run, "already in use")
    (tmp_path / "hearts.db").write_text("no database" * 100)
    assert_one_line(hearts("serve", "--port", 0, data_dir=tmp_path), "not a database")
    assert_one_line(
        hearts("restore", tmp_path / "hearts.db", data_dir=tmp_path / "new"), "not a backup"
    )


def test_the_generated_secret_and_the_database_are_private(server, postgres_server):
    secrets = [each.settings["data_dir"] / "secret.key" for each in (server, postgres_server)]
    assert secrets[0].read_text() != secrets[1].read_text()
    for path in (secrets[0], server.file):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


async def test_logs_are_json_lines_and_metrics_count_moves(server, member):
    answers = server.metric("hearts_answer_seconds_count")
    await busy_player(server, member)
    server.get("/api/v1/matches/%0Aforged%20line?token=hunter2")
    assert server.metric("hearts_answer_seconds_count") == answers + 1
    assert server.metric("hearts_commit_batch_rows_count") > 0
    assert server.metric('hearts_http_requests_total{route="create_match",status="201"}') > 0
    lines = [line for line in server.log.splitlines() if not line.startswith("Hearts is at")]
    assert all({"event", "level", "timestamp"} <= json.loads(line).keys() for line in lines)
    assert "forged" not in server.log
    assert "hunter2" not in server.log
