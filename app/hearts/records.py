"""A quick way to build the named tuples that are made anew for every card."""

new_record = tuple.__new__
"""`new_record(Trick, (0, cards))` is `Trick(0, cards)` in 40% of the time. Give it every field."""
