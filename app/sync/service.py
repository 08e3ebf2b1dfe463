"""Issues tickets, and credits each offline result once."""

import secrets
from collections.abc import Sequence
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.sessions import Caller, require_present
from app.bots import BOTS_VERSION, UnknownBotsError
from app.calendar import now, seconds_until_tomorrow, today
from app.hearts import ticket_match_seed
from app.operations.metrics import SYNC_RESULTS
from app.ranking.results import Outcome, record
from app.ranking.standings import LEDGER
from app.storage.database import Database
from app.storage.schema import is_id, new_id, offline_matches, results, tickets, users
from app.sync.replay import replay
from app.sync.schemas import Receipt, Refusal, RefusedError, Ticket
from app.sync.signed import Signed
from app.web import limits
from app.web.problems import Fault, ProblemError
from app.workers import Worker


class Sync:
    def __init__(
        self, database: Database, worker: Worker, limiter: limits.Limiter, zone: ZoneInfo
    ) -> None:
        self._database, self._worker, self._limiter, self._zone = database, worker, limiter, zone

    async def new_ticket(self, caller: Caller) -> Ticket:
        ticket = Ticket(id=new_id(), seed=secrets.token_hex(32), key=secrets.token_hex(32))
        todays = select(func.count()).where(
            tickets.c.owner_id == caller.id, tickets.c.created_at >= today(self._zone)
        )
        async with self._database.write(caller.id) as connection:
            await require_present(connection, caller.id)
            if self._limiter.is_reached(await connection.scalar(todays), limits.TICKETS_A_DAY):
                wait = seconds_until_tomorrow(self._zone)
                raise ProblemError(Fault.DAILY_TICKET_LIMIT, retry_after=wait)
            row = ticket.model_dump(exclude={"count"})
            await connection.execute(
                insert(tickets), row | {"owner_id": caller.id, "created_at": now()}
            )
        return ticket

    async def reconcile(self, account: Caller, uploaded: Sequence[object]) -> list[Receipt]:
        await self._limiter.spend(limits.REPLAYS_A_USER, account.id)
        receipts = []
        for result in uploaded:
            try:
                receipt = await self._check(account, Signed.read(result))
            except RefusedError as refusal:
                receipt = Receipt.refusing(refusal)
            SYNC_RESULTS.labels(receipt.status, receipt.code or "").inc()
            receipts.append(receipt)
        return receipts

    async def _check(self, account: Caller, signed: Signed) -> Receipt:
        async with self._database.read() as connection:
            ticket = await _usable_ticket(connection, signed.ticket_id, account)
        signed.verify(ticket.key)
        if ticket.owner_id != account.id:
            await self._take_ticket(ticket.id, account)
        claim = signed.claim()
        async with self._database.read() as connection:
            if duplicate := await _duplicate(connection, ticket.id, claim.index):
                return duplicate
        if claim.bots > BOTS_VERSION:
            raise RefusedError(Refusal.UNKNOWN_BOTS, str(UnknownBotsError(claim.bots))[:200])
        seed = ticket_match_seed(ticket.seed, claim.index)
        outcome, plays = await self._worker.run(replay, seed, claim)
        return await self._credit(account, ticket.id, claim.index, outcome, plays)

    async def _take_ticket(self, ticket_id: str, account: Caller) -> None:
        async with self._database.write(LEDGER, account.id) as connection:
            await require_present(connection, account.id)
            await _usable_ticket(connection, ticket_id, account)
            owned = update(tickets).filter_by(id=ticket_id).values(owner_id=account.id)
            await connection.execute(owned)

    async def _credit(
        self, account: Caller, ticket_id: str, index: int, outcome: Outcome, plays: str
    ) -> Receipt:
        wins_today = select(func.count()).where(
            results.c.user_id == account.id,
            results.c.finished_at >= today(self._zone),
            results.c.offline,
            results.c.won,
        )
        match_id, cap = new_id(), limits.OFFLINE_WINS_A_DAY
        async with self._database.write(LEDGER, account.id) as connection:
            await require_present(connection, account.id)
            if duplicate := await _duplicate(connection, ticket_id, index):
                return duplicate
            if outcome.won and (await connection.scalar(wins_today) or 0) >= cap:
                raise RefusedError(Refusal.DAILY_CAP, f"{cap} offline wins count in a day.")
            row = {"id": match_id, "ticket_id": ticket_id, "ticket_index": index, "plays": plays}
            await connection.execute(insert(offline_matches), row)
            await record(connection, match_id, account.id, outcome, self._zone, offline=True)
        return Receipt(status="credited", ranking_points=outcome.ranking_points, match_id=match_id)


async def _usable_ticket(connection: AsyncConnection, ticket_id: str, account: Caller) -> Row[Any]:
    """The account's own ticket, or one that no account has yet."""
    query = select(tickets, users.c.username).outerjoin(users).where(tickets.c.id == ticket_id)
    ticket = (await connection.execute(query)).first() if is_id(ticket_id) else None
    if not ticket:
        raise RefusedError(Refusal.UNKNOWN_TICKET, "This server holds no such ticket.")
    if ticket.username is not None and ticket.owner_id != account.id:
        raise RefusedError(Refusal.NOT_YOUR_TICKET, "The ticket is another account's.")
    return ticket


async def _duplicate(connection: AsyncConnection, ticket_id: str, index: int) -> Receipt | None:
    recorded = select(offline_matches.c.id).filter_by(ticket_id=ticket_id, ticket_index=index)
    match_id = await connection.scalar(recorded)
    return Receipt(status="duplicate", match_id=match_id) if match_id else None
