"""Turns every exception into a problem."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.base.lanes import ClientGoneError, LaneFullError
from app.storage.faults import StorageError, report_storage_fault
from app.web.problems import Fault, ProblemError

_FIELD_FAULTS = {
    "username": Fault.BAD_USERNAME,
    "password": Fault.BAD_PASSWORD,
    "new_password": Fault.BAD_PASSWORD,
}


def answer_errors_as_problems(app: FastAPI) -> None:
    expected = (ProblemError, StorageError, LaneFullError, ClientGoneError)
    for kind in (*expected, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(_request: Request, error: Exception) -> Response:
    response = _problem_for(error).response()
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _problem_for(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case RequestValidationError():
            return _invalid(error)
        case StorageError():
            report_storage_fault(error)
            return ProblemError(Fault.STORAGE_UNAVAILABLE)
        case LaneFullError() | ClientGoneError():
            return ProblemError(Fault.SERVER_BUSY, retry_after=2)
        case HTTPException(status_code=404):
            return ProblemError(Fault.NOT_FOUND)
        case HTTPException(status_code=405):
            return ProblemError(Fault.METHOD_NOT_ALLOWED)
        case HTTPException(status_code=400):
            return ProblemError(Fault.INVALID_REQUEST, "The body is not JSON in UTF-8.")
    return ProblemError(Fault.INTERNAL_ERROR)


def _invalid(error: RequestValidationError) -> ProblemError:
    """Names the field and the cause, and never the value, which may be a password."""
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return ProblemError(
            Fault.INVALID_REQUEST, f"The body is not JSON: {first['ctx']['error']}."
        )
    # An unknown field's name is the caller's own text, of any length.
    place = ".".join(map(str, first["loc"][1:]))[:100]
    if not place:
        return ProblemError(
            Fault.INVALID_REQUEST, "The body must be a JSON object, sent as application/json."
        )
    if first["type"] == "value_error" and place in _FIELD_FAULTS:
        return ProblemError(_FIELD_FAULTS[place])
    return ProblemError(Fault.INVALID_REQUEST, f"{place}: {first['msg']}.")
