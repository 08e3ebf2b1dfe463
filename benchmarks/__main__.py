"""`python -m benchmarks`."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated

import typer
import uvloop
from rich.console import Console
from rich.progress import track
from threadpoolctl import threadpool_limits

from app.server.serving import allow_many_sockets
from benchmarks import coach, rating, report, storms, strength, tables
from benchmarks.friends import friends
from benchmarks.leaderboard import leaderboard
from benchmarks.migration import migration
from benchmarks.report import Result
from benchmarks.results import results
from benchmarks.review import review
from benchmarks.rig import Rig
from benchmarks.rushes import rushes
from benchmarks.seating import seating
from benchmarks.uploads import uploads

LOAD_PARTS = {
    "cpu": tables.cpu,
    "many": tables.many,
    "friends": friends,
    "seating": seating,
    "restart": storms.restart,
    "failover": storms.failover,
    "rushes": rushes,
    "results": results,
    "review": review,
    "uploads": uploads,
    "soak": tables.soak,
    "leaderboard": leaderboard,
    "migration": migration,
}

Parts = Annotated[list[str] | None, typer.Argument(help="The parts to run. All by default.")]
Scale = Annotated[float, typer.Option(min=0.001, help="Multiplies every count.")]
Plot = Annotated[Path, typer.Option(dir_okay=False, help="The picture to write.")]

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@cli.command(help=f"The server under load on loopback: {', '.join(LOAD_PARTS)}.")
def load(
    parts: Parts = None,
    database_url: Annotated[str | None, typer.Option(help="A PostgreSQL database to fill.")] = None,
    redis_url: Annotated[str | None, typer.Option(help="Makes every node a cluster's.")] = None,
    scale: Scale = 1,
    plot: Plot = Path("benchmark.png"),
) -> None:
    rig = Rig(database_url, redis_url, scale)
    if redis_url and not rig.is_postgres:
        raise typer.BadParameter("--redis-url needs PostgreSQL as --database-url")

    async def collect(part: AsyncIterator[Result]) -> list[Result]:
        return [each async for each in part]

    allow_many_sockets()
    _run(
        LOAD_PARTS,
        parts,
        lambda part: uvloop.run(collect(LOAD_PARTS[part](rig))),
        plot,
    )


@cli.command("strength", help=f"The bots against their yardsticks: {', '.join(strength.PARTS)}.")
def measure_strength(
    parts: Parts = None, scale: Scale = 1, plot: Plot = Path("benchmark.png")
) -> None:
    _run(strength.PARTS, parts, lambda part: strength.PARTS[part](scale), plot)


@cli.command("coach")
def measure_coach(
    parts: Parts = None, scale: Scale = 1, plot: Plot = Path("benchmark.png")
) -> None:
    """The marks and their reasons, for each kind of player: beginner, normal, random."""
    _run(coach.PLAYERS, parts, lambda part: coach.reviews(part, scale), plot)


@cli.command("rating")
def measure_rating(
    parts: Parts = None, scale: Scale = 1, plot: Plot = Path("benchmark.png")
) -> None:
    """The bots' own ratings, and whether a player's follows their skill: anchors, skill."""
    _run(rating.PARTS, parts, lambda part: rating.PARTS[part](scale), plot)


def _run(
    known: Mapping[str, object],
    parts: list[str] | None,
    measure: Callable[[str], Iterable[Result]],
    plot: Path,
) -> None:
    if set(parts or []) - known.keys():
        raise typer.BadParameter(f"the parts are {', '.join(known)}")
    threadpool_limits(1)
    progress = track(
        parts or list(known), "Measuring", console=Console(stderr=True), refresh_per_second=1
    )
    measured = [result for part in progress for result in measure(part)]
    report.show(measured)
    report.plot(measured, plot)


if __name__ == "__main__":
    cli(prog_name="python -m benchmarks")
