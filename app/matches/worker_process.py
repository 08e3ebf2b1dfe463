"""A child process that calls the functions it is sent, one at a time, until its parent has gone.

`ProcessPoolExecutor` cannot kill a frozen child, and waits for it at exit. It also runs the main
script again in each child that it spawns, which the script that embeds this server may not expect.
"""

import asyncio
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, NamedTuple, NoReturn

from threadpoolctl import threadpool_limits

NICENESS = 3
"""On a core that both want, the tables get two thirds of the time and the child one third."""


class ProcessLostError(Exception):
    """The process ended before it answered."""


class _Fork(NamedTuple):
    """As much of `subprocess.Popen` as is needed here."""

    pid: int

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)


class WorkerProcess:
    def __init__(
        self, child: _Fork | subprocess.Popen[bytes], jobs: IO[bytes], answers: IO[bytes]
    ) -> None:
        self.pid, self._child, self._jobs, self._answers = child.pid, child, jobs, answers
        self._thread = ThreadPoolExecutor(1, "worker")
        self._ending: Future[None] | None = None

    async def call(self, work: Callable[..., Any], *arguments: object) -> Any:
        if self._ending:
            raise ProcessLostError
        job = pickle.dumps((work, arguments))
        result, error = await asyncio.wrap_future(self._thread.submit(self._exchange, job))
        if error:
            raise error
        return result

    def kill(self) -> Future[None]:
        """Each call that is waiting raises `ProcessLostError`. Done once the process has gone."""
        if not self._ending:
            self._child.kill()
            self._ending = self._thread.submit(self._clear_up)
            self._thread.shutdown(wait=False)
        return self._ending

    def _exchange(self, job: bytes) -> Any:
        try:
            self._jobs.write(job)
            self._jobs.flush()
            return pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ProcessLostError from None

    def _clear_up(self) -> None:
        self._child.wait()
        self._answers.close()
        with suppress(OSError):
            self._jobs.close()


def spawn() -> WorkerProcess:
    """Safe at any moment and on any system, but the child must import everything again."""
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    assert child.stdin
    assert child.stdout
    return WorkerProcess(child, child.stdin, child.stdout)


def fork_if_safe() -> WorkerProcess | None:
    """Nearly free, as the child shares the imports. Call it before opening a socket or a file."""
    # Windows cannot fork, and the system libraries of macOS crash in a forked child.
    if sys.platform != "linux" or threading.active_count() > 1:
        return None
    # A collection in either process would write to every shared page, and so copy it.
    gc.freeze()
    (jobs_out, jobs_in), (answers_out, answers_in) = os.pipe(), os.pipe()
    if not (pid := os.fork()):
        os.close(jobs_in)
        os.close(answers_out)
        _serve(os.fdopen(jobs_out, "rb"), os.fdopen(answers_in, "wb"))
    os.close(jobs_out)
    os.close(answers_in)
    return WorkerProcess(_Fork(pid), os.fdopen(jobs_in, "wb"), os.fdopen(answers_out, "rb"))


def _serve(jobs: IO[bytes], answers: IO[bytes]) -> NoReturn:
    try:
        # Ctrl-C reaches both processes, and the parent still has requests to finish.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if sys.platform != "win32":
            os.nice(NICENESS)
        while True:
            work, arguments = pickle.load(jobs)
            answers.write(pickle.dumps(_outcome(work, arguments)))
            answers.flush()
    except (EOFError, BrokenPipeError):
        pass
    except Exception:
        traceback.print_exc()
    finally:
        # A forked child must not return into its parent's code.
        os._exit(0)


def _outcome(work: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, object]:
    try:
        return work(*arguments), None
    except Exception as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return None, error


if __name__ == "__main__":
    import numpy  # noqa: F401 - its threads can be limited only once it is loaded

    threadpool_limits(1)
    _serve(sys.stdin.buffer, sys.stdout.buffer)
