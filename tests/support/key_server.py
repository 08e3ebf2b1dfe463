"""An OpenID provider's list of keys, on loopback, which can be made to misbehave."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from tests.support.portal import portal_token

ISSUER = "https://id.example"


class SigningKey:
    def __init__(self, kid, algorithm="ES256", bits=2048):
        self.kid, self.algorithm = kid, algorithm
        is_rsa = algorithm == "RS256"
        self.private = (
            rsa.generate_private_key(65537, bits)
            if is_rsa
            else ec.generate_private_key(ec.SECP256R1())
        )

    def listed(self, is_private=False, **fields):
        key = self.private if is_private else self.private.public_key()
        jwk = jwt.get_algorithm_by_name(self.algorithm).to_jwk(key, as_dict=True)
        return jwk | ({"kid": self.kid} if self.kid else {}) | fields

    def token(self, **claims):
        return portal_token(
            self.private, self.algorithm, **{"kid": self.kid, "iss": ISSUER} | claims
        )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        status, body = self.server.answer
        with suppress(ConnectionError):
            if status:
                self.send_response(status)
                self.end_headers()
            # It drips, so that no time-out on a single read would end the wait.
            while not self.server.is_quick.wait(0.02):
                self.wfile.write(b" ")
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class MockKeyServer(ThreadingHTTPServer):
    """`answer` is a status and a body. With no status, the body is all that it sends."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/keys"
        self.fetches, self.is_quick = 0, threading.Event()
        self.is_quick.set()
        self.publish()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def publish(self, *keys):
        self.answer = 200, json.dumps({"keys": keys}).encode()

    def __exit__(self, *_):
        self.go_down()

    def go_down(self):
        self.is_quick.set()
        self.shutdown()
        self.server_close()
