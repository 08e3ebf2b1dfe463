"""The server's clock, and the calendar periods that limits and leaderboards count in."""

from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    DAY = "day"


def now() -> datetime:
    return datetime.now(UTC)


def period_start(period: Period, moment: datetime, zone: ZoneInfo) -> datetime:
    """When the period that holds `moment` began. A week begins on Monday."""
    if period is Period.ALL:
        return datetime.fromtimestamp(0, UTC)
    day = moment.astimezone(zone).date()
    days_in = {Period.MONTH: day.day - 1, Period.WEEK: day.weekday(), Period.DAY: 0}[period]
    return datetime.combine(day - timedelta(days_in), time(), zone)


def today(zone: ZoneInfo) -> datetime:
    return period_start(Period.DAY, now(), zone)


def seconds_until_tomorrow(zone: ZoneInfo) -> float:
    return (today(zone) + timedelta(1) - now()).total_seconds()
