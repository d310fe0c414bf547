"""From C functions to the methods and properties of the package's classes."""

import re
from dataclasses import dataclass, field

from .headers import Function, Variable
from .types import SPREAD, Rule, Types, UnboundError

CLASSES = ("world", "body", "part", "joint", "shape")
# Calls with no arguments that are too much work to be properties.
METHODS = re.compile(r"^lam_world_.*(events|stats|hash|report)$|_(read|bounds)$")
RENAMED = {"type_of": "type", "from": "start", "to": "end"}


@dataclass
class Call:
    """A method, as its C parameters are read one by one."""

    parameters: list[str] = field(default_factory=lambda: ["self"])
    keywords: str = ""
    arguments: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    way: str = "_call"
    result: Rule | None = None


class Calls:
    def __init__(self, types: Types, functions: list[Function]) -> None:
        self.types = types
        self.functions = {function.name: function for function in functions}

    def _own_parameters(self, function: Function, owner: str) -> list[Variable]:
        receiver = {"world": ["lam_world*"], "shape": ["lam_shape*"]}.get(owner, ["lam_world*", f"lam_{owner}"])
        if [parameter.type for parameter in function.parameters[: len(receiver)]] != receiver:
            raise UnboundError(f"it does not act on a {owner}")
        return [parameter for parameter in function.parameters[len(receiver) :] if parameter.type != "lam_error*"]

    def _take(self, call: Call, function: Function, parameter: Variable, is_list: bool) -> None:
        kind = parameter.type
        if kind == "lam_query_filter*":
            call.keywords = "**options: Unpack[QueryFilterOptions]"
            call.arguments.append("fill_query_filter(world, lib.lam_query_filter_defaults(), options)")
        elif kind == "lam_shape**":
            call.way, call.result = "_make", Rule("api.Shape", "{}")
        elif kind in self.types.rules:
            name, rule = RENAMED.get(parameter.name, parameter.name), self.types.writer(kind)
            call.parameters.append(f"{name}: {rule.argument}")
            call.arguments.append(rule.write.format(name))
        elif is_list:
            rule = self.types.reader(kind[:-1])
            call.way, call.result = "_collect", Rule(f"list[{rule.result}]", f"[{rule.read.format('c')} for c in {{}}]")
            call.arguments.insert(0, f'"{kind[:-1]}"')
        elif function.result == "bool":
            rule = self.types.reader(kind[:-1])
            call.setup.append(f'found = ffi.new("{kind}")')
            call.arguments.append("found")
            call.result = Rule(f"{rule.result} | None", rule.read.format("found") + " if {} else None")
        else:
            raise UnboundError(f"no rule takes a {kind}")

    def _lines(self, function: Function, owner: str, name: str) -> list[str]:
        call = Call(way="_change" if function.result == "lam_status" else "_call")
        parameters = self._own_parameters(function, owner)
        is_list = bool(parameters) and parameters[-1].name == "capacity"
        for parameter in parameters[:-1] if is_list else parameters:
            self._take(call, function, parameter, is_list)
        if not call.result and function.result not in ("lam_status", "void"):
            call.result = self.types.reader(function.result)
        body = [*call.setup, f"self.{call.way}({', '.join([f'lib.{function.name}', *call.arguments])})"]
        if call.result:
            body[-1] = f"result = {body[-1]}"
            body += [f"value: {call.result.result} = {call.result.read.format('result')}", "return value"]
        if re.search(r"\bworld\b", " ".join(body)):  # The lock keeps the world's arrays while they are read.
            body = ["world = self._world", "with world._lock:", *(f"    {line}" for line in body)]
        signature = ", ".join(filter(None, [*call.parameters, call.keywords]))
        head = f"def {name}({signature}) -> {call.result.result if call.result else 'None'}:"
        return [head, *(f"    {line}" for line in [repr(function.comment), *body])]

    def _spread(self, getter: Function, setter: Function) -> list[str]:
        lines = []
        for part in self.types.headers.structs[getter.result].fields:
            rule = self.types.writer(part.type)
            lines += [
                "@property",
                f"def {part.name}(self) -> {rule.result}:",
                f"    value: {rule.result} = self._call(lib.{getter.name}).{part.name}",
                "    return value",
                f"@{part.name}.setter",
                f"def {part.name}(self, value: {rule.argument}) -> None:",
                f"    whole = self._call(lib.{getter.name})",
                f"    whole.{part.name} = {rule.write.format('value')}",
                f"    self._change(lib.{setter.name}, whole)",
            ]
        return lines

    def _member(self, function: Function, owner: str) -> list[str]:
        name = function.name.removeprefix(f"lam_{owner}_")
        name = RENAMED.get(name, name)
        if function.result == "lam_status" or self._own_parameters(function, owner) or METHODS.search(function.name):
            return self._lines(function, owner, name)
        setter = self.functions.pop(f"lam_{owner}_set_{name}", None)
        if setter and function.result in SPREAD:
            return self._spread(function, setter)
        lines = ["@property", *self._lines(function, owner, name)]
        return [*lines, f"@{name}.setter", *self._lines(setter, owner, name)] if setter else lines

    def classes(self) -> str:
        """Fails on a function that has no rule, so that none is left out of the package."""
        bodies: dict[str, list[str]] = {owner: [] for owner in CLASSES}
        # Getters go first, and take their setters.
        for function in sorted(self.functions.values(), key=lambda function: "_set_" in function.name):
            owner = function.name.split("_")[1]
            try:
                if owner not in bodies:
                    raise UnboundError("it belongs to no class")
                if function.name in self.functions:
                    bodies[owner] += self._member(function, owner)
            except UnboundError as cause:
                raise UnboundError(f"{function.name} has no binding: {cause}. Call it from python/lamina2d.") from None
        bases = {"world": "WorldHandle", "shape": "ShapeHandle"}
        lines = []
        for owner, body in bodies.items():
            lines += [f"class {owner.title()}Calls({bases.get(owner, 'Member')}):", "    __slots__ = ()"]
            lines += [f"    {line}" for line in body]
        return "\n".join(lines)
