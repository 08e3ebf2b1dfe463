"""What a new name must pass. A name that an account already has is never tested again."""

from enum import StrEnum

from app.accounts.blocked_words import BlockedWords, bare_skeleton, readings_of
from app.accounts.names import has_letter_or_digit
from app.web.problems import Fault, ProblemError

# All that the page calls a player who has no name, and those who might speak for the server.
_RESERVED_WORDS = """
    Guest ភ្ញៀវ  You អ្នក  Computer កុំព្យូទ័រ  Bot
    South ខាងត្បូង  West ខាងលិច  North ខាងជើង  East ខាងកើត
    Elephant ដំរី  Tiger ខ្លា  Rabbit ទន្សាយ  Peacock ក្ងោក
    Deer ក្ដាន់  Dolphin ផ្សោត  Bear ខ្លាឃ្មុំ  Parrot សេក
    Admin អេដមីន អែដមីន  Administrator អ្នកគ្រប់គ្រង រដ្ឋបាល  Moderator អ្នកសម្របសម្រួល
    Operator ប្រតិបត្តិករ  System ប្រព័ន្ធ  Official ផ្លូវការ  Staff បុគ្គលិក  Support  Root
"""
_RESERVED = set(map(bare_skeleton, _RESERVED_WORDS.split()))


class Reason(StrEnum):
    NO_LETTERS = "no_letters"
    RESERVED = "reserved"
    BLOCKED = "blocked"
    LOOK_ALIKE = "look_alike"


_REFUSALS = {
    Reason.NO_LETTERS: (Fault.BAD_USERNAME, "A username needs a letter or a digit."),
    Reason.RESERVED: (Fault.BAD_USERNAME, "This name is reserved, or looks like one that is."),
    Reason.BLOCKED: (Fault.BAD_USERNAME, "This name has a word that this server does not allow."),
    Reason.LOOK_ALIKE: (Fault.USERNAME_TAKEN, "An account has a name that looks like this one."),
}


class NameRefusedError(ProblemError):
    """The released code for a bad or taken name, with the cause beside it as `reason`."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(*_REFUSALS[reason])
        self.reason = reason


def reason_against(name: str, blocked: BlockedWords) -> Reason | None:
    """All but the look-alikes, which only the database knows."""
    if not has_letter_or_digit(name):
        return Reason.NO_LETTERS
    if not _RESERVED.isdisjoint(map(bare_skeleton, readings_of(name))):
        return Reason.RESERVED
    return Reason.BLOCKED if blocked.are_in(name) else None
