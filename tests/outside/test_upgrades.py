"""Clients that offer HTTP/2 over plain HTTP are served, body and all."""

import json
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.people import PASSWORD, new_name
from tests.support.services import program


def form():
    return json.dumps({"username": new_name(), "password": PASSWORD})


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "header", ["Accept: */*", "Transfer-Encoding: chunked", "Expect: 100-continue"]
)
def test_curl_registers_twice_over_one_connection(server, header):
    request = [
        *("--http2", "--noproxy", "*", "-s", "-o", "/dev/null", "-H", header),
        *("-H", "Content-Type: application/json", "-d", form()),
        *("-w", "%{http_code} %{http_version} %{num_connects}\n"),
        f"{server.url}/api/v1/auth/register",
    ]
    assert output(program("curl"), *request, "--next", *request) == "201 1.1 1\n409 1.1 0\n"


@pytest.mark.slow
def test_javas_default_client_registers(server):
    source, url, body = Path(__file__).with_name("Register.java"), server.url, form()
    java = (program("java"), "-XX:TieredStopAtLevel=1", source)
    assert output(*java, f"{url}/api/v1/auth/register", body, body).split() == ["201", "409"]


@pytest.mark.parametrize(
    ("first_line", "connection", "status"),
    [
        ("POST /api/v1/auth/register HTTP/1.1", "Upgrade, close", b"201"),
        ("POST /api/v1/auth/register HTTP/1.0", "Upgrade", b"201"),
        ("CONNECT /api/v1/auth/register HTTP/1.1", "Upgrade, close", b"405"),
    ],
)
def test_an_offer_on_a_last_request_is_answered(server, first_line, connection, status):
    body = form()
    headers = f"Host: x\r\nConnection: {connection}\r\nUpgrade: h2c\r\nContent-Length: {len(body)}"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
        request = f"{first_line}\r\n{headers}\r\nContent-Type: application/json\r\n\r\n{body}"
        client.sendall(request.encode())
        assert client.makefile("rb").read()[9:12] == status
