"""Runs the docs' examples against stand-ins for the SDK. As in an offline plan, an output is unknown.

Reads a JSON list of sources on stdin. Writes, for each, the resources that it declares, or null if it does not run.
"""

import builtins
import json
import sys
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"


class Unknown:
    """Anything that only a deployment could tell. Its own fields are mangled, so that they hide no output."""

    def __init__(self, origin: object = None) -> None:
        self.__origin = origin

    def __getattr__(self, name: str) -> "Unknown":
        return Unknown()

    def __getitem__(self, key: object) -> "Unknown":
        return Unknown()

    def __call__(self, *arguments: object, **keywords: object) -> "Unknown":
        return Unknown()

    def __iter__(self) -> Iterator[object]:
        return iter([])

    def __str__(self) -> str:
        return UNKNOWN

    def __json__(self) -> object:
        return self.__origin or UNKNOWN


class Resource(Unknown):
    def __init__(self, index: int, inputs: dict[str, object]) -> None:
        super().__init__()
        self.__index, self.__inputs = index, inputs

    def __getattr__(self, name: str) -> Unknown:
        echoed = self.__inputs.get(name)
        return Unknown(
            {"@resource": self.__index, "output": name, "value": echoed if isinstance(echoed, str) else UNKNOWN}
        )


class Member:
    """`gcp`, or a module, class or function in it."""

    def __init__(self, path: list[str], declared: list[object]) -> None:
        self.__path, self.__declared = path, declared

    def __getattr__(self, name: str) -> "Member":
        return Member([*self.__path, name], self.__declared)

    def __call__(self, /, *arguments: object, opts: object = None, **inputs: object) -> Unknown:
        if not self.__path[-1][0].isupper():
            return Unknown()
        self.__declared.append({"class": ".".join(self.__path), "name": str(arguments[0]), "inputs": inputs})
        return Resource(len(self.__declared) - 1, inputs)


def record(source: str) -> object:
    declared: list[object] = []

    def load(name: str, *rest: Any) -> object:
        text = SimpleNamespace(dumps=lambda value: json.dumps(value, default=str))
        return {"pulumi": Unknown(), "pulumi_gcp": Member([], declared), "base64": Unknown(), "json": text}[name]

    try:
        exec(source, {"__builtins__": {**vars(builtins), "__import__": load, "open": Unknown()}})
        return json.loads(json.dumps(declared, default=lambda unknown: unknown.__json__()))
    except Exception:
        return None


if __name__ == "__main__":
    json.dump([record(source) for source in json.load(sys.stdin)], sys.stdout)
