"""The C library, and its failures as exceptions."""

from pathlib import Path
from typing import Any

from . import _ffi

ffi: Any = _ffi.ffi
lib: Any = ffi.dlopen(str(Path(__file__).with_name(_ffi.LIBRARY)))


class LaminaError(Exception):
    """A call that the engine refused. A call on a world that fails changes nothing."""


class ArgumentError(LaminaError, ValueError):
    """A NaN, a value out of range or past a limit, or text or bytes that do not follow their format."""


class EmptyError(ArgumentError):
    """Outlines that enclose no area."""


class StaleError(LaminaError):
    """The use of a body, part or joint that has been destroyed."""


class BusyError(LaminaError):
    """A change to a world from inside one of its callbacks."""


_KINDS: dict[int, type[Exception]] = {
    lib.LAM_ERROR_MEMORY: MemoryError,
    lib.LAM_ERROR_EMPTY: EmptyError,
    lib.LAM_ERROR_STALE: StaleError,
    lib.LAM_ERROR_BUSY: BusyError,
}


def exception_of(error: Any) -> Exception:
    return _KINDS.get(error.status, ArgumentError)(ffi.string(error.message).decode(errors="replace"))


def checked(function: Any, *arguments: object) -> None:
    """Calls a function whose last parameter is a `lam_error *`."""
    error = ffi.new("lam_error *")
    if function(*arguments, error):
        raise exception_of(error)


def owned(pointer: Any, free: Any) -> Any:
    if not pointer:
        raise MemoryError
    return ffi.gc(pointer, free)
