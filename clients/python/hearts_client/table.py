"""A seat at a table. A move is made for the turn that the caller was shown, or not at all."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from itertools import count
from ssl import SSLContext
from typing import Self

from hearts_client.backoff import AFTER_REFUSAL, Backoff
from hearts_client.errors import ClosedError, RefusedError
from hearts_client.link import LOST, Frame, Greeter, Link, Refusal
from hearts_client.models import State, View

_HAND_SIZE = 13
_LONGEST_DELAY = 15


@dataclass
class _Sent:
    opening: int
    """Which of the link's sockets took it."""
    answer: State | Refusal | None = None


class Table:
    def __init__(
        self,
        address: str,
        token: Callable[[bool], Awaitable[str]],
        patience: float,
        greeter: Greeter | None = None,
        tls: SSLContext | None = None,
    ) -> None:
        self._link = Link(address, token, patience, greeter or Greeter(), tls)
        self._patience, self._ids = patience, count(1)
        self._unanswered: dict[int, _Sent] = {}
        self._state = self._shown = self._link.newest
        self._offered: State | None = None
        """What `next_decision` gave, until a move is tried."""

    async def __aenter__(self) -> Self:
        self._link.start()
        try:
            await self.next_state()
        except BaseException:
            await self._link.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._link.close()

    @property
    def state(self) -> State:
        """The latest that has been read. It changes only while a call on the table is awaited."""
        self._shown = self._state
        return self._state

    @property
    def view(self) -> View:
        return _view_of(self.state)

    async def next_decision(self) -> View | None:
        """Wait until this seat has a move to make. None means that the match is over."""
        await self._until(self._has_decision_or_end)
        self._offered = self.state
        return self.view if self.view.legal else None

    async def next_state(self) -> State:
        before = self._state
        await self._until(lambda: self._state is not before)
        return self.state

    async def pass_cards(self, cards: Iterable[str]) -> State:
        texts = cards.split() if isinstance(cards, str) else [*map(str, cards)]
        view = _view_of(await self._answered_state())
        self._shown = await self._make({"type": "pass", "hand_no": view.hand_no, "cards": texts})
        return self._shown

    async def play(self, card: str) -> State:
        """Raises `RefusedError` if the turn that the caller was shown has gone."""
        shown = await self._answered_state()
        view = _view_of(shown)
        move = {"type": "play", "hand_no": view.hand_no, "card": str(card)}
        try:
            after = await self._make(move | {"at_seq": shown.seq})
        except RefusedError as refusal:
            # A caller who has not read the news means the seat's next turn, and no later one.
            now = self._state
            if refusal.code != "not_your_turn" or view.legal or not _is_next_turn(view, now.view):
                raise
            after = await self._make(move | {"at_seq": now.seq})
        _check_trick(str(card), view, _view_of(after))
        self._shown = after
        return after

    async def ready(self, in_seconds: float = 0) -> None:
        """At a shared table, start this seat's clock again, now or in up to 15 seconds."""
        if not 0 <= in_seconds <= _LONGEST_DELAY:
            raise ValueError(f"in_seconds must be from 0 to {_LONGEST_DELAY}, not {in_seconds}")
        # An older server's refusal has this id, and so is not taken for a move's.
        await self._link.send({"type": "ready", "in_seconds": in_seconds, "id": next(self._ids)})

    async def _answered_state(self) -> State:
        """What a move answers. News read since `next_decision` does not make it a later move."""
        self._shown, self._offered = self._offered or self._shown, None
        if not self._link.openings:
            await self._link.wait()
        return self._shown

    def _has_decision_or_end(self) -> bool:
        view, newest = self._state.view, self._link.newest.view
        if not view or not newest or not view.legal:
            return view is not None and view.phase == "over"
        is_current = self._link.is_up and _turn(view) == _turn(newest)
        # A move whose caller was cancelled may be about to use this turn.
        return is_current and not self._awaited_ids()

    async def _make(self, move: dict[str, object]) -> State:
        """The server takes a move that is sent again as the same move."""
        backoff, deadline = Backoff(), None
        while not isinstance(answer := await self._ask(move), State):
            now = time.monotonic()
            is_late = deadline is not None and now >= deadline
            deadline = deadline or now + self._patience
            if answer and (is_late or answer.code != "storage_unavailable"):
                raise RefusedError(answer.code, answer.message)
            if is_late:
                raise ClosedError(LOST, "The connection is lost each time that the move is sent.")
            if answer:
                await asyncio.sleep(min(backoff.next_pause(AFTER_REFUSAL), deadline - now))
        return answer

    async def _ask(self, move: dict[str, object]) -> State | Refusal | None:
        """None if the socket was lost first, and another has been opened."""
        link, move_id = self._link, next(self._ids)
        await self._until(lambda: link.is_up)
        sent = self._unanswered[move_id] = _Sent(link.openings)
        await link.send(move | {"id": move_id})
        await self._until(lambda: sent.answer is not None or link.openings != sent.opening)
        return sent.answer

    async def _until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            if self._link.frames:
                self._take(self._link.frames.popleft())
            else:
                await self._link.wait()

    def _take(self, frame: Frame) -> None:
        move_id, content = frame
        if isinstance(content, State):
            self._state = content
        elif move_id is None:
            # The server could not even read the id, and it answers in order.
            move_id = min(self._awaited_ids(), default=None)
        if isinstance(move_id, int) and (sent := self._unanswered.pop(move_id, None)):
            sent.answer = content

    def _awaited_ids(self) -> list[int]:
        opening = self._link.openings
        return [each for each, sent in self._unanswered.items() if sent.opening == opening]


def _view_of(state: State) -> View:
    if state.view is None:
        raise RefusedError("wrong_hand", "The match has not started.")
    return state.view


def _turn(view: View) -> tuple[int, str, int]:
    """It differs for each of a seat's decisions. `seq` will not do, as others' passes change it."""
    return view.hand_no, view.phase, len(view.hand)


def _cards_played(view: View) -> int:
    return 0 if view.phase == "passing" else _HAND_SIZE - len(view.hand)


def _is_next_turn(shown: View, now: View | None) -> bool:
    if not now or not now.legal:
        return False
    return (now.hand_no, _cards_played(now)) == (shown.hand_no, _cards_played(shown))


def _check_trick(card: str, shown: View, after: View) -> None:
    """The server accepts any card that the seat has played, even by a stand-in in another trick."""
    card, number = card.upper().replace("10", "T"), _cards_played(shown)
    if card not in shown.hand or len(shown.hand) == 1:
        return
    if after.hand_no != shown.hand_no:
        raise RefusedError("wrong_hand", "The hand that this card was for is over.")
    if any(card in trick.cards for trick in after.tricks[number + 1 :]):
        raise RefusedError("not_your_turn", "The turn that this card was for has gone.")
