"""`hearts arena`."""

from contextlib import closing
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from app.bots.arena.contestant import ArenaError
from app.bots.arena.duel import Duel, Estimate
from app.bots.arena.entries import contestant
from app.hearts import BadRulesError, Rules

Entry = Annotated[
    str,
    typer.Argument(
        help="easy, normal, expert, LEVEL:VERSION, beginner, ismcts, ismcts:SIMULATIONS, "
        "a .bin file of weights, or a quoted command that answers as `hearts bot` does."
    ),
]


def arena(
    first: Entry,
    second: Entry,
    deals: Annotated[int, typer.Option(min=0, help="Single hands, with sides swapped.")] = 600,
    matches: Annotated[int, typer.Option(min=0, help="Whole matches, with sides swapped.")] = 30,
    alone: Annotated[bool, typer.Option("--alone", help="One of FIRST against three.")] = False,
    seed: Annotated[str, typer.Option(help="Any text. It fixes the deals.")] = "arena",
    patience: Annotated[float, typer.Option(min=0.1, max=3600, help="Seconds a move.")] = 60,
    rules: Annotated[str, typer.Option(help="House rules, as a JSON object.")] = "{}",
) -> None:
    """Play two contestants against each other, two against two, on duplicate deals."""
    try:
        house = Rules.from_json(msgspec.json.decode(rules))
    except (msgspec.DecodeError, BadRulesError, UnicodeError, RecursionError) as error:
        raise typer.BadParameter(str(error), param_hint="--rules") from None
    try:
        with (
            closing(contestant(first, patience)) as one,
            closing(contestant(second, patience)) as two,
        ):
            for count, whole_matches in ((deals, False), (matches, True)):
                if count:
                    duel = Duel(one, two, whole_matches=whole_matches, alone=alone, rules=house)
                    _play(duel, count, seed, "matches" if whole_matches else "deals")
    except ArenaError as error:
        raise SystemExit(str(error)) from None


def _play(duel: Duel, count: int, seed: str, kind: str) -> None:
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task(kind, total=count)
        duel.play(count, ascii(seed)[1:-1], lambda done: progress.advance(bar, done))
    wins = ["Matches won"] if kind == "matches" else []
    title = f"{count:,} duplicate {kind}, {duel.hands:,} hands"
    table = Table("", "Points a hand", *wins, "Moons", "Time a move", title=title)
    for side in duel.sides:
        points, won = Estimate.of(side.points), Estimate.of(side.wins)
        table.add_row(
            Text(side.contestant.name),
            f"{points:.2f}",
            *(f"{won:.1%}" for _ in wins),
            f"{side.moons:,}",
            f"{side.seconds_a_decision * 1000:.3f} ms",
        )
    Console().print(table)
    name, lead = duel.sides[0].contestant.name, duel.lead
    way, gap = "behind" if lead.mean < 0 else "ahead", lead._replace(mean=abs(lead.mean))
    print(f"{name} is {way} by {gap:.2f} points a hand.\n")
