from collections.abc import Callable
from typing import Any, TypeAlias, TypedDict

from ._columns import Array, Column
from ._model import Adapter, Answers

_Values: TypeAlias = dict[str, str | list[str] | None]
# The outcomes' names, then each row's position among them as int32; or no names, and float64 numbers.
_Outcomes: TypeAlias = tuple[list[str], bytearray]

class _Facts(TypedDict):
    numbers: bool
    of_number: bool  # Whether the model that they explain gives a number.
    unfinished: bool
    used: list[str]
    conditions: list[str]
    conclusions: list[str | float | None]
    figures: list[dict[str, Any]]
    scores: list[str]
    columns: list[str]
    target: str
    weights: str
    outcomes: list[str]

version: str

class InputError(ValueError): ...

def setting_values(files: list[str], values: _Values, /) -> dict[str, list[str]]: ...
def match_class(name: str, classes: list[str], /) -> int | None: ...
def named_column(columns: list[str], name: str, key: str, /) -> int: ...
def fit(
    columns: list[Column],
    rows: int,
    files: list[str],
    values: _Values,
    adapter: Adapter | None,
    watcher: Callable[[str, float], bool],
    numbers: bool,
    only_prepare: bool,
    /,
) -> tuple[dict[str, bytes], list[str], list[str], list[str]]:
    """The files, the model's classes, the log, and a sentence for each setting that had no effect."""

class Rules:
    def __init__(self, json: bytes, source: str, premises: int | None, /) -> None: ...
    def describe(self) -> _Facts: ...
    def export(self, to: str, /) -> str: ...
    def predict(self, columns: list[Column], out: Array, allow_unseen: bool, /) -> str:
        """Fills `out` with float64 numbers, or else with the deciding rules as uint32. Returns any warning."""

    def explain(self, columns: list[Column], rows: int, fixed: list[str], json: bool, allow_unseen: bool, /) -> str: ...
    def evaluate(
        self, columns: list[Column], rows: int, roles: _Values, by: str, json: bool, allow_unseen: bool, /
    ) -> str: ...
    def model_outcomes(self, answers: Answers, classes: list[str], /) -> _Outcomes: ...
    def network_outcomes(self, columns: list[Column], rows: int, onnx: bytes, /) -> _Outcomes: ...
