"""A phone that connects, times out and retries as the page of version 1.0.0 does.

That page outlives a deployment by weeks, so this must not follow later changes to it.
"""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec

from benchmarks.prepared import Person
from benchmarks.wire import BROKEN, HOST, Socket, call

ANSWER_SECONDS, QUIET_SECONDS, REQUEST_SECONDS = 6, 15, 12
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.25, 5
NO_HELLO, NO_SEAT, REPLACED = 4401, 4404, 4409
MOVE_ID = 1
"""One move is out at a time, so one id will do, and the floor's fixed state can repeat it."""


class _View(msgspec.Struct, gc=False):
    hand_no: int
    phase: str
    legal: list[str]


class _Frame(msgspec.Struct, gc=False):
    type: str
    id: int | None = None
    seq: int = 0
    view: _View | None = None
    code: str = ""


_read_frame, _encode = msgspec.json.Decoder(_Frame).decode, msgspec.json.encode


@dataclass
class Network:
    """Where some phones' calls go, and what has become of them."""

    port: int | None
    """None while no node listens. A call is then refused without troubling the kernel."""
    tempo: float
    seated: int = 0
    attempts: int = 0
    dropped: int = 0
    """The times that a seated phone lost its socket, or gave it up as silent."""
    errors: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        errors = [f"{count:,} {error}" for error, count in self.errors.items()]
        return ", ".join([f"{self.dropped:,} dropped", *(errors or ["no error"])])


class Phone:
    def __init__(
        self, network: Network, match_id: str, person: Person, on_news: Callable[[bool], None]
    ) -> None:
        """`on_news` follows each state and error, and is told whether that answers a move."""
        self._network, self._match_id, self._person = network, match_id, person
        self._on_news, self._loop = on_news, asyncio.get_running_loop()
        self._socket: Socket | None = None
        self._opening: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._pending: bytes | None = None
        self._failures = 0
        self.is_seated, self.seq, self.view = False, 0, _View(0, "", [])
        self.seatings = 0

    def connect(self, renews_token: bool = False) -> None:
        self._network.attempts += 1
        if self._network.port is None:
            self._lose(BROKEN)
        else:
            self._opening = self._loop.create_task(self._open(self._network.port, renews_token))

    def move(self) -> None:
        """Plays the last legal card."""
        view = self.view
        move = (
            {"type": "pass", "cards": view.legal[:3]}
            if view.phase == "passing"
            else {"type": "play", "card": view.legal[-1], "at_seq": self.seq}
        )
        self._pending = _encode({"id": MOVE_ID, "hand_no": view.hand_no, **move})
        self._ask(self._pending)

    def close(self) -> None:
        self._network.seated -= self.is_seated
        self.is_seated = False
        for each in (self._timer, self._opening):
            if each:
                each.cancel()
        if self._socket:
            self._socket.close()
        self._socket = self._opening = None

    async def _open(self, port: int, renews_token: bool) -> None:
        try:
            if renews_token:
                await self._renew_token(port)
            hello = _encode({"type": "hello", "token": self._person.token})
            self._socket = socket = Socket(port, self._match_id, hello, self._receive, self._lose)
            self._await_answer()
            await self._loop.create_connection(lambda: socket, HOST, port)
        except (OSError, EOFError):
            self._lose(BROKEN)

    async def _renew_token(self, port: int) -> None:
        body = {"refresh_token": self._person.refresh_token}
        async with asyncio.timeout(REQUEST_SECONDS):
            answer = await call(port, "POST /api/v1/auth/refresh", body=body)
        if answer.status != 200:
            raise ConnectionError
        self._person = self._person._replace(token=answer.json()["access_token"])

    def _receive(self, text: bytes) -> None:
        frame = _read_frame(text)
        is_answer = self.is_seated and self._pending is not None and frame.id == MOVE_ID
        if frame.type == "error":
            self._network.errors[frame.code] += 1
            if is_answer and frame.code == "storage_unavailable":
                self._lose(BROKEN)
                return
        if is_answer:
            self._pending = None
        if not self._pending:
            self._after(QUIET_SECONDS, self._ping)
        if frame.view:
            self._take_state(frame.seq, frame.view)
        self._on_news(is_answer)

    def _take_state(self, seq: int, view: _View) -> None:
        if seq < self.seq:
            self._network.errors["lost a move"] += 1
        self.seq, self.view = seq, view
        if not self.is_seated:
            self.is_seated = True
            self.seatings += 1
            self._network.seated += 1
            if self._pending:
                self._ask(self._pending)
        if not self._pending:
            self._failures = 0

    def _ping(self) -> None:
        self._ask(b'{"type":"ping"}')

    def _ask(self, frame: bytes) -> None:
        if self.is_seated and self._socket:
            self._socket.send(frame)
            self._await_answer()

    def _await_answer(self) -> None:
        self._after(ANSWER_SECONDS * min(4, 1 + self._failures), self._lose)

    def _lose(self, code: int = BROKEN) -> None:
        self._network.dropped += self.is_seated
        self.close()
        if code in (NO_SEAT, REPLACED):
            self._network.errors[f"closed for good with {code}"] += 1
            return
        longest = min(LONGEST_PAUSE_SECONDS, FIRST_PAUSE_SECONDS * 2 ** min(self._failures, 8))
        self._failures += 1
        pause = longest * random.uniform(0.5, 1) * self._network.tempo
        self._after(pause, lambda: self.connect(code == NO_HELLO))

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, action)
