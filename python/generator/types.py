"""How each C type appears in Python: its annotation, and the expressions that carry it across."""

from dataclasses import dataclass

from .headers import Headers, Struct, Variable

# A definition's fields of these types are spread out, as in `friction=0.5`.
SPREAD = ("lam_material", "lam_filter")
# Results that become named tuples.
RECORDS = (
    "stats mass joint_reading break_event joint_events touch contact_event contact_events sensor_overlap sensor_events "
    "body_event body_events hit share closest nearest overlap piece cut_report"
)
# Definitions that are filled from keyword arguments, with the fields that are not.
OPTIONS = {
    "world_def": "",
    "body_def": "shape",
    "part_def": "shape",
    "joint_def": "type bodies local separate_springs",
    "query_filter": "",
    "cut": "bodies capacity count area",
    "character_def": "shape filter",
    "item": "",
    "separate_def": "conflict_capacity",
    "nest_item": "sheet",
    "nest_def": "angle_count",
    "draw_def": "",
}


class UnboundError(Exception):
    """Something that the generator has no rule for."""


@dataclass
class Rule:
    """The two expressions have `{}` for the value. In them, `world` is the World."""

    result: str
    read: str
    argument: str = ""
    write: str = ""


def pascal(name: str) -> str:
    return name.removeprefix("lam_").title().replace("_", "")


def word(constant: str) -> str:
    name = constant.lower().removeprefix("lam_")
    for prefix in ("error_", "fill_", "draw_", "trace_", "mix_"):
        name = name.removeprefix(prefix)
    return name


class Types:
    def __init__(self, headers: Headers) -> None:
        self.headers = headers
        limit = "tuple[float, float] | None"
        self.rules = {
            "double": Rule("float", "{}", "float", "{}"),
            "bool": Rule("bool", "bool({})", "bool", "bool({})"),
            "uint64_t": Rule("int", "{}", "int", "values.bits({})"),
            "lam_shape*": Rule("api.Shape", "api.Shape._share({})", "api.Shape", "api.Shape._pointer_of({})"),
            "lam_limit": Rule(limit, "values.read_limit({})", limit, "values.limit({})"),
        }
        for name in ("int", "int32_t", "uint32_t", "size_t"):
            self.rules[name] = Rule("int", "{}", "int", "{}")
        for name in ("vec2", "pose", "bounds", "affine", "fluid", "motor", "spring"):
            kind = f"values.{pascal(name)}"
            self.rules[f"lam_{name}"] = Rule(
                kind, f"values.read_{name}({{}})", "values.Numbers", f"values.{name}({{}})"
            )
        for name in ("body", "part", "joint"):
            kind = f"api.{pascal(name)}"
            self.rules[f"lam_{name}"] = Rule(kind, f"world._member({kind}, {{}})", kind, f"world._id_of({kind}, {{}})")
        for name in headers.enums:
            kind, words = pascal(name), name.upper()
            self.rules[name] = Rule(kind, f"{words}[{{}}]", kind, f"values.choice({words}, {{}})")
        for name in RECORDS.split():
            self.rules[f"lam_{name}"] = Rule(pascal(name), f"read_{name}(world, {{}})")

    def reader(self, type_name: str) -> Rule:
        if type_name not in self.rules:
            raise UnboundError(f"no rule reads a {type_name}")
        return self.rules[type_name]

    def writer(self, type_name: str) -> Rule:
        if not self.reader(type_name).write:
            raise UnboundError(f"no rule writes a {type_name}")
        return self.rules[type_name]

    def enums(self) -> str:
        lines = []
        for name, constants in self.headers.enums.items():
            words = ", ".join(f'"{word(constant)}"' for constant in constants)
            lines += [f"{pascal(name)} = Literal[{words}]", f"{name.upper()}: tuple[{pascal(name)}, ...] = ({words})"]
        return "\n".join(lines)

    def _field(self, field: Variable, counts: list[str]) -> tuple[str, str]:
        """The annotation of a record's field, and the expression that reads it from `c`."""
        source = f"c.{field.name}"
        rule = self.reader(field.type.removesuffix("*"))
        if field.type.endswith("*"):
            return f"list[{rule.result}]", f"[{rule.read.format(source + '[i]')} for i in range(c.{counts.pop(0)})]"
        if not field.length:
            return rule.result, rule.read.format(source)
        kinds, items = [rule.result] * field.length, [rule.read.format(f"{source}[{i}]") for i in range(field.length)]
        if field.type == "lam_body":  # The first of a joint's may be the fixed world.
            kinds[0], items[0] = f"{kinds[0]} | None", f"{items[0]} if {source}[0].generation else None"
        return f"tuple[{', '.join(kinds)}]", f"({', '.join(items)})"

    def record(self, struct: Struct) -> str:
        counts = [field.name for field in struct.fields if field.name.endswith("_count")]
        shown = [field for field in struct.fields if field.name not in counts and field.type != "void*"]
        kinds, reads = zip(*(self._field(field, counts) for field in shown), strict=True)
        name = pascal(struct.name)
        lines = [f"class {name}(NamedTuple):", f"    {struct.comment!r}"]
        lines += [f"    {field.name}: {kind}" for field, kind in zip(shown, kinds, strict=True)]
        lines += [
            f"def read_{struct.name[4:]}(world: Any, c: Any) -> {name}:",
            f"    return {name}({', '.join(reads)})",
        ]
        return "\n".join(lines)

    def options(self, name: str) -> str:
        """A typed dictionary of a definition's keywords, and a function that makes the struct of them."""
        keys, cases = [], []
        for outer in self.headers.structs[f"lam_{name}"].fields:
            spread = outer.type in SPREAD
            for field in self.headers.structs[outer.type].fields if spread else [outer]:
                rule = self.rules.get(field.type)
                if not rule or outer.name in OPTIONS[name].split():  # Hooks and user pointers have no rule.
                    continue
                kind, value = rule.argument, rule.write.format("value")
                if field.length == 2:
                    kind, value = f"tuple[{kind}, {kind}]", f"values.pair(value, values.{field.type[4:]})"
                keys.append(f"    {field.name}: {kind}")
                path = f"{outer.name}.{field.name}" if spread else field.name
                cases.append(f'            case "{field.name}": c.{path} = {value}')
        short = name.removesuffix("_def")
        kind = f"{pascal(short)}Options"
        return "\n".join(
            [
                f"class {kind}(TypedDict, total=False):",
                *keys,
                f"def fill_{short}(world: Any, defaults: Any, options: Mapping[str, Any]) -> Any:",
                f'    c = ffi.new("lam_{name} *", defaults)',
                "    for key, value in options.items():",
                "        match key:",
                *cases,
                f"            case _: values.refuse_keyword(key, {kind}.__annotations__)",
                "    return c",
            ]
        )
