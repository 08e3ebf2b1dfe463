"""The settings of a run."""

from typing import NamedTuple


class Recipe(NamedTuple):
    trunk: tuple[int, ...]
    """The widths of the layers that sum up a position."""
    head: tuple[int, ...]
    """The widths of the layers that each card goes through."""
    critic: tuple[int, ...]
    tables: int
    """Deals played between rounds of learning."""
    batch: int
    """Deals in one step of the optimiser."""
    optimiser: str
    learning_rate: float
    """It falls in a straight line to zero."""
    entropy: tuple[float, float]
    """The bonus for keeping options open, at the start and at the end."""
    trace: float
    """λ for each decision at the table, so a seat's own λ is about its fourth power."""
    guessing: float
    """The weight of the side task of guessing the hidden hands and the rewards."""
    match_share: float
    """The share of tables that play whole matches. The rest stay at totals of zero."""
    stacked_share: float
    """The share of deals that give one seat a hand for the moon."""
    plain_features: bool = False


RECIPES = {
    "expert": Recipe(
        trunk=(256, 128),
        head=(96, 48),
        critic=(192, 64),
        tables=1024,
        batch=128,
        optimiser="soap",
        learning_rate=0.0015,
        entropy=(0.04, 0.005),
        trace=0.92,
        guessing=0.02,
        match_share=0.6,
        stacked_share=0.04,
    ),
    # The yardstick: textbook PPO with Adam, a smaller network, and no thought for the match.
    "plain": Recipe(
        trunk=(192,),
        head=(96, 64),
        critic=(192, 64),
        tables=512,
        batch=26,
        optimiser="adam",
        learning_rate=0.001,
        entropy=(0.045, 0.005),
        trace=0.93,
        guessing=0.0,
        match_share=0.0,
        stacked_share=0.0,
        plain_features=True,
    ),
}
# The yardstick with the Expert's features, which shows how much of the gain is theirs.
RECIPES["plain-plus"] = RECIPES["plain"]._replace(plain_features=False)
