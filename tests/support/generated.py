"""Hypothesis strategies for input that nobody should send."""

from hypothesis import strategies as st

from app.hearts import DECK

CARDS = st.sampled_from([card.text for card in DECK])
TEXT = st.text(st.characters(), max_size=12)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | CARDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)
