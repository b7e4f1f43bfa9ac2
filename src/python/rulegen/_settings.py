"""Settings as Python values. The library knows their keys, defaults and ranges."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _core

Given: TypeAlias = Mapping[str, Any] | str | os.PathLike[str] | None
Values: TypeAlias = dict[str, str | list[str] | None]


def _text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def _flat(given: Mapping[str, Any], section: str = "") -> Values:
    values: Values = {}
    for key, value in given.items():
        if isinstance(value, Mapping):
            values |= _flat(value, f"{section}{key}.")
        elif isinstance(value, Iterable) and not isinstance(value, str):
            values[section + key] = [_text(item) for item in value]
        else:
            values[section + key] = None if value is None else _text(value)
    return values


class Settings:
    """A mapping, or the path of a YAML file, with what the package adds to it."""

    def __init__(self, given: Given) -> None:
        self.files = [os.fspath(given)] if isinstance(given, str | os.PathLike) else []
        self.values = _flat(given) if isinstance(given, Mapping) else {}
        if given is not None and not self.files and not isinstance(given, Mapping):
            raise TypeError(f"settings must be a dict or a YAML file's path, not {type(given).__name__}")

    def items(self, key: str) -> list[str]:
        return _core.setting_values(self.files, self.values)[key]

    def text(self, key: str) -> str:
        return ",".join(self.items(key))

    def add(self, key: str, items: list[str]) -> None:
        self.values[key] = self.items(key) + items
