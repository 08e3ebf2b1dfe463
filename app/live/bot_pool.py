"""Plays the Expert's replies at many tables together, so that they share each matrix product."""

import asyncio

from app.bots import Level, choose_many
from app.matches.packing import Logged
from app.matches.replay import Replay


class BotPool:
    def __init__(self) -> None:
        self._waiting: dict[int, dict[Replay, asyncio.Future[None]]] = {}

    def add_replies(self, draft: Replay, version: int) -> asyncio.Future[None]:
        """Done at the event loop's next turn, with all the drafts that came in this one."""
        loop = asyncio.get_running_loop()
        if version not in self._waiting:
            self._waiting[version] = {}
            loop.call_soon(self._answer, version)
        self._waiting[version][draft] = done = loop.create_future()
        return done

    def _answer(self, version: int) -> None:
        waiting = {
            draft: done for draft, done in self._waiting.pop(version).items() if not done.done()
        }
        try:
            _play_replies(version, list(waiting))
        except Exception as error:
            for done in waiting.values():
                done.set_exception(error)
        else:
            for done in waiting.values():
                done.set_result(None)


def _play_replies(version: int, drafts: list[Replay]) -> None:
    while asked := {draft: view for draft in drafts if (view := draft.next_bots_view())}:
        drafts, views = list(asked), list(asked.values())
        moves = choose_many(Level.EXPERT, version, views)
        for draft, view, move in zip(drafts, views, moves, strict=True):
            draft.add(Logged(view.seat, move, True))
