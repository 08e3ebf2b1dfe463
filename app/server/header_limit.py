"""Bounds the headers that a connection can make the server hold, which uvicorn does not.

The parser does not say where in a packet a request began. But headers and trailers end at a blank
line, so whatever is unfinished is the bytes since the last one, less those of a body.
"""

import asyncio
from collections.abc import Sized

from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.httptools_impl import STATUS_LINE

from app.server.upgrades import UpgradeProtocol
from app.web.limits import HEADER_BYTES
from app.web.problems import Fault, ProblemError

_BLANK_LINE = b"\r\n\r\n"
_OVERLAP = len(_BLANK_LINE) - 1


class _PipelineFlow(FlowControl):
    """uvicorn would read on at each answer, however many requests were already waiting."""

    def __init__(self, transport: asyncio.Transport, waiting: Sized) -> None:
        super().__init__(transport)
        self._waiting = waiting

    def resume_reading(self) -> None:
        if self.read_paused and not self._waiting:
            super().resume_reading()


class HeaderLimitProtocol(UpgradeProtocol):
    _unfinished = 0
    _body_bytes = 0
    _last_parsed = b""
    """For a blank line that is split between two packets."""
    _unparsed = b""
    """What came behind pipelined requests that are still waiting."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = _PipelineFlow(transport, self.pipeline)

    def data_received(self, data: bytes) -> None:
        if self._unfinished >= HEADER_BYTES:
            return
        self._unset_keepalive_if_required()
        start, data = len(self._last_parsed), self._last_parsed + self._unparsed + data
        while start < len(data) and not self.pipeline:
            end = start + HEADER_BYTES - self._unfinished
            blank = data.rfind(_BLANK_LINE, max(start - _OVERLAP, 0), end)
            self._body_bytes = 0
            taken = self._parse(data[start : end if blank < 0 else blank + len(_BLANK_LINE)])
            if taken is None:
                self._unparsed = b""
                return
            start += taken
            if blank >= 0:
                self._unfinished = 0
            elif self._body_bytes:
                self._unfinished = taken - self._body_bytes
            else:
                self._unfinished += taken
            if self._unfinished >= HEADER_BYTES:
                self._unparsed = b""
                self._refuse()
                return
        self._last_parsed, self._unparsed = data[max(start - _OVERLAP, 0) : start], data[start:]

    def on_headers_complete(self) -> None:
        # A copy, since uvicorn adds trailers to its list, where they could pass for headers.
        self.scope["headers"] = self.headers.copy()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._body_bytes += len(body)
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.transport.is_closing() or self.pipeline:
            return
        if self._unfinished >= HEADER_BYTES:
            self._refuse()
        elif self._unparsed:
            self.data_received(b"")
            if not self.pipeline:
                self.flow.resume_reading()

    def _refuse(self) -> None:
        if (cycle := self.cycle) and not cycle.response_complete:
            if cycle.response_started or not cycle.more_body:
                return  # Its answer goes first, and then this is called again.
            # The trailers are too long, and the application is still waiting for them.
            cycle.disconnected = cycle.response_complete = True
            cycle.waiting_for_100_continue = False
            cycle.message_event.set()
        response = ProblemError(Fault.HEADERS_TOO_LARGE).response()
        headers = [*self.server_state.default_headers, *response.raw_headers]
        lines = [b"%b: %b\r\n" % header for header in (*headers, (b"connection", b"close"))]
        self.transport.writelines(
            [STATUS_LINE[response.status_code], *lines, b"\r\n", response.body]
        )
        # Closing with bytes unread would reset the connection, and the client lose the answer.
        self.transport.write_eof()
        self.flow.resume_reading()
        self._deadline.cancel()
        self._await_headers()
