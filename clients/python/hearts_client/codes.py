"""The codes of the server's errors, so that a type checker finds a misspelt one.

A test holds them to the server's documents. A newer server's other codes pass through as they are.
"""

from typing import Literal

ProblemCode = Literal[
    "bad_credentials",
    "bad_origin",
    "bad_password",
    "bad_portal_token",
    "bad_recovery_code",
    "bad_refresh_token",
    "bad_username",
    "banned",
    "daily_match_limit",
    "daily_ticket_limit",
    "headers_too_large",
    "hints_not_allowed",
    "internal_error",
    "invalid_request",
    "key_reused",
    "match_not_over",
    "method_not_allowed",
    "no_decision",
    "no_password",
    "no_rematch",
    "not_found",
    "not_host",
    "not_signed_in",
    "portal_unavailable",
    "rate_limited",
    "registration_closed",
    "request_timeout",
    "server_busy",
    "sign_in_required",
    "storage_unavailable",
    "table_full",
    "too_large",
    "too_many_matches",
    "unknown_code",
    "unknown_match",
    "unknown_replay",
    "username_taken",
    "wrong_password",
]
"""Of a route's problem."""

RefusalCode = Literal[
    "bad_message",
    "bad_pass",
    "card_not_held",
    "hearts_not_broken",
    "internal_error",
    "match_over",
    "must_follow_suit",
    "must_lead_two_of_clubs",
    "no_points_on_first_trick",
    "not_your_turn",
    "storage_unavailable",
    "wrong_hand",
]
"""Of a refused move."""
