"""A match's rules as REST takes and gives them, and as they are stored."""

import json
from functools import lru_cache

from pydantic import BaseModel, ConfigDict, Field

from app.hearts import STANDARD_RULES, Rules
from app.hearts.rules import HAND_COUNTS, TARGETS, Moon, Passing
from app.web.parameters import ALWAYS_SENT


class _Switches(BaseModel):
    target: int = Field(
        STANDARD_RULES.target,
        ge=TARGETS[0],
        le=TARGETS[-1],
        description="The total that ends the match, unless `hands` is set.",
    )
    hands: int | None = Field(
        STANDARD_RULES.hands,
        ge=HAND_COUNTS[0],
        le=HAND_COUNTS[-1],
        description="The match ends after so many hands, or later while the lowest total is tied.",
    )
    passing: Passing = Field(
        STANDARD_RULES.passing, description="`cycle` is left, right, across and none, in turn."
    )
    jack_of_diamonds: bool = Field(
        STANDARD_RULES.jack_of_diamonds, description="Taking it is worth -10."
    )
    moon: Moon = Field(
        STANDARD_RULES.moon,
        description="Whether a moon is added to the others or subtracted from its shooter. "
        "`either` subtracts only where adding would give the match to another seat.",
    )
    queen_breaks_hearts: bool = Field(
        STANDARD_RULES.queen_breaks_hearts,
        description="Whether hearts may be led once the queen of spades has fallen.",
    )
    points_on_first_trick: bool = Field(
        STANDARD_RULES.points_on_first_trick,
        description="Whether hearts and the queen of spades may be thrown on the first trick.",
    )


class ChosenRules(_Switches):
    """Any that are left out are standard."""

    model_config = ConfigDict(extra="forbid", strict=True)

    def rules(self) -> Rules:
        return Rules.from_json(self.model_dump())


class MatchRules(_Switches):
    """All the rules of a match."""

    model_config = ALWAYS_SENT

    @staticmethod
    def of(rules: Rules) -> "MatchRules":
        return MatchRules(**rules.to_json())


def stored_rules(rules: Rules) -> str | None:
    return None if rules.is_standard else json.dumps(rules.to_json(), separators=(",", ":"))


@lru_cache(maxsize=256)
def rules_from(stored: str | None) -> Rules:
    return STANDARD_RULES if stored is None else Rules.from_json(json.loads(stored))
