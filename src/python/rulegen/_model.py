"""Any estimator or function, as the library asks a model: rows in; classes, probabilities or numbers out."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, is_regressor

from . import _core
from ._columns import Array

Answers: TypeAlias = "tuple[Array, Array, Array]"  # int32 classes, float32 probabilities, float64 numbers.
Kind: TypeAlias = Literal["classes", "probabilities", "probability", "numbers"]


def _answers(classes: Any = (), probabilities: Any = (), numbers: Any = ()) -> Answers:
    as_array = np.ascontiguousarray
    return (as_array(classes, np.int32), as_array(probabilities, np.float32), as_array(numbers, np.float64))


def _in_order(values: Any) -> list[Any]:
    return sorted(set(values), key=lambda value: (isinstance(value, str), value))


def class_values(names: Sequence[str], known: Sequence[Any]) -> dict[str, Any]:
    """The Python value that each class's name stands for: one of the `known`, or else what all the names spell."""
    by_text = {str(value): str(value) if isinstance(value, str) else value for value in reversed(known)}
    texts = list(by_text)
    found = {name: name if name in by_text else _spelling(name, texts) for name in names}
    if any(found.values()):
        return {name: name if text is None else by_text[text] for name, text in found.items()}
    for kind in (int, float, "True".__eq__):
        with contextlib.suppress(ValueError):
            if all(str(kind(name)) == name for name in names):
                return {name: kind(name) for name in names}
    return {name: name for name in names}


def _spelling(name: str, texts: list[str]) -> str | None:
    position = _core.match_class(name, texts)
    return None if position is None else texts[position]


def _torch_function(module: Any, numbers: bool) -> Callable[[Any], Any]:
    """A PyTorch module takes tensors, and as a rule gives logits."""
    torch = sys.modules["torch"]
    gives_logits: list[bool] = []

    def ask(rows: Any) -> Any:
        like = next(module.parameters(), torch.zeros(0))
        modes = [(part, part.training) for part in module.modules()]
        module.eval()
        try:
            with torch.no_grad():
                said = module(torch.tensor(np.asarray(rows, np.float64)).to(like)).cpu().double()
        finally:
            for part, training in modes:
                part.training = training
        lone = said.ndim == 1 or said.shape[1] == 1
        if not gives_logits:
            shares = said.min() >= 0 and (said.max() <= 1 if lone else (said.sum(1) - 1).abs().max() < 1e-3)
            gives_logits.append(not shares and not (lone and numbers))
        return (said if not gives_logits[0] else said.sigmoid() if lone else said.softmax(1)).numpy()

    return ask


class Adapter:
    """Asks a model, and checks its answers. An estimator says what it gives; a function shows it by its first answers.

    `labels` are the classes of y, if any. With `numbers`, a single column of numbers is taken for amounts.
    """

    def __init__(self, model: Any, labels: Sequence[Any], numbers: bool) -> None:
        self.name = getattr(model, "__name__", type(model).__name__)
        self.restore: Callable[[Any], Any] = lambda table: table
        self.classes: list[Any] = []
        self.kind: Kind | None = None
        self._labels = _in_order(labels)
        self._numbers = numbers
        self._predict_proba = getattr(model, "predict_proba", None)
        torch = sys.modules.get("torch")
        if torch is not None and isinstance(model, torch.nn.Module):
            model = _torch_function(model, numbers)
        self._predict = getattr(model, "predict", None) or self._predict_proba or model
        if not callable(self._predict):
            raise TypeError(f"model must be a fitted estimator, a function or an ONNX file's path, not {self.name}")
        if hasattr(model, "classes_") and hasattr(model, "predict"):
            if any(np.ndim(value) > 0 for value in model.classes_):
                raise self._fault("predicts several targets; give a function that picks one")
            self.kind, self.classes = "classes", list(model.classes_)
        else:
            self._predict_proba = None
            self.kind = "numbers" if isinstance(model, BaseEstimator) and is_regressor(model) else None

    @property
    def class_names(self) -> list[str]:
        """As the labels spell them, since 1, 1.0 and True are one class."""
        labels = {label: label for label in self._labels}
        return [str(labels.get(value, value)) for value in self.classes]

    @property
    def has_probabilities(self) -> bool:
        return self._predict_proba is not None or self.kind in ("probabilities", "probability")

    def answer_table(self, table: Any) -> Answers:
        return self.answer(self.restore(table))

    def answer(self, rows: Any) -> Answers:
        # A model may change the frame that it is given, and this one is asked twice.
        said = self._ask(self._predict, rows if self._predict_proba is None else rows.copy())
        array = np.asarray(said)
        if array.ndim == 2 and array.shape[1] == 1:
            array = array[:, 0]
        if array.ndim not in (1, 2) or len(array) != len(rows):
            raise self._fault(f"gave an answer of shape {np.shape(said)} for {len(rows)} rows")
        if pd.isna(array).any():
            raise self._fault("gave a missing answer (NaN or None) for some rows")
        if self.kind is None:
            self._learn(said, array)
        if (array.ndim == 2) != (self.kind == "probabilities"):
            raise self._fault(f"gives {self.kind}, and now gave an answer of shape {array.shape}")
        if self.kind == "numbers":
            return _answers(numbers=array)
        if self.kind != "classes":
            probabilities = self._checked(np.column_stack([1 - array, array]) if array.ndim == 1 else array, len(rows))
            return _answers(probabilities.argmax(axis=1), probabilities)
        if self._predict_proba is None:
            return _answers(self._positions(array))
        # The class is the estimator's own, which need not be the likeliest: it may have a threshold.
        return _answers(self._positions(array), self._checked(self._ask(self._predict_proba, rows), len(rows)))

    def _ask(self, function: Callable[[Any], Any], rows: Any) -> Any:
        try:
            return function(rows)
        except Exception as error:
            error.add_note(f"This happened in the model, {self.name}, when rulegen asked it about {len(rows)} rows.")
            raise

    def _learn(self, said: Any, array: Array) -> None:
        fractions = array.dtype.kind == "f" and (array != np.floor(array)).any()
        if array.ndim == 2:
            count = array.shape[1]
            named = isinstance(said, pd.DataFrame) and not isinstance(said.columns, pd.RangeIndex)
            self.kind = "probabilities"
            self.classes = list(said.columns if named else self._labels if len(self._labels) == count else range(count))
        elif array.dtype.kind in "iuf" and self._numbers:
            self.kind = "numbers"
        elif fractions and array.min() >= 0 and array.max() <= 1:
            self.kind, self.classes = ("probability", self._labels if len(self._labels) == 2 else [0, 1])
        elif fractions:
            self.kind = "numbers"
        else:
            declared = getattr(getattr(said, "dtype", None), "categories", None)
            given = set(pd.unique(array) if declared is None else declared)
            self.kind = "classes"
            self.classes = _in_order(given if given.isdisjoint(self._labels) else {*self._labels, *given})

    def _positions(self, classes: Array) -> Array:
        codes, given = pd.factorize(classes)
        known = {value: position for position, value in enumerate(self.classes)}
        for value in given:
            if value not in known:
                raise self._fault(
                    f"gave {value!r}, which is none of its classes so far; "
                    "a function can name them all by returning a pandas.Categorical"
                )
        positions: Array = np.array([known[value] for value in given])[codes]
        return positions

    def _checked(self, said: Any, rows: int) -> Array:
        probabilities = np.asarray(said)
        if probabilities.shape != (rows, len(self.classes)):
            raise self._fault(
                f"gave probabilities of shape {probabilities.shape} for {rows} rows and {len(self.classes)} classes"
            )
        numeric = probabilities.dtype.kind in "biuf"
        if not (numeric and probabilities.min() >= -1e-6 and np.abs(probabilities.sum(axis=1) - 1).max() < 0.02):
            raise self._fault("gave values that are no probabilities: each row's must be from 0 up, and add up to 1")
        return probabilities

    def _fault(self, text: str) -> ValueError:
        return ValueError(f"the model, {self.name}, {text}")
