"""`hearts serve`."""

import asyncio
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Migrate the database, then serve the page, REST and WebSockets."""
    from app.settings import Settings

    # First, so that a wrong setting is told at once.
    settings = Settings.from_environment()

    from app import __version__
    from app.accounts.word_file import word_file
    from app.base.logs import configure_logs, log
    from app.cli.installation import upgrade
    from app.main import create_app
    from app.matches.worker_process import fork_if_safe
    from app.server import serving
    from app.storage.migrate import describe
    from app.storage.postgres_url import lacks_channel_binding

    configure_logs(settings.log_level)
    word_file(settings.blocked_words_file).read()
    # After the imports, which it shares, and before any socket or thread, which it must not.
    forked = fork_if_safe()
    with serving.listen(host, port) as listener:
        settings.signing_secret()
        asyncio.run(upgrade(settings))
        app = create_app(settings, forked=forked)
        shown_host = f"[{host}]" if ":" in host else host
        url = f"http://{shown_host}:{listener.getsockname()[1]}"
        url += settings.base_path and f"{settings.base_path}/"
        if unknown := Settings.unknown_variables():
            log.warning("unknown_settings", variables=unknown)
        if lacks_channel_binding(settings.database):
            log.warning("channel_binding_ignored", advice="use sslmode=verify-full in its place")
        log.info("serving", url=url, version=__version__, database=describe(settings.database))
        print(f"Hearts is at {url}", flush=True)
        serving.run(app, listener, settings.trusted_proxies)
