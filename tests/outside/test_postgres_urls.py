"""URLs in the shapes that hosts hand out, against a PostgreSQL that demands TLS and SCRAM."""

from urllib.parse import quote

import pytest
from sqlalchemy import text

from app.base.errors import SetupError
from app.settings import parse_database_url
from app.storage.migrate import migrate
from app.storage.postgres import postgres_engine
from tests.outside.programs import PASSWORD, HostedPostgres
from tests.support.servers import Server
from tests.support.services import free_port

pytestmark = pytest.mark.slow

HOSTED = "postgresql://owner:{password}@localhost:{port}/postgres"
IS_TLS = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def hosted():
    service = HostedPostgres()
    yield service
    service.close()


@pytest.fixture
def filled(hosted):
    return lambda url: url.format(
        password=quote(PASSWORD, safe=""),
        port=hosted.port,
        closed=free_port(),
        folder=hosted.folder,
        quoted_folder=quote(hosted.folder, safe=""),
    )


async def ask(url, question):
    engine = postgres_engine(parse_database_url(url))
    try:
        async with engine.connect() as connection:
            return await connection.scalar(text(question))
    finally:
        await engine.dispose()


@pytest.mark.parametrize(
    "url",
    [
        HOSTED,
        HOSTED.replace("postgresql", "postgres"),
        HOSTED + "?sslmode=require&channel_binding=require",
        HOSTED + "?sslmode=require&pgbouncer=true&connect_timeout=15&supa=base-pooler.x",
        HOSTED + "?sslmode=verify-full&sslrootcert={folder}/server.crt",
        HOSTED + "?sslmode=verify-ca&sslrootcert={folder}/server.crt&gssencmode=disable",
        HOSTED + "?keepalives=1&keepalives_idle=30&tcp_user_timeout=9000&sslsni=1",
        HOSTED + "?ssl=true&schema=public&connection_limit=1",
        "postgres://owner:{password}@127.0.0.1:{closed},localhost:{port}/postgres"
        "?target_session_attrs=read-write",
        "postgresql://owner:{password}@nowhere.invalid:{port}/postgres?hostaddr=127.0.0.1",
        "postgresql://holder@localhost:{port}/postgres"
        "?sslcert={folder}/holder.crt&sslkey={folder}/holder.key",
        # What version 1.0.0 took.
        HOSTED.replace("postgresql", "postgresql+asyncpg") + "?ssl=require&command_timeout=60",
        HOSTED + "?prepared_statement_cache_size=0&timeout=5",
        "postgresql://?host=localhost&port={port}&user=owner&password={password}&database=postgres",
        "postgresql://owner:{password}@/postgres?host=127.0.0.1:{closed}&host=127.0.0.1:{port}",
    ],
)
async def test_a_hosts_url_connects_over_tls(url, filled):
    assert await ask(filled(url), IS_TLS) is True


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://owner:{password}@/postgres?host={folder}&port={port}",
        "postgresql://owner:{password}@{quoted_folder}:{port}/postgres",
        HOSTED + "?host={folder}",
    ],
)
async def test_a_url_may_name_a_unix_socket(url, filled):
    assert await ask(filled(url), "SELECT inet_client_addr() IS NULL") is True


@pytest.mark.parametrize(
    ("query", "setting", "value"),
    [
        ("application_name=hearts%20one", "application_name", "hearts one"),
        ("fallback_application_name=b", "application_name", "b"),
        ("application_name=a&fallback_application_name=b", "application_name", "a"),
        ("options=-c%20search_path%3Dgames%20-c%20jit%3Doff", "search_path", "games"),
        ("schema=games", "search_path", "games"),
        ("client_encoding=latin1", "client_encoding", "UTF8"),
    ],
)
async def test_a_setting_in_the_url_reaches_the_session(query, setting, value, filled):
    assert await ask(filled(f"{HOSTED}?{query}"), f"SHOW {setting}") == value


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslmode=verify-full"])
async def test_the_systems_authorities_can_vouch_for_the_server(query, filled, monkeypatch):
    url = filled(f"{HOSTED}?{query}")
    monkeypatch.setenv("SSL_CERT_FILE", filled("{folder}/server.crt"))
    assert await ask(url, IS_TLS) is True
    with pytest.raises(SetupError, match="certificate verify failed"):
        await migrate(parse_database_url(url.replace("localhost", "127.0.0.1")))
    monkeypatch.setenv("SSL_CERT_FILE", filled("{folder}/other.crt"))
    with pytest.raises(SetupError, match="certificate verify failed"):
        await migrate(parse_database_url(url))


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("sslmode=verify-full&sslrootcert={folder}/other.crt", "certificate verify failed"),
        ("sslmode=verify-full&sslrootcert={folder}/absent.crt", "sslrootcert"),
        ("sslmode=require&sslrootcert={folder}/pg_hba.conf", "sslrootcert"),
        ("sslcert={folder}/holder.crt&sslkey={folder}/absent.key", "sslkey"),
        ("sslcert={folder}/holder.crt&sslkey={folder}/other.key", "sslcert"),
        ("sslmode=always", "sslmode"),
        ("sslmode=disable", "no encryption"),
        ("connect_timeout=soon", "connect_timeout"),
        ("pgbouncer=perhaps", "pgbouncer"),
        ("target_session_attrs=best", "target_session_attrs"),
        ("target_session_attrs=standby", "standby"),
        ("gssencmode=require", "gssencmode"),
        ("require_auth=scram-sha-256", "require_auth"),
        ("colour=red", "colour"),
        ("options=-c%20colour%3Dred", "colour"),
        ("password=wrong", "password authentication failed"),
    ],
)
async def test_a_url_that_cannot_work_gets_one_line_with_the_cause(query, named, filled):
    with pytest.raises(SetupError, match=named) as refusal:
        await migrate(parse_database_url(filled(f"{HOSTED}?{query}")))
    assert "\n" not in str(refusal.value)
    assert "w/rd" not in str(refusal.value)


async def test_a_server_says_that_it_does_without_channel_binding(filled, tmp_path, guest):
    url = filled(HOSTED + "?sslmode=require&channel_binding=require")
    with Server(tmp_path, database_url=url) as server:
        await (await guest(server)).create_match("easy")
        assert server.log.count("channel_binding_ignored") == 1
