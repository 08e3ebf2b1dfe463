"""Serves a request that offers another protocol than WebSocket as if it had offered none.

`curl --http2` and Java's client offer `h2c`. httptools skips the body of any such request.
"""

import socket
import sys

import httptools

from app.server.header_timeout import HeaderTimeoutProtocol

_ESTABLISHED = b"\x01"


class UpgradeProtocol(HeaderTimeoutProtocol):
    def _parse(self, data: bytes) -> int | None:
        """Returns how many bytes were taken, or None if the connection carries no more HTTP."""
        try:
            try:
                self.parser.feed_data(data)
            except httptools.HttpParserUpgrade as upgrade:
                if super()._should_upgrade():
                    self._open_socket()
                    return None
                if self._should_upgrade():
                    self._parse_again_without_offer()
                return int(upgrade.args[0])
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
            return None
        return len(data)

    def _open_socket(self) -> None:
        """In a storm, a phone may have given up while it waited to be accepted."""
        if sys.platform == "linux":
            peer = self.transport.get_extra_info("socket")
            if peer.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) != _ESTABLISHED:
                self.transport.close()
                return
        self.handle_websocket_upgrade()

    def _should_upgrade(self) -> bool:
        """While this holds, uvicorn leaves the request alone. CONNECT has no offer to take out."""
        return self.parser.get_method() != b"CONNECT"

    def _parse_again_without_offer(self) -> None:
        version = self.parser.get_http_version().encode()
        lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
        lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        # The old one reads nothing after a request that said `Connection: close`.
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        self.parser.feed_data(b"\r\n".join([*lines, b"", b""]))
