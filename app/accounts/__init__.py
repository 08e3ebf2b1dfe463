"""Guests, accounts, and the tokens that stand for them."""
