"""Reads the core's public headers, whose declarations are regular enough for a few patterns."""

import re
from dataclasses import dataclass
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
COMMENT = r"(?:^ *//.*\n)*"


@dataclass
class Variable:
    """A field or a parameter. Its type has no `const`, and a `*` for each level of pointer."""

    type: str
    name: str
    length: int = 0


@dataclass
class Struct:
    name: str
    fields: list[Variable]
    comment: str


@dataclass
class Function:
    name: str
    result: str
    parameters: list[Variable]
    comment: str


def plain(comment: str) -> str:
    return " ".join(line.strip().removeprefix("//").strip() for line in comment.splitlines())


def variables(declaration: str) -> list[Variable]:
    """Those of a declaration such as `const lam_part *a, b[2]`. A pointer to a function gives none."""
    if "(" in declaration or declaration.strip() in ("", "void"):
        return []
    base, names = declaration.replace("const ", "").split(maxsplit=1)
    found = re.findall(r"(\**)(\w+)(?:\[(\d+)\])?", names)
    return [Variable(base + stars, name, int(length or 0)) for stars, name, length in found]


class Headers:
    def __init__(self) -> None:
        self._seen: set[str] = set()
        self.text = self._expand("lamina/lamina.h")
        self.enums = {
            name: re.findall(r"^ *(LAM_\w+)", body, re.M)
            for name, body in re.findall(r"^typedef enum (\w+) \{(.*?)^\}", self.text, re.M | re.S)
        }
        structs = re.findall(rf"({COMMENT})^typedef struct (\w+) \{{((?s:.*?))^\}}", self.text, re.M)
        self.structs = {
            name: Struct(name, [v for d in re.sub("//.*", "", body).split(";") for v in variables(d)], plain(comment))
            for comment, name, body in structs
        }
        self.functions = self._functions()

    def _expand(self, name: str) -> str:
        if name in self._seen:
            return ""
        self._seen.add(name)
        text = (INCLUDE / name).read_text(encoding="utf-8")
        return re.sub(r'#include "(.*)"', lambda match: self._expand(match[1]), text)

    def _functions(self) -> list[Function]:
        found: list[Function] = []
        for comment, head, inside in re.findall(rf"({COMMENT})^LAM_API ([^(]*)\(([^;]*)\);", self.text, re.M):
            (own,) = variables(head)
            parameters = [v for parameter in inside.split(",") for v in variables(parameter)]
            # One comment may stand for a run of declarations.
            found.append(Function(own.name, own.type, parameters, plain(comment) or found[-1].comment))
        return found

    def declarations(self) -> str:
        """The text as cffi takes it."""
        return re.sub(r"^#.*|^static inline[^}]*}|LAM_API ", "", self.text, flags=re.M)
