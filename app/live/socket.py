"""One WebSocket, from its opening to its close."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from app.base.lanes import ClientGoneError
from app.base.logs import log
from app.base.metrics import ANSWER_SECONDS, SOCKETS
from app.live.admission import Admission
from app.live.frame_reader import BadMessageError, read_frame, read_request
from app.live.frames import Close, Error, Hello, Pass, Ping, Play, Pong, Ready, Say
from app.live.inbox import Inbox
from app.live.outbox import GONE, Outbox, RefusedError
from app.live.table import Table
from app.storage.faults import StorageError, report_storage_fault
from app.web import limits

PATH = "/api/v1/matches/{match_id}/ws"
CLOSE_SECONDS = 2


class Sockets:
    def __init__(self, admission: Admission, limiter: limits.Limiter) -> None:
        self._admission, self._limiter = admission, limiter

    async def serve(self, socket: WebSocket, match_id: str) -> None:
        try:
            await socket.accept()
        except GONE:
            return
        SOCKETS.inc()
        try:
            async with AsyncExitStack() as stay:
                stay.callback(SOCKETS.dec)
                inbox = Inbox(socket)
                table, outbox = await self._admission.admit(socket, inbox, match_id, stay)
                await self._converse(inbox, table, outbox)
        except RefusedError as refusal:
            await _close(socket, refusal.code)
        except StorageError as fault:
            report_storage_fault(fault)
            await _close(socket, Close.TRY_AGAIN)
        except (WebSocketDisconnect, ClientGoneError):
            pass
        except Exception:
            log.exception("socket_failed")
            await _close(socket, Close.FAULT)

    async def _converse(self, inbox: Inbox, table: Table, outbox: Outbox) -> None:
        frames = limits.Bucket(limits.FRAME_BURST, limits.FRAMES_A_SECOND)
        phrases = limits.Bucket(limits.PHRASE_BURST, limits.PHRASES_A_SECOND)
        while True:
            await outbox.flush()
            text = await inbox.receive()
            if self._limiter.is_on and not frames.take():
                raise RefusedError(Close.TOO_FAST)
            try:
                match frame := read_frame(text):
                    case Play() | Pass():
                        arrived = time.perf_counter()
                        await table.move(outbox, read_request(frame), frame.id)
                        ANSWER_SECONDS.observe(time.perf_counter() - arrived)
                    case Ping():
                        outbox.answer(Pong(frame.id))
                    case Hello():
                        await table.seat(outbox, frame.id)
                    case Say() if phrases.take() or not self._limiter.is_on:
                        table.say(outbox.seat, frame.phrase)
                    case Ready():
                        await table.ready(outbox, frame.in_seconds)
            except BadMessageError as error:
                outbox.answer(Error("bad_message", str(error), error.request_id))


async def _close(socket: WebSocket, code: Close) -> None:
    with suppress(*GONE):
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(code, code.reason)
