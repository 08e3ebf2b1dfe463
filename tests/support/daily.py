"""Tries at a daily deal, whose scores are read from the table and not from the day's board."""

from app.bots import Level, bot_for
from app.hearts import read_view
from app.hearts.cards import cards_of
from tests.support.people import wire


def choice_at(level):
    return lambda view: cards_of(bot_for(level)(read_view(view))).texts()


def lowest(view):
    return view["legal"][: 3 if view["phase"] == "passing" else 1]


EXPERT, NORMAL = choice_at(Level.EXPERT), choice_at(Level.NORMAL)


async def play_hands(client, match, choose, hands=None):
    """Up to the end, or until so many are scored. Gives the seat's score in each."""
    async with wire(client, match.id) as table:
        while (view := table.view)["phase"] != "over" and len(view["scores"]) != hands:
            cards = choose(view)
            move = (
                {"type": "pass", "cards": cards}
                if cards[1:]
                else {"type": "play", "card": cards[0]}
            )
            assert (await table.move(move | {"hand_no": view["hand_no"]}))["type"] == "state"
        return [scores[0] for scores in view["scores"]]


async def score_today(client, choose=NORMAL):
    return sum((await play_hands(client, await client.begin_daily(), choose))[:4])
