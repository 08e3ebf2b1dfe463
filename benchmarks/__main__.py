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
from benchmarks import report, strength, tables
from benchmarks.leaderboard import leaderboard
from benchmarks.migration import migration
from benchmarks.report import Result
from benchmarks.uploads import uploads

LOAD_PARTS = {
    "cpu": tables.cpu,
    "many": tables.many,
    "uploads": uploads,
    "soak": tables.soak,
    "leaderboard": leaderboard,
    "migration": migration,
}

Parts = Annotated[list[str] | None, typer.Argument(help="The parts to run. All by default.")]
Scale = Annotated[float, typer.Option(min=0.001, help="Multiplies every count.")]
Plot = Annotated[Path, typer.Option(dir_okay=False, help="The picture to write.")]

cli = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@cli.command()
def load(
    parts: Parts = None,
    database_url: Annotated[str | None, typer.Option(help="A PostgreSQL database to fill.")] = None,
    scale: Scale = 1,
    plot: Plot = Path("benchmark.png"),
) -> None:
    """The server under load on loopback: cpu, many, uploads, soak, leaderboard, migration."""

    async def collect(results: AsyncIterator[Result]) -> list[Result]:
        return [each async for each in results]

    allow_many_sockets()
    _run(
        LOAD_PARTS,
        parts,
        lambda part: uvloop.run(collect(LOAD_PARTS[part](database_url, scale))),
        plot,
    )


@cli.command("strength")
def measure_strength(
    parts: Parts = None, scale: Scale = 1, plot: Plot = Path("benchmark.png")
) -> None:
    """The bots against their yardsticks: levels, search, speed, recipes, ideas, positions."""
    _run(strength.PARTS, parts, lambda part: strength.PARTS[part](scale), plot)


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
    results = [result for part in progress for result in measure(part)]
    report.show(results)
    report.plot(results, plot)


if __name__ == "__main__":
    cli(prog_name="python -m benchmarks")
