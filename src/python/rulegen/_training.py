"""Turns the arguments of `fit` into the table, the settings and the model of a run."""

import os
import warnings
from typing import Any

import pandas as pd

from . import _core
from ._columns import Rows, categorical, encode, unused_name
from ._model import Adapter
from ._progress import Progress
from ._settings import Settings


class Training:
    def __init__(self, rows: Rows, settings: Settings, numbers: bool) -> None:
        if len(rows) == 1:
            raise ValueError("X has only 1 sample, and rules need more rows")
        self.rows = rows
        self.settings = settings
        self.numbers = numbers
        self.banded = bool(settings.items("decision.bands"))
        self.columns = [encode(name, rows.series(i)) for i, name in enumerate(rows.names)]
        self.labels: list[Any] = []  # The classes of y.
        self.adapter: Adapter | None = None
        self._amounts = ""  # The column of y, when it holds numbers.
        settings.add("data.categorical", [column.name for column in self.columns if _holds_codes(column.source)])

    def _role(self, key: str, wanted: str) -> str:
        """Names a column that is not in X. A settings file may have a name for it."""
        name = self.settings.text(key) or unused_name(wanted, [column.name for column in self.columns])
        if name in self.rows.names:
            raise ValueError(f"{key} names a column of X, so it cannot be given as an argument too")
        self.settings.values[key] = name
        return name

    def add_labels(self, y: Any) -> None:
        if y is None:
            if target := self.settings.text("data.target"):
                column = self.columns[_core.named_column(self.rows.names, target, "data.target")]
                self.labels = [] if self.numbers else list(column.source.dropna().unique())
            return
        series = self.rows.beside(y, "y")
        name = self._role("data.target", "label" if series.name is None else str(series.name))
        column = encode(name, series)
        if not column.categories and (self.numbers or self.banded):
            self._amounts = name
        elif not column.categories and (column.cells % 1 > 0).any():
            raise ValueError("Unknown label type: y is continuous; use RuleRegressor, or set decision.bands")
        else:
            column = categorical(name, series)
            self.labels = list(series.dropna().unique())
        self.columns.append(column)

    def add_weights(self, sample_weight: Any) -> None:
        if sample_weight is not None:
            series = self.rows.beside(sample_weight, "sample_weight").astype(float)
            if not series.any():
                raise ValueError("sample_weight is zero for every row; some weight must be above zero")
            self.columns.append(encode(self._role("data.weights", "sample_weight"), series))

    def set_model(self, model: Any) -> None:
        settings = self.settings
        if isinstance(model, str | os.PathLike):
            settings.values["network.file"] = os.fspath(model)
        elif model is not None:
            amounts = self.numbers or (self.banded and not settings.text("decision.class"))
            self.adapter = Adapter(model, self.labels, amounts)
            self.adapter.restore = lambda table: self.rows.restore(self.columns, table)
        trains = model is None and not settings.text("network.file") and not settings.text("data.answers")
        if trains and not settings.text("data.target"):
            raise ValueError("without a model, fit requires y to be passed, but the target y is None")
        if self.numbers:
            settings.values["network.output"] = "number"
            if trains and self._amounts:  # Or two different numbers would be taken for classes.
                settings.add("data.numeric", [self._amounts])
        elif not self.banded and not settings.text("network.file") and not settings.text("data.answers"):
            settings.values["network.output"] = "classes"

    def run(self, show_progress: bool | None, only_prepare: bool) -> tuple[dict[str, bytes], list[str], list[str]]:
        """The files, the model's classes and the log."""
        sources = self.settings.files, self.settings.values
        with Progress(show_progress) as progress:
            files, classes, log, ignored = _core.fit(
                self.columns, len(self.rows), *sources, self.adapter, progress, self.numbers, only_prepare
            )
        for sentence in ignored:
            warnings.warn(sentence, stacklevel=4)
        return files, classes, log


def _holds_codes(series: Any) -> bool:
    """Whether the user made categories of numbers. Those of words need no saying, and are screened as in a file."""
    return isinstance(series.dtype, pd.CategoricalDtype) and series.dtype.categories.dtype.kind in "iuf"
