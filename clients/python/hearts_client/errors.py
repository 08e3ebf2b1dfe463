"""All that the client raises."""

from functools import cache
from typing import Any, Literal

from hearts_client.codes import ProblemCode, RefusalCode


class HeartsError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code, self.detail = code, detail

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from a pool of processes."""
        return _blank, (type(self), *self.args), vars(self)


class ApiError(HeartsError):
    """A REST route answered with a problem. `retry_after` is in seconds.

    `reason` says more of why a new name was refused.
    """

    code: ProblemCode | Literal["http_error"]

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        retry_after: int | None = None,
        reason: str | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.status, self.retry_after, self.reason = status, retry_after, reason


class RefusedError(HeartsError):
    """A move was refused, and the table is still open."""

    code: RefusalCode


class ClosedError(HeartsError):
    """The socket closed for good, or could not be opened again in time."""

    def __init__(self, close_code: int, detail: str) -> None:
        super().__init__("closed", f"{close_code} {detail}")
        self.close_code = close_code


class BadAnswerError(HeartsError, ValueError):
    """What came is not this API's, such as a Wi-Fi network's sign-in page."""

    def __init__(self, detail: str) -> None:
        super().__init__("bad_answer", detail)


class NetworkError(HeartsError):
    """No answer came. Each is also the httpx error that it stands for, so either catches it."""

    @staticmethod
    def like(kind: type, code: str, detail: str) -> "NetworkError":
        return _also(kind)(code, detail)

    def __reduce__(self) -> tuple[Any, ...]:
        """Its class is made when needed, so pickle cannot find that by name."""
        return NetworkError.like, (type(self).__bases__[-1], self.code, self.detail), vars(self)


def _blank(kind: type[HeartsError], *args: object) -> HeartsError:
    return kind.__new__(kind, *args)


@cache
def _also(kind: type) -> type[NetworkError]:
    return type(NetworkError.__name__, (NetworkError, kind), {"__module__": __name__})


def describe(cause: BaseException) -> str:
    """Time-outs and resets often have no text."""
    return str(cause) or type(cause).__name__
