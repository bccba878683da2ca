"""Every error as one line of JSON, with the status that fits it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from ostensive.errors import InputError, LimitError, ModelError, NotFoundError, OstensiveError, StoreError


@dataclass(frozen=True)
class Problem:
    detail: str


# The first that fits counts.
STATUSES = {LimitError: 413, InputError: 400, NotFoundError: 404, ModelError: 424, StoreError: 503}

DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": description}
    for status, description in {
        400: "The input cannot be used, or the Host is foreign.",
        401: "The token is missing or wrong.",
        403: "The Origin is foreign.",
        404: "The memory holds no such label, picture, lesson or question.",
        413: "The input is past a limit.",
        422: "A field is missing or has the wrong type.",
        424: "The server lacks a model or an optional package that this needs.",
        503: "The memory cannot be read or written.",
    }.items()
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    # Escaped to ASCII, because a message may quote input that is not valid Unicode.
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


async def explain_error(request: Request, error: OstensiveError) -> Response:
    return problem(
        next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400), str(error)
    )


async def explain_invalid(request: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer would repeat the whole input."""
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"][1:])) or first["loc"][0]
    if "Expected UploadFile" in first["msg"]:
        return problem(422, f"{field}: upload the file itself; paths and URLs are not read")
    return problem(422, f"{'body' if first['type'] == 'json_invalid' else field}: {first['msg']}")
