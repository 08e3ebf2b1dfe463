"""The programs that stand between a node and the world, each on a free loopback port."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.services import (
    AS_USER,
    ROOT,
    Postgres,
    free_port,
    is_listening,
    program,
    wait_until,
)

PASSWORD = "p@ss:w/rd ?#%"


@contextmanager
def running(command, port, folder, **how):
    log = Path(folder, "output.log")
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, cwd=folder, **how)

    def is_up():
        assert process.poll() is None, log.read_text()
        return is_listening(port)

    try:
        wait_until(is_up, command[0])
        yield process
    finally:
        process.kill()
        process.wait()


class HostedPostgres(Postgres):
    """As a host runs it: `owner` needs TLS and SCRAM, and `holder` a client's certificate."""

    def start(self):
        folder = Path(self.folder)
        for name, subject in (("server", "localhost"), ("holder", "holder"), ("other", "other")):
            command = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
                -subj /CN={subject} -keyout {name}.key -out {name}.crt"
            how = {"cwd": folder, "check": True, "capture_output": True, **AS_USER}
            subprocess.run([program("openssl"), *command.split()], **how)
            (folder / f"{name}.key").chmod(0o600)
        (folder / "postgresql.auto.conf").write_text("ssl = on\nssl_ca_file = 'holder.crt'\n")
        (folder / "pg_hba.conf").write_text(
            "host all hearts 127.0.0.1/32 trust\n"
            "hostssl all holder 127.0.0.1/32 cert\n"
            "hostssl all owner 127.0.0.1/32 scram-sha-256\n"
            "local all owner scram-sha-256\n"
        )
        super().start()
        roles = f"CREATE USER owner SUPERUSER PASSWORD '{PASSWORD}'; CREATE USER holder"
        self._ask("psql", "-c", roles, "postgres").check_returncode()


@contextmanager
def pgbouncer(postgres, mode):
    """Gives its port. Its sessions take turns, so that no client keeps one by luck."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if AS_USER:
            shutil.chown(folder, "nobody")
        Path(folder, "users").write_text('"hearts" ""\n')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = users\npool_mode = {mode}\nserver_round_robin = 1\n"
        )
        with running([program("pgbouncer"), "pgbouncer.ini"], port, folder, **AS_USER):
            yield port


@contextmanager
def nginx(folder, node_port):
    """Gives its port. It appends to X-Forwarded-For, as most guides have it."""
    port, kinds = free_port(), ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"""
        daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port};
                location / {{
                    proxy_pass http://127.0.0.1:{node_port};
                    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
                }}
            }}
        }}
        """
    )
    with running(
        [program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"], port, folder
    ):
        yield port


@contextmanager
def caddy(folder, *node_ports):
    """Gives its URL. It runs the Caddyfile that is shipped, on loopback."""
    port = free_port()
    (folder / "Caddyfile").write_text(
        f"{{\nadmin off\ndefault_bind 127.0.0.1\n}}\nimport {ROOT}/deploy/Caddyfile\n"
    )
    nodes = " ".join(f"127.0.0.1:{each}" for each in node_ports)
    settings = {"SITE": f":{port}", "NODES": nodes, "HOME": str(folder)}
    with running([program("caddy"), "run"], port, folder, env=settings):
        yield f"http://127.0.0.1:{port}"
