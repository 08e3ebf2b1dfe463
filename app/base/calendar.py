"""The server's clock, and the calendar periods that limits and leaderboards count in."""

from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    DAY = "day"

    def first_day(self, day: date) -> date:
        """Of the period that holds `day`. A week begins on Monday."""
        if self is Period.ALL:
            return date.min
        days_in = {Period.MONTH: day.day - 1, Period.WEEK: day.weekday(), Period.DAY: 0}[self]
        return day - timedelta(days_in)


def now() -> datetime:
    return datetime.now(UTC)


def day_of(moment: datetime, zone: ZoneInfo) -> date:
    return moment.astimezone(zone).date()


def midnight_before(moment: datetime, zone: ZoneInfo) -> datetime:
    return datetime.combine(day_of(moment, zone), time(), zone)


def today(zone: ZoneInfo) -> datetime:
    return midnight_before(now(), zone)


def seconds_until_tomorrow(zone: ZoneInfo) -> float:
    return (today(zone) + timedelta(1) - now()).total_seconds()
