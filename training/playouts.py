"""Plays hands out with the Expert's own choices, guards included."""

from typing import Any

from app.bots.v1.expert.features import first_minor
from app.bots.v2.expert.features import card_words, position_words
from app.bots.v2.expert.guards import distinct_cards, sensible_cards
from app.bots.v2.stakes import NO_SEAT
from training.compiled import compiled
from training.game import Table, is_scored, legal_cards, move, position_at, stakes_at
from training.quick_network import score_card, see_position
from training.sparring import RIVAL, scripted_card

TRICKS = 13


@compiled
def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


@compiled
def choose(table: Table, networks: Any) -> tuple[int, int]:
    """The card of the seat on turn, and the options whose scores its network now holds."""
    seat, legal = table.turn, legal_cards(table)
    if legal & legal - 1 == 0:
        return lowest(legal), 0
    if table.players[seat] > RIVAL:
        return scripted_card(table, legal), 0
    position, stakes = position_at(table), stakes_at(table, seat)
    options = distinct_cards(position, stakes, sensible_cards(position, stakes, legal))
    if options & options - 1 == 0:
        return lowest(options), 0
    network, minor = networks[table.players[seat]], first_minor(position)
    see_position(network, seat, position_words(position, stakes))
    rest, choice, top = options, 0, -1e9
    for option in range(options.bit_count()):
        card, rest = lowest(rest), rest & rest - 1
        network.scores[option] = score = score_card(
            network, card_words(position, stakes, card, minor)
        )
        if score > top:
            choice, top = card, score
    return choice, options


@compiled
def play_until(tricks: int, table: Table, networks: Any, seat: int, passed: Any) -> None:
    """Stop early if all is scored. With a `seat`, the others' passes are known, as `passed`."""
    while not is_scored(table) and table.played.bit_count() < 4 * tricks:
        if table.picks_left and seat not in (NO_SEAT, table.turn):
            move(table, lowest(passed[table.turn] & table.held[table.turn]))
        else:
            move(table, choose(table, networks)[0])


@compiled
def play_all(tables: Any, networks: Any) -> None:
    for table in tables:
        play_until(TRICKS, table, networks, NO_SEAT, table.passed)


@compiled
def write_words(table: Table, cards: int, position_row: Any, card_rows: Any) -> None:
    """The features of the position, and of each of `cards` in deck order."""
    position, stakes = position_at(table), stakes_at(table, table.turn)
    for place, word in enumerate(position_words(position, stakes)):
        position_row[place] = word
    for option in range(cards.bit_count()):
        card, cards = lowest(cards), cards & cards - 1
        for place, word in enumerate(card_words(position, stakes, card, first_minor(position))):
            card_rows[option, place] = word
