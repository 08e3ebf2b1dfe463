import gc
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from app.settings import parse_database_url
from app.storage.database import Database
from app.storage.migrate import migrate
from hearts_client import Client
from tests.support.people import PASSWORD, new_name
from tests.support.portal import PORTAL_SECRET
from tests.support.servers import Server
from tests.support.services import Postgres, Redis
from tests.support.venues import Venue

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
threadpool_limits(1)
# At the usual 700, the collector takes an eighth of the time of the tests that play many matches.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """So that `make check` needs no PostgreSQL."""
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        names = [*item.fixturenames, *(each for each in parameters if isinstance(each, str))]
        if any(name.startswith("postgres") for name in names):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def postgres():
    service = Postgres()
    yield service
    service.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """On SQLite, with the limits off. Tests share it, each with players of its own."""
    chosen = {"quick_wait_seconds": 2, "log_level": "debug", "portal_secret": PORTAL_SECRET}
    with Server(tmp_path_factory.mktemp("server"), **chosen) as made:
        yield made


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    chosen = {"database_url": postgres.new_database(), "portal_secret": PORTAL_SECRET}
    with Server(tmp_path_factory.mktemp("server"), **chosen) as made:
        yield made


@pytest.fixture(params=["server", "postgres_server"])
def either_server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/hearts.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def database(new_database_url):
    """A migrated one, with no server."""
    url = parse_database_url(new_database_url)
    await migrate(url)
    opened = Database(url, patience=60)
    yield opened
    await opened.close()


@pytest.fixture
async def visitor():
    """Makes clients that have not signed in."""
    async with AsyncExitStack() as stack:

        def make(server, tokens=None):
            client = Client(server.url, tokens)
            stack.push_async_callback(client.close)
            return client

        yield make


@pytest.fixture
def guest(visitor):
    async def make(server):
        client = visitor(server)
        await client.guest()
        return client

    return make


@pytest.fixture
def member(visitor):
    async def make(server, name=None):
        client = visitor(server)
        await client.register(name or new_name(), PASSWORD)
        return client

    return make


@pytest.fixture(scope="session")
def postgres_nodes(tmp_path_factory, postgres):
    """Two that tests share, and so never stop."""
    redis = Redis()
    shared = {
        "database_url": postgres.new_database(),
        "redis_url": redis.url,
        "secret_key": "one secret that both of the nodes have",
        "quick_wait_seconds": 2,
    }
    one, two = (Server(tmp_path_factory.mktemp("node"), **shared) for _ in range(2))
    try:
        with one, two:
            yield [one, two]
    finally:
        redis.stop()


@pytest.fixture(params=["server", "postgres_nodes"])
def venue(request, guest, member):
    found = request.getfixturevalue(request.param)
    return Venue(found if isinstance(found, list) else [found], guest, member)
