"""Names by content, and writes that are never partial."""

import hashlib
import json
import uuid
from pathlib import Path
from typing import Any

from ostensive.errors import StoreError


def digest(value: Any) -> str:
    """A short name for anything made of JSON's types and paths."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


def write_whole(path: Path, content: bytes) -> None:
    """After a crash the file is absent, as it was, or complete."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from None
