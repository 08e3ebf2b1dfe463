"""What the client raises when the server says no."""


class HeartsError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(f"{code}: {detail}")
        self.code, self.detail = code, detail


class ApiError(HeartsError):
    """A REST route answered with a problem."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.status = status


class RefusedError(HeartsError):
    """A move was refused. The match is unchanged, and the table is still open."""


class ClosedError(HeartsError):
    """The socket closed for good, or could not be opened again in time."""

    def __init__(self, close_code: int, detail: str) -> None:
        super().__init__("closed", f"{close_code} {detail}")
        self.close_code = close_code
