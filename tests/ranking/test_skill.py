"""What one match does to a rating."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bots import BOTS_VERSION, Level
from app.ranking.anchors import BOT_RATINGS, EXPERTS_EDGE
from app.ranking.skill import LEAVERS_LEAD, Contest, Skill
from tests.ranking.rated import rated_by_hand

ROUNDING = 1e-9
skills = st.builds(Skill, st.floats(300, 2600), st.floats(10, 110), st.just(0))
leads = st.lists(st.integers(-120, 120) | st.sampled_from([-40, 0, 40]), min_size=3, max_size=3)
tables = st.tuples(
    st.lists(st.none() | skills, min_size=3, max_size=3),
    st.sampled_from([Level.NORMAL, Level.EXPERT]),
    st.sampled_from([1, 2]),
)


def after(skill, table, leads, may_rise=True):
    people, *bots = table
    return skill.after(Contest.against(people, leads, *bots), may_rise)


@given(skills, tables, leads, st.booleans())
def test_the_update_is_the_documented_one(skill, table, leads, may_rise):
    people, *bots = table
    expected = rated_by_hand(skill, [p and p[:2] for p in people], leads, *bots, may_rise)
    assert after(skill, table, leads, may_rise) == pytest.approx((*expected, 1))


@given(skills, tables, leads)
def test_first_never_loses_and_last_never_gains(skill, table, leads):
    assert after(skill, table, [abs(lead) + 1 for lead in leads]).mean >= skill.mean
    assert after(skill, table, [-abs(lead) for lead in leads]).mean <= skill.mean


@given(skills, tables, leads, st.integers(1, 50), st.booleans())
def test_fewer_points_never_cost_and_leaving_is_the_worst(skill, table, leads, saved, may_rise):
    left = after(skill, table, [LEAVERS_LEAD] * 3)
    played = after(skill, table, leads, may_rise)
    better = after(skill, table, [lead + saved for lead in leads], may_rise)
    assert left.mean - ROUNDING <= played.mean <= better.mean + ROUNDING
    assert left.mean < skill.mean
    assert left.deviation == pytest.approx(played.deviation)


@pytest.mark.parametrize(
    ("leads", "place"),
    [([5, 9, 1], 1), ([-3, 0, 8], 2), ([-3, -3, 8], 3), ([-9, -3, 0], 3), ([LEAVERS_LEAD] * 3, 4)],
)
def test_equal_totals_share_the_better_place(leads, place):
    assert Contest.against([None] * 3, leads, Level.NORMAL, BOTS_VERSION).place == place


@pytest.mark.parametrize("version", range(1, BOTS_VERSION + 1))
def test_every_released_version_of_the_bots_has_its_anchors(version):
    easy, normal, expert = (BOT_RATINGS[version][level] for level in Level)
    edge = EXPERTS_EDGE[version]
    assert easy < normal < normal + edge.beginner <= normal + edge.normal < expert
