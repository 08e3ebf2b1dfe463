"""Calls and tables trust the same authorities."""

import ssl
import subprocess

import certifi
import pytest

from hearts_client import Client, ClosedError, HeartsError, NetworkError
from tests.client.relay import Relay
from tests.support.people import make_a_move


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("tls") / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = ["-out", file, "-keyout", file.with_suffix(".key")]
    command = [*request.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files]
    subprocess.run(command, check=True, capture_output=True)
    return file


@pytest.fixture
async def https(server, certificate, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    async with Relay(server, context) as relay:
        yield relay


@pytest.mark.parametrize("way", ["file", "context", "variable", "certifi"])
async def test_an_authority_that_calls_trust_is_trusted_by_tables(
    https, certificate, monkeypatch, way
):
    verify = {"file": certificate, "context": ssl.create_default_context(cafile=certificate)}
    if way == "variable":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    if way == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: str(certificate))
        # Empty, it is ignored, and keeps this context from being shared with other tests.
        monkeypatch.setenv("SSL_CERT_FILE", "")
    async with Client(https.url, verify=verify.get(way, True)) as client:
        await client.guest()
        async with client.table((await client.create_match("easy")).id) as table:
            assert (await make_a_move(table)).view.phase == "playing"


async def test_an_unknown_authority_is_refused_by_both_with_no_second_try(https, pauses):
    async with Client(https.url) as client:
        with pytest.raises(NetworkError, match="bad_certificate"):
            await client.guest()
        with pytest.raises(ClosedError, match="CERTIFICATE_VERIFY_FAILED"):
            await client.table("any").__aenter__()
    assert (pauses, https.sent) == ([], b"")


def test_a_missing_file_of_authorities_is_named(tmp_path):
    with pytest.raises(HeartsError, match=r"bad_certificate.*absent\.pem"):
        Client(verify=tmp_path / "absent.pem")
