"""What the client raises when the server says no."""


class HeartsError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code, self.detail = code, detail


class ApiError(HeartsError):
    """A REST route answered with a problem. `retry_after` is in seconds."""

    def __init__(self, status: int, code: str, detail: str, retry_after: int | None = None) -> None:
        super().__init__(code, detail)
        self.status, self.retry_after = status, retry_after


class RefusedError(HeartsError):
    """A move was refused. The match is unchanged, and the table is still open."""


class ClosedError(HeartsError):
    """The socket closed for good, or could not be opened again in time."""

    def __init__(self, close_code: int, detail: str) -> None:
        super().__init__("closed", f"{close_code} {detail}")
        self.close_code = close_code
