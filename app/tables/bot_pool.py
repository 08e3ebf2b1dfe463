"""Gathers the Expert decisions of many tables, so that they share one matrix product."""

import asyncio

from app.bots import Level, choose_many
from app.hearts import Move, View


class BotPool:
    def __init__(self) -> None:
        self._asked: dict[int, list[tuple[View, asyncio.Future[Move]]]] = {}

    def expert_move(self, version: int, view: View) -> asyncio.Future[Move]:
        """Answered at the event loop's next turn, with all that were asked in this one."""
        loop = asyncio.get_running_loop()
        if version not in self._asked:
            self._asked[version] = []
            loop.call_soon(self._answer, version)
        answer: asyncio.Future[Move] = loop.create_future()
        self._asked[version].append((view, answer))
        return answer

    def _answer(self, version: int) -> None:
        asked = [(view, answer) for view, answer in self._asked.pop(version) if not answer.done()]
        try:
            chosen = choose_many(Level.EXPERT, version, [view for view, _ in asked])
        except Exception as error:
            for _, answer in asked:
                answer.set_exception(error)
        else:
            for (_, answer), move in zip(asked, chosen, strict=True):
                answer.set_result(move)
