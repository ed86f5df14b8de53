"""The servers that a benchmark needs, started privately and stopped at its end."""
import getpass
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

HOME = Path(__file__).resolve().parent.parent
Json = dict[str, Any]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class Stage(ExitStack):
    """MariaDB with the databases `drover` and `other`, and Drover with a 256 MB heap."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="drover-bench-")))
        self.files = self.folder / "files"
        self.sql_port, self.http_port = free_port(), free_port()

    def __enter__(self) -> "Stage":
        try:
            self._start_mariadb()
            self._start_drover()
        except BaseException:
            self.close()
            raise
        return self

    def start(self, name: str, command: list[str], **options: Any) -> "subprocess.Popen[str]":
        log = self.enter_context((self.folder / f"{name}.log").open("w"))
        process = self.enter_context(subprocess.Popen(command, text=True, **{"stdout": log, "stderr": log, **options}))
        self.callback(process.terminate)
        return process

    def _await(self, name: str, process: "subprocess.Popen[str]", probe: Callable[[], object]) -> None:
        while process.poll() is None:
            try:
                probe()
                return
            except (OSError, subprocess.CalledProcessError):
                time.sleep(0.3)
        sys.exit((self.folder / f"{name}.log").read_text())

    def await_port(self, name: str, process: "subprocess.Popen[str]", port: int) -> None:
        self._await(name, process, lambda: socket.create_connection(("127.0.0.1", port)).close())

    def _start_mariadb(self) -> None:
        common = ["--no-defaults", f"--datadir={self.folder}/mariadb", f"--user={getpass.getuser()}"]
        subprocess.run(["mariadb-install-db", *common, "--auth-root-authentication-method=normal"],
                       check=True, capture_output=True)
        server = self.start("mariadb", [
            shutil.which("mariadbd") or "/usr/sbin/mariadbd", *common, f"--port={self.sql_port}",
            "--bind-address=127.0.0.1", f"--socket={self.folder}/socket", "--character-set-server=utf8mb4",
            "--innodb-buffer-pool-size=2G", "--innodb-log-file-size=1G"])
        self._await("mariadb", server, lambda: self.sql("CREATE DATABASE drover; CREATE DATABASE other"))

    def _start_drover(self) -> None:
        service = self.start("drover", [str(HOME / "drover"), "serve"], env=os.environ | {
            "JAVA_OPTS": "-Xmx256m " + os.environ.get("JAVA_OPTS", ""), "DROVER_DATA_DIR": str(self.folder),
            "DROVER_DB_URL": self.jdbc_url("drover"), "DROVER_DB_USER": "root",
            "QUARKUS_HTTP_PORT": str(self.http_port)})
        self._await("drover", service, lambda: self.call("GET", "/q/health/ready"))

    def start_postgresql(self) -> str:
        """Adds PostgreSQL, which trusts the user `postgres`, and gives its URL."""
        home = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="drover-bench-")))
        programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
        # It refuses to run as root.
        owner: Json = {"user": "postgres", "cwd": home} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(home, "postgres")
        subprocess.run([programs / "initdb", "-D", home, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C"],
                       check=True, capture_output=True, **owner)
        self.postgresql_port = free_port()
        server = self.start("postgresql", [str(programs / "postgres"), "-D", str(home), "-p", str(self.postgresql_port),
                                           "-h", "127.0.0.1", "-k", "", "-c", "shared_buffers=1GB", "-c", "max_wal_size=4GB"],
                            **owner)
        self._await("postgresql", server, lambda: self.psql("SELECT 1"))
        return f"jdbc:postgresql://127.0.0.1:{self.postgresql_port}/postgres"

    def psql(self, statement: str) -> str:
        client = ["psql", "-X", "-h127.0.0.1", f"-p{self.postgresql_port}", "-Upostgres", "-At", "-F\t"]
        return subprocess.run([*client, "-c", statement], check=True, capture_output=True, text=True).stdout.strip()

    def jdbc_url(self, database: str) -> str:
        return f"jdbc:mariadb://127.0.0.1:{self.sql_port}/{database}"

    def sql(self, statements: str) -> str:
        client = ["mariadb", "--no-defaults", "-h127.0.0.1", f"-P{self.sql_port}", "-uroot", "-N", "--local-infile",
                  "--default-character-set=utf8mb4"]
        return subprocess.run([*client, "-e", statements], check=True, capture_output=True, text=True).stdout.strip()

    def call(self, method: str, path: str, body: Json | None = None) -> Any:
        request = urllib.request.Request(f"http://127.0.0.1:{self.http_port}{path}", json.dumps(body or {}).encode(),
                                         {"Content-Type": "application/json"}, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.loads(reply.read() or "null")

    def define(self, kind: str, name: str, **keys: Any) -> str:
        self.call("PUT", f"/api/objects/{name}", {"kind": kind, "id": name, **keys})
        return name

    def run(self, steps: list[Json], **request: Any) -> tuple[float, Json]:
        """The seconds from the request to the finished run, and the run."""
        self.define("task", "task", steps=steps)
        result = self.finish("/api/tasks/task/runs", request)
        self.call("DELETE", "/api/objects/task")
        return result

    def finish(self, path: str, request: Json | None = None) -> tuple[float, Json]:
        start = time.monotonic()
        run = self.call("POST", path + "?wait=3600", request)
        if run["status"] not in ("succeeded", "partial"):
            sys.exit(f"The run did not succeed: {run}")
        return time.monotonic() - start, run


def pipeline(provider: Json, consumer: Json) -> list[Json]:
    return [{"id": "read", "type": "provider", **provider},
            {"id": "load", "type": "consumer", "from": "read", **consumer}]


def require(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"{what}: expected {expected}, and got {found}")
