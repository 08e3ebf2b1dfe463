import pytest

from app.hearts import SEATS, Hand, Match, Rules, View, deal, seed_hash, ticket_match_seed
from tests.support.games import card, cards, seed_of
from tests.support.oracle import oracle

HAND_NO = {"left": 1, "right": 2, "across": 3, "none": 4}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("hands.jsonl", 600), ("house-rules.jsonl", 400)])
def test_legal_cards_and_scores_agree_with_openspiel(name, count):
    hands = oracle(name)
    assert len(hands) >= count
    for record in hands:
        rules, dealt = Rules.from_json(record.get("rules", {})), tuple(map(cards, record["dealt"]))
        hand = Hand.dealt(HAND_NO[record["pass_direction"]], dealt, rules)
        match = Match(seed_of("oracle"), hand)
        if hand.is_passing:
            match = match.replay(zip(SEATS, map(cards, record["passes"]), strict=True))
        for seat, played, legal in record["plays"]:
            assert match.awaited() == (seat,)
            assert View.of(match, seat).legal == cards(legal)
            held = match.hand.held[seat]
            allowed = [each for each in held if match.hand.board.broken_rule(held, each) is None]
            assert allowed == list(cards(legal))
            match, _ = match.after(seat, card(played))
        assert list(match.totals) == record["scores"]


def test_deals_match_the_published_vectors():
    vectors = oracle("deals.jsonl")
    assert vectors
    for vector in vectors:
        assert ticket_match_seed(vector["ticket_seed"], vector["index"]) == vector["seed"]
        assert seed_hash(vector["seed"]) == vector["seed_hash"]
        assert deal(vector["seed"], vector["hand_no"]) == tuple(map(cards, vector["dealt"]))
