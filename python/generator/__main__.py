"""Usage: python -m generator FOLDER LIBRARY_FILE

Writes _ffi.py, and _generated.py with a method for each C function that the package's own source does not call.
"""

import re
import sys
from pathlib import Path

import cffi

from .calls import Calls
from .headers import Headers
from .types import OPTIONS, RECORDS, Types

PACKAGE = Path(__file__).resolve().parents[1] / "lamina2d"
# `user_data` is a Python object, and kept on that side. Each primitive has a constructor of its own.
REPLACED = re.compile(r"_user_data$|^lam_shape_from_primitive$")

HEAD = """\
# Made from the C headers by python/generator.
from __future__ import annotations
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict
import lamina2d as api
from . import values
from ._handles import Member, ShapeHandle, WorldHandle
from ._library import ffi, lib
if TYPE_CHECKING:
    from typing_extensions import Unpack
"""


def module(headers: Headers) -> str:
    types = Types(headers)
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.glob("*.py"))
    by_hand = set(re.findall(r"\blib\.(lam_\w+)", source))
    left = [call for call in headers.functions if call.name not in by_hand and not REPLACED.search(call.name)]
    parts = [HEAD, types.enums()]
    parts += [types.record(headers.structs[f"lam_{name}"]) for name in RECORDS.split()]
    parts += [types.options(name) for name in OPTIONS]
    return "\n\n".join([*parts, Calls(types, left).classes()]) + "\n"


def main(folder: str, library: str) -> None:
    headers = Headers()
    ffi = cffi.FFI()
    ffi.cdef(headers.declarations())
    ffi.set_source("_ffi", None)
    path = Path(folder, "_ffi.py")
    ffi.emit_python_code(str(path))
    path.write_text(f"# mypy: ignore-errors\n{path.read_text()}\nLIBRARY = {library!r}\n")
    Path(folder, "_generated.py").write_text(module(headers), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
