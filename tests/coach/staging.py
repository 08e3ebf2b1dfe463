"""What the device is held to, in N matches: `python -m tests.coach.staging N`."""

import json
import sys

from threadpoolctl import threadpool_limits

from app.coach import advice
from app.coach.endings import could_matter
from app.coach.explain import reason_for
from app.hearts import View
from tests.coach.matches import played, review_of
from tests.support.logs import log_text


def opinions(number):
    match, seat = played(number), number % 4
    views = [View.of(at, each.seat) for at, each in zip(match.before, match.log, strict=True)]
    return {
        "log": log_text((each.seat, each.move) for each in match.log),
        "review": review_of(match, seat),
        "hints": [
            advice.hint(view, seq).model_dump()
            for seq, view in enumerate(views)
            if view.seat == seat
        ],
        "endings": [
            could_matter(view, view.legal[0], view.legal[-1])
            for view in views
            if view.seat == seat and len(view.legal) > 1 and view.hand_no == 1
        ],
        # The Expert's own moves would meet only some of the reasons.
        "reasons": [
            f"{reason_for(view, each.move, other)} {reason_for(view, other, each.move)}"
            for view, each in zip(views, match.log, strict=True)
            for other in rivals(view, each.move)
        ],
    }


def rivals(view, move):
    legal = view.legal
    moves = [legal[at : at + 3] for at in range(11)] if view.phase == "passing" else legal
    return [other for other in moves if other != move]


if __name__ == "__main__":
    threadpool_limits(1)
    json.dump([opinions(number) for number in range(int(sys.argv[1]))], sys.stdout)
