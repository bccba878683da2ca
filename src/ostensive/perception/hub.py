"""Where model files come from, and the cache of what is built from them."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from ostensive.errors import ModelError

HUB_PATIENCE_SECONDS = 10


def model_file(source: str | Path, filename: str) -> Path:
    """A file of a model. `source` is a folder or a hub id; the hub is asked only for what is not cached."""
    folder = Path(source).expanduser()
    if not folder.is_dir():
        return _from_hub(str(source), filename)
    if not (folder / filename).is_file():
        raise ModelError(f"the model folder {folder} has no {filename}")
    return folder / filename


def _from_hub(repository: str, filename: str) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants, errors

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        cached = hub.try_to_load_from_cache(repository, filename)
        if isinstance(cached, str):
            return Path(cached)
        # A download retries for half a minute before it gives up, so first see whether anyone answers.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, filename), timeout=HUB_PATIENCE_SECONDS)
        return Path(hub.hf_hub_download(repository, filename))
    except errors.HFValidationError as error:
        raise ModelError(f"the model {repository} is neither a folder nor a hub id") from error
    except Exception as error:  # The client's transport, and so its errors, differ from version to version.
        raise ModelError(
            f"cannot download {filename} of {repository} from the model hub: {cause(error)}"
        ) from error


def cause(error: BaseException) -> str:
    """A library's error as one line."""
    return next((line.strip() for line in str(error).splitlines() if line.strip()), type(error).__name__)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("OSTENSIVE_CACHE") or user_cache_path("ostensive"))


def built(name: str, build: Callable[[Path], None]) -> Path:
    """The cached file or folder `name`. If absent, `build` writes it to the path that it is given.

    It appears whole or not at all, and processes that want it at the same time build it once.
    """
    target = cache_folder() / name
    if target.exists():
        return target

    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"), tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            if not target.exists():
                draft = Path(scratch) / target.name
                build(draft)
                draft.replace(target)
    except OSError as error:
        raise ModelError(
            f"cannot write the model cache {target.parent}: {cause(error)} (OSTENSIVE_CACHE moves it)"
        ) from error
    return target
