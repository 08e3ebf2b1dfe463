"""For the page's tests: prints the settings that nodes share, and runs until its input closes."""

import json
import secrets
import sys
from contextlib import ExitStack

from tests.support.services import Postgres, Redis

if __name__ == "__main__":
    with ExitStack() as stack:
        postgres = Postgres()
        stack.callback(postgres.close)
        redis = Redis()
        stack.callback(redis.stop)
        settings = {
            "HEARTS_DATABASE_URL": postgres.new_database(),
            "HEARTS_REDIS_URL": redis.url,
            "HEARTS_SECRET_KEY": secrets.token_hex(32),
        }
        print(json.dumps(settings), flush=True)
        sys.stdin.read()
