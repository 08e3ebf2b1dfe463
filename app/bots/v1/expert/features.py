"""The network's inputs: yes-or-no facts, packed into 16-bit words, lowest bit first.

Ranks are mostly told relative to the cards still in play, since the 9 is as good as the ace once
the higher cards are gone. The weights depend on the place of every bit.
"""

from app.bots.v1.expert.position import (
    LED,
    NO_CARD,
    ONE_SUIT,
    POINTS,
    QUEEN,
    SIGNS_A_SUIT,
    Position,
    beats,
)
from app.hearts.cards import SUIT_SIZE

WORD_BITS = 16
POSITION_WORDS = 26
CARD_WORDS = 4

HEARTS, SPADES = 2, 3
SUIT_SIGNS = (1 << SIGNS_A_SUIT) - 1
WIDEST_GAP, HIGHEST_TOTAL = 40, 100


def tally(count: int, width: int) -> int:
    """Bits for "at least one", "at least two" and so on, up to `width`."""
    return (1 << (count if count < width else width)) - 1


# A decision needs about a hundred of these, and looking them up saves a tenth of its time.
TALLY = tuple(tuple(tally(count, width) for count in range(27)) for width in range(SUIT_SIZE))


def _steps_reached(values: range, *steps: int) -> tuple[int, ...]:
    return tuple((1 << sum(value >= step for step in steps)) - 1 for value in values)


_GAPS = range(-WIDEST_GAP, WIDEST_GAP + 1)
POINT_STEPS = _steps_reached(range(27), 1, 2, 4, 7, 10, 13, 17, 21)
TOTAL_STEPS = _steps_reached(range(HIGHEST_TOTAL + 1), 40, 60, 74, 82, 87, 92, 96, 100)
GAP_STEPS = _steps_reached(_GAPS, -39, -25, -12, -5, -1, 0, 1, 2, 6, 13, 26, 40)
RIVAL_STEPS = _steps_reached(_GAPS, -20, -7, 0, 1, 8, 21)


def total_steps(total: int) -> int:
    return TOTAL_STEPS[total if total < HIGHEST_TOTAL else HIGHEST_TOTAL]


def gap_place(gap: int) -> int:
    return 0 if gap < -WIDEST_GAP else WIDEST_GAP + (gap if gap < WIDEST_GAP else WIDEST_GAP)


def holding(cards: int, suit: int) -> int:
    return cards >> suit * SUIT_SIZE & ONE_SUIT


def points_in(cards: int) -> int:
    return (cards & POINTS).bit_count() + 12 * (cards >> QUEEN & 1)


def close_ranks(own: int, live: int) -> int:
    """`own` with the gaps closed: bit n says that the nth lowest of `live` is in it."""
    closed = 0
    while own:
        closed |= 1 << (live & (own & -own) - 1).bit_count()
        own &= own - 1
    return closed


def first_minor(position: Position) -> int:
    """Clubs and diamonds play alike, so whichever the bot holds less of is always told first."""
    clubs, diamonds = holding(position.hand, 0), holding(position.hand, 1)
    return int(
        (diamonds.bit_count() << SUIT_SIZE | diamonds) < (clubs.bit_count() << SUIT_SIZE | clubs)
    )


def position_words(position: Position) -> tuple[int, ...]:
    minor = first_minor(position)
    return (
        suit_words(position, minor)
        + suit_words(position, 1 - minor)
        + suit_words(position, HEARTS)
        + suit_words(position, SPADES)
        + (spade_word(position), trick_word(position) | minor << 15)
        + table_words(position)
    )


def suit_words(position: Position, suit: int) -> tuple[int, int, int, int]:
    first = suit * SUIT_SIZE
    own, unseen = position.hand >> first & ONE_SUIT, position.unseen >> first & ONE_SUIT
    passed, received = position.passed >> first & unseen, position.received >> first & ONE_SUIT
    length, out = own.bit_count(), unseen.bit_count()
    closed = close_ranks(own, own | unseen)
    signs, start = position.signs, suit * SIGNS_A_SUIT
    order = (
        closed & 255 | (closed << 5 >> length + out) << 8 | void_seats(position.voids, suit) << 13
    )
    lengths = TALLY[6][length] | TALLY[10][out] << 6
    hints = (
        signs[1] >> start & SUIT_SIGNS
        | (signs[2] >> start & SUIT_SIGNS) << 5
        | (signs[3] >> start & SUIT_SIGNS) << 10
        | (position.best // SUIT_SIZE == suit) << 15
    )
    danger = (
        TALLY[2][passed.bit_count()]
        | (passed > unseen ^ passed) << 2
        | (passed > own) << 3
        | TALLY[2][received.bit_count()] << 4
        | (received & 63 != 0) << 6
    )
    if own:
        rest = own & own - 1
        danger |= TALLY[4][(unseen & (own & -own) - 1).bit_count()] << 7
        danger |= TALLY[3][(unseen >> own.bit_length()).bit_count()] << 11
        if rest:
            danger |= TALLY[2][(unseen & (rest & -rest) - 1).bit_count() // 2] << 14
    return order, lengths, hints, danger


def void_seats(voids: tuple[int, int, int, int], suit: int) -> int:
    if not (voids[1] or voids[2] or voids[3]):
        return 0
    start = suit * SUIT_SIZE
    return voids[1] >> start & 1 | (voids[2] >> start & 1) << 1 | (voids[3] >> start & 1) << 2


def spade_word(position: Position) -> int:
    """Where the queen, king and ace are, and how many lower spades the bot has to hide behind."""
    guards = holding(position.hand, SPADES) & (1 << QUEEN % SUIT_SIZE) - 1
    return (
        position.hand >> QUEEN
        | position.unseen >> QUEEN << 3
        | (position.passed & ~position.hand & position.unseen) >> QUEEN << 6
        | (position.received >> QUEEN & 1) << 9
        | (position.received >> QUEEN > 1) << 10
        | TALLY[5][guards.bit_count()] << 11
    )


def trick_word(position: Position) -> int:
    if position.is_passing:
        return 1 << position.passed.bit_count() + 11
    word = (
        1 << position.trick.bit_count()
        | ((position.hand | position.unseen) & POINTS != POINTS) << 14
    )
    if position.best != NO_CARD:
        word |= 8 << position.winner | (position.trick >> QUEEN & 1) << 7
        word |= TALLY[2][holding(position.trick, HEARTS).bit_count()] << 8
        word |= (cards_above(position.unseen, position.best) == 0) << 10
    return word


def cards_above(cards: int, card: int) -> int:
    return holding(cards, card // SUIT_SIZE) >> card % SUIT_SIZE + 1


def table_words(position: Position) -> tuple[int, int, int, int, int, int, int, int]:
    """The clock, the pass, the points and the totals: all that is not about particular cards."""
    points, totals = position.points, position.totals
    clock = TALLY[12][position.hand.bit_count() - 1] | 1 << position.pass_steps + 12
    taken = points[0] + points[1] + points[2] + points[3]
    shooters = (
        (points[0] == taken)
        | (points[1] == taken) << 1
        | (points[2] == taken) << 2
        | (points[3] == taken) << 3
    )
    near = POINT_STEPS[points[0]] | POINT_STEPS[points[1]] << 8
    far = POINT_STEPS[points[2]] | POINT_STEPS[points[3]] << 8
    if totals[0] + totals[1] + totals[2] + totals[3] == 0:
        return clock, near, far, shooters, 0, 0, 0, 0
    own = totals[0] + points[0]
    left, across, right = totals[1] + points[1], totals[2] + points[2], totals[3] + points[3]
    return (
        clock,
        near,
        far,
        shooters | GAP_STEPS[gap_place(min(left, across, right) - own)] << 4,
        total_steps(own) | total_steps(max(left, across, right)) << 8,
        rival_word(left, own, min(across, right)),
        rival_word(across, own, min(left, right)),
        rival_word(right, own, min(left, across)),
    )


def rival_word(total: int, own: int, best_other: int) -> int:
    return (
        total_steps(total)
        | RIVAL_STEPS[gap_place(total - own)] << 8
        | (total <= best_other) << 14
        | (total <= best_other + 10) << 15
    )


def card_words(position: Position, card: int, minor: int) -> tuple[int, int, int, int]:
    """What sets `card` apart from the other choices. `minor` is the position's `first_minor`."""
    suit, rank = card // SUIT_SIZE, card % SUIT_SIZE
    start, lower = card - rank, (1 << rank) - 1
    own, unseen = position.hand >> start & ONE_SUIT, position.unseen >> start & ONE_SUIT
    passed, voids = position.passed >> start & unseen, void_seats(position.voids, suit)
    higher_own, higher_unseen = own >> rank + 1, unseen >> rank + 1
    kind = (
        1 << (suit ^ minor if suit < HEARTS else suit)
        | (card == QUEEN) << 4
        | (card > QUEEN and (position.hand | position.unseen) >> QUEEN & 1 == 1) << 5
        | TALLY[4][rank // 3] << 6
        | (position.received >> card & 1) << 10
        | (passed & lower != 0) << 11
        | (passed >> rank != 0) << 12
        | voids << 13
    )
    # A twin is the next card up in the hand, when no unseen card lies between the two.
    has_twin = higher_own != 0 and higher_unseen & (higher_own & -higher_own) - 1 == 0
    standing = (
        TALLY[8][(unseen & lower).bit_count()]
        | TALLY[7][higher_unseen.bit_count()] << 8
        | has_twin << 15
    )
    company = (
        TALLY[4][(own & lower).bit_count()]
        | TALLY[4][higher_own.bit_count()] << 4
        | TALLY[5][unseen.bit_count() // 2] << 8
    )
    rest = own ^ 1 << rank
    if rest:
        company |= TALLY[3][(unseen & (rest & -rest) - 1).bit_count()] << 13
    return kind, standing, company, 0 if position.is_passing else play_word(position, card, voids)


def play_word(position: Position, card: int, voids: int) -> int:
    """What `card` would do to the trick. `voids` is the `void_seats` of its suit."""
    suit, best = card // SUIT_SIZE, position.best
    if not beats(card, best):
        if suit != best // SUIT_SIZE:
            return 1
        between = (1 << best) - (2 << card)
        # The highest duck, or a twin of it.
        highest = (position.hand & between).bit_length()
        is_highest = highest == 0 or position.unseen & (1 << highest) - (1 << card) == 0
        return 2 | is_highest << 2
    to_play = 3 - position.trick.bit_count()
    void_to_play = (voids & (1 << to_play) - 1).bit_count()
    points = points_in(position.trick | 1 << card)
    signs = position.signs[0] | position.signs[1] | position.signs[2] | position.signs[3]
    return (
        8
        | TALLY[3][to_play] << 4
        | TALLY[2][void_to_play] << 7
        | (void_to_play == to_play or cards_above(position.unseen, card) == 0) << 9
        | TALLY[3][points] << 10
        | (points >= 13) << 13
        | (to_play > 0 and position.unseen >> QUEEN & 1 == 1) << 14
        | (signs >> suit * SIGNS_A_SUIT & LED) << 15
    )
