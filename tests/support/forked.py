"""The `hearts` command in a process of its own, forked from one that has done the imports.

Importing is nine tenths of a start, and the tests start some hundred and fifty times.
"""

import multiprocessing
import os
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "app.cli.copies",
        "app.cli.players",
        "app.main",
        "app.server.serving",
        "uvloop",
    ]
)


class Forked:
    """As much of `subprocess.Popen` as the tests use. `stdout` and `stderr` are paths.

    `program` is Python source to run in place of the command.
    """

    def __init__(self, arguments, env, cwd, stdout, stderr, program=None):
        self._process = _FORKS.Process(
            target=_run, args=(arguments, env, cwd, stdout, stderr, program), daemon=True
        )
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        self.terminate, self.sentinel = self._process.terminate, self._process.sentinel

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


def _run(arguments, env, cwd, stdout, stderr, program):
    from app.cli import main

    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with path.open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
    sys.argv = ["hearts", *arguments]
    if program:
        exec(program, {})
    else:
        main()
