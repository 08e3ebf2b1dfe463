"""Issues tickets, and credits each offline result once."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from app.auth.sessions import Caller
from app.auth.users import require_present
from app.base.calendar import seconds_until_tomorrow, today
from app.base.lanes import require_client
from app.base.metrics import SYNC_RESULTS
from app.bots import BOTS_VERSION, UnknownBotsError
from app.hearts import ticket_match_seed
from app.hearts.seats import SOUTH
from app.matches import queries
from app.matches.finish import Ending, finish, outcome_of
from app.matches.kind import Kind
from app.matches.packing import unpack
from app.matches.roster import roster_for
from app.matches.seating import Setup, make_match
from app.matches.worker import Worker
from app.ranking.played_at import note_played_at
from app.ranking.results import count_offline_wins
from app.storage.connection import Connection
from app.storage.database import Database
from app.sync import tickets
from app.sync.bodies import Receipt, Refusal, RefusedError, Ticket
from app.sync.claim import Claim
from app.sync.signed import Signed, read_claim
from app.web import limits
from app.web.problems import Fault, ProblemError

T = TypeVar("T")


class _Opened(NamedTuple):
    """A well-signed result that is not yet recorded."""

    ticket_id: str
    seed: str
    claim: Claim

    @property
    def has_known_bots(self) -> bool:
        return self.claim.bots <= BOTS_VERSION


class Sync:
    def __init__(
        self, database: Database, worker: Worker, limiter: limits.Limiter, zone: ZoneInfo
    ) -> None:
        self._database, self._worker, self._limiter, self._zone = database, worker, limiter, zone

    async def new_ticket(self, caller: Caller, key: str | None) -> Ticket:
        async with self._database.write(caller.id) as connection:
            await require_present(connection, caller.id)
            if key and (ticket := await tickets.issued_for(connection, caller.id, key)):
                return ticket
            todays = await tickets.count_issued(connection, caller.id, today(self._zone))
            if self._limiter.is_reached(todays, limits.TICKETS_A_DAY):
                wait = seconds_until_tomorrow(self._zone)
                raise ProblemError(Fault.DAILY_TICKET_LIMIT, retry_after=wait)
            return await tickets.issue(connection, caller.id, key)

    async def spare_ticket(self, account: Caller, key: str | None) -> Ticket:
        key = key and f"spare:{key}"
        async with self._database.write(account.id) as connection:
            if key and (ticket := await tickets.issued_for(connection, account.id, key)):
                return ticket
            await self._limiter.spend(limits.SPARE_TICKETS_A_USER, account.id)
            return await tickets.issue(connection, account.id, key, is_spare=True)

    async def reconcile(self, account: Caller, uploaded: Sequence[object]) -> list[Receipt]:
        """Results are credited in the order given. Past the limit on replays, none is."""
        opened = [await _or_refusal(self._open(account, result)) for result in uploaded]
        due = sum(isinstance(each, _Opened) and each.has_known_bots for each in opened)
        window = await self._limiter.spend(limits.RESULTS_A_USER, account.id, due)
        receipts: list[Receipt] = []
        recorded: dict[tuple[str, int], str] = {}

        async def settle(result: _Opened) -> Receipt:
            nonlocal due
            ticket_id, seed, claim = result
            if match_id := recorded.get((ticket_id, claim.index)):
                return Receipt(status="duplicate", match_id=match_id)
            if not result.has_known_bots:
                raise RefusedError(Refusal.UNKNOWN_BOTS, str(UnknownBotsError(claim.bots))[:200])
            await require_client()
            ending = await _or_refusal(self._replay(seed, claim))
            due -= 1
            if isinstance(ending, Receipt):
                return ending
            receipt = await self._credit(account, ticket_id, claim, ending)
            recorded[ticket_id, claim.index] = receipt.match_id or ""
            return receipt

        try:
            for each in opened:
                receipt = each if isinstance(each, Receipt) else await _or_refusal(settle(each))
                SYNC_RESULTS.labels(receipt.status, receipt.code or "").inc()
                receipts.append(receipt)
        finally:
            await self._limiter.refund(window, limits.RESULTS_A_USER, account.id, due)
        return receipts

    async def _open(self, account: Caller, result: object) -> _Opened | Receipt:
        """The checks that cost little."""
        signed = Signed(result)
        async with self._database.read() as connection:
            ticket = await tickets.usable(connection, signed.ticket_id, account.id)
        payload = signed.payload(ticket.key)
        if ticket.owner_id != account.id:
            async with self._database.write(account.id) as connection:
                await require_present(connection, account.id)
                await tickets.take(connection, ticket.id, account.id)
        claim = read_claim(payload)
        async with self._database.read() as connection:
            duplicate = await _duplicate(connection, ticket.id, claim)
        return duplicate or _Opened(ticket.id, ticket_match_seed(ticket.seed, claim.index), claim)

    async def _replay(self, seed: str, claim: Claim) -> Ending:
        match, log = await self._worker.run(claim.play_out, seed)
        return Ending(match, unpack(log))

    async def _credit(
        self, account: Caller, ticket_id: str, claim: Claim, ending: Ending
    ) -> Receipt:
        setup = Setup(
            Kind.RANKED,
            claim.difficulty,
            bots=claim.bots,
            seed=ending.match.seed,
            ticket_id=ticket_id,
            ticket_index=claim.index,
        )
        async with self._database.write(account.id) as connection:
            await require_present(connection, account.id)
            if duplicate := await _duplicate(connection, ticket_id, claim):
                return duplicate
            if ending.match.winner == SOUTH:
                await self._require_allowance(connection, account)
            match_id = await make_match(connection, account.id, setup)
            roster, seat = await roster_for(connection, match_id, account.id)
            await finish(connection, roster, ending=ending)
            if claim.played_at:
                await note_played_at(connection, match_id, claim.played_at)
        points = outcome_of(roster, ending.match, seat).ranking_points
        return Receipt(status="credited", ranking_points=points, match_id=match_id)

    async def _require_allowance(self, connection: Connection, account: Caller) -> None:
        cap = limits.OFFLINE_WINS_A_DAY
        if await count_offline_wins(connection, account.id, today(self._zone)) >= cap:
            raise RefusedError(Refusal.DAILY_CAP, f"{cap} offline wins count in a day.")


async def _duplicate(connection: Connection, ticket_id: str, claim: Claim) -> Receipt | None:
    match_id = await queries.on_ticket(connection, ticket_id, claim.index)
    return Receipt(status="duplicate", match_id=match_id) if match_id else None


async def _or_refusal(step: Awaitable[T]) -> T | Receipt:
    try:
        return await step
    except RefusedError as refusal:
        return Receipt.refusing(refusal)
