"""One line of JSON for each event, from this program and its libraries alike."""

import logging
import sys
from contextlib import suppress

import structlog

log: structlog.stdlib.BoundLogger = structlog.get_logger("hearts")


class _StandardError:
    def write(self, line: str) -> None:
        # A full disk must cost a line of the log, and not a player's move.
        with suppress(OSError):
            print(line, file=sys.stderr, flush=True)

    debug = info = warning = error = exception = critical = write


def configure_logs(level: str) -> None:
    stamped: list[structlog.typing.Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    render = structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*stamped, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _StandardError(),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.addFilter(_is_worth_telling)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=stamped)
    )
    # Below a warning, libraries log URLs, frames and rows, which hold tokens and cards.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)


def _is_worth_telling(record: logging.LogRecord) -> bool:
    """A frame that is not UTF-8 is the client's fault, and is answered with a close code."""
    return not (record.exc_info and isinstance(record.exc_info[1], UnicodeDecodeError))
