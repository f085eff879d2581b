"""The user's cache folder, and writes that are all or nothing."""

import mmap
import os
import secrets
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs
import xxhash


def cache_folder() -> Path:
    return Path(os.environ.get("LEXSIMP_CACHE") or platformdirs.user_cache_dir("lexsimp"))


def private_path(*parts: str) -> Path:
    """A path in the cache folder, in a subfolder that only the owner can enter."""
    path = cache_folder().joinpath(*parts)
    cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def digest(*parts: object) -> str:
    return xxhash.xxh3_128_hexdigest(repr(parts).encode())


def write_atomically(path: Path, *chunks: bytes | memoryview, mode: int = 0o666) -> None:
    if path.exists() and not path.is_file():  # /dev/null or a pipe must not be replaced
        path.write_bytes(b"".join(chunks))
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".lexsimp-{secrets.token_hex(6)}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(chunks)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def store(name: str, data: bytes | memoryview) -> None:
    """Keep data for a later run. A full or read-only disk only costs that run time."""
    with suppress(OSError):
        write_atomically(private_path(name), xxhash.xxh3_128_digest(data), data, mode=0o600)


def recall(name: str) -> memoryview | None:
    """What `store` kept, unless it is missing or damaged."""
    try:
        with (cache_folder() / name).open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    except (OSError, ValueError):
        return None
    return data[16:] if xxhash.xxh3_128_digest(data[16:]) == data[:16] else None


@cache
def code_digest() -> str:
    """Changes with the program itself, also between two commits of the same version."""
    return digest([path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))])
