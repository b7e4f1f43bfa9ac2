"""The scikit-learn estimators."""

import copy
import io
import json
import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._columns import Array, Column, Rows, encode, generated_names, unused_name
from ._conventions import KeepsModel
from ._model import Adapter, class_values
from ._results import Evaluation, Report, Results, write_folder
from ._settings import Given, Settings, Values
from ._training import Training


class _RuleEstimator(KeepsModel, BaseEstimator):  # type: ignore[misc]
    _gives_numbers: ClassVar[bool]

    def __init__(
        self, model: Any = None, *, settings: Given = None, random_state: Any = None, progress: bool | None = None
    ) -> None:
        self._set_model(model)
        self.settings = settings
        self.random_state = random_state
        self.progress = progress

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Finds the rules. Beside a model, the labels `y` serve only to report accuracy and to split the rows.

        Ctrl-C during the search keeps the best rules so far.
        """
        training = self._training(X, y, sample_weight)
        files, self._model_classes, self.log_ = training.run(self.progress, only_prepare=False)
        self._labels = training.labels
        self._known_classes = [*training.labels, *(training.adapter.classes if training.adapter else [])]
        self._set_columns(training.rows.names, training.rows.named)
        self._set_results(Results(files))
        if self._results.facts["unfinished"]:
            warnings.warn("the search was stopped; these are the best rules so far", ConvergenceWarning, stacklevel=2)
        return self

    def prepare(
        self, folder: str | os.PathLike[str], X: Any, y: Any = None, sample_weight: Any = None, overwrite: bool = False
    ) -> Path:
        """Asks the model all that `fit` would, and stores the answers for a search elsewhere.

        Returns the settings file to give to `rulegen run`, which needs neither Python nor the model.
        """
        files, _, _ = self._training(X, y, sample_weight).run(self.progress, only_prepare=True)
        write_folder(Path(folder), files, overwrite)
        return Path(folder) / "job.yaml"

    def predict(self, X: Any, allow_unseen: bool = False) -> Array:
        """Each row's class or number; None where standalone rules leave it undecided.

        A table whose answers mostly rest on cells that training never saw is refused, unless `allow_unseen`.
        """
        rows = self._rows(X)
        found: Array = np.empty(len(rows), np.float64 if self._gives_numbers else np.uint32)
        if warning := self._results.rules.predict(self._columns(rows), found, allow_unseen):
            warnings.warn(warning, stacklevel=2)
        return found if self._gives_numbers else self._conclusions.take(found)

    def explain(self, X: Any, fixed: Sequence[str] = (), words: bool = True, allow_unseen: bool = False) -> Any:
        """For each row, the reason for its prediction and the smallest change that alters it, as a DataFrame.

        No change touches the `fixed` columns. Without `words`, `because` holds premises as in rules.json, and
        `to_change` a dict of new values.
        """
        rows = self._rows(X)
        fixed = [fixed] if isinstance(fixed, str) else list(fixed)
        text = self._results.rules.explain(self._columns(rows, True), len(rows), fixed, not words, allow_unseen)
        if words:
            table = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False, na_values=[""])
            table["precision"] = table["precision"].astype(float)
            table["rule"] = [rule if rule == "else" else int(rule) for rule in table["rule"]]
        else:
            table = pd.DataFrame([json.loads(line) for line in text.rstrip("\n").split("\n")])
        table["prediction"] = self.predict(X, allow_unseen=True)
        table["changes_to"] = table["changes_to"].map(self._value_of, na_action="ignore")
        return table.set_index(rows.frame.index)

    def evaluate(
        self, X: Any, y: Any = None, sample_weight: Any = None, by: str = "", allow_unseen: bool = False
    ) -> Evaluation:
        """Fidelity to the model and accuracy on these rows, for each rule and class, and each group of column `by`."""
        rows = self._rows(X)
        columns = self._columns(rows, True)
        beside = {"data.answers": self._model_outcomes(rows, columns)}
        for key, what, values in (("data.target", "y", y), ("data.weights", "sample_weight", sample_weight)):
            beside[key] = None if values is None else encode(what, rows.beside(values, what))
        roles: Values = {}
        for key, column in beside.items():
            if column is not None:
                roles[key] = column.name = unused_name(column.name, rows.names)
                columns.append(column)
        evaluate = self._results.rules.evaluate
        evaluation = Evaluation(json.loads(evaluate(columns, len(rows), roles, by, True, allow_unseen)))
        evaluation.text = evaluate(columns, len(rows), roles, by, False, allow_unseen)
        return evaluation

    def member(self, premises: int) -> Self:
        """The largest rule base of the front within this size, as a fitted estimator."""
        check_is_fitted(self)
        member = copy.copy(self)
        member._set_results(self._results.member(premises))
        return member

    def export(self, to: str) -> str:
        """The rules as "text", "markdown", "sql", "python", "c" or "json"."""
        check_is_fitted(self)
        return self._results.rules.export(to)

    def report(self) -> Report:
        check_is_fitted(self)
        return Report(self._results.file("report.html").decode())

    def save(self, folder: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Writes the result files of `rulegen run`. `rulegen.load` reads them back."""
        check_is_fitted(self)
        write_folder(Path(folder), self._results.files, overwrite)

    @property
    def rules_(self) -> Any:
        """A DataFrame with a line for each rule, and its figures on the training rows."""
        check_is_fitted(self)
        return self._results.table()

    @property
    def metrics_(self) -> Any:
        """The contents of metrics.json."""
        check_is_fitted(self)
        return json.loads(self._results.file("metrics.json"))

    @property
    def front_(self) -> Any:
        """A DataFrame with the figures of the best rule base of each size."""
        return pd.DataFrame(self.metrics_["front"])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_results")

    def __str__(self) -> str:
        if not self.__sklearn_is_fitted__():
            return repr(self)
        return self._results.files.get("rules.txt", b"").decode() or self.export("text")

    def _repr_html_(self) -> str | None:
        return self._results.html() if self.__sklearn_is_fitted__() else None

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        page = self._repr_html_()
        return {"text/plain": str(self)} | ({"text/html": page} if page else {})

    def _training(self, X: Any, y: Any, sample_weight: Any) -> Training:
        settings = Settings(self.settings)
        if (state := self.random_state) is not None:
            settings.values["seed"] = str(state.randint(2**31) if isinstance(state, np.random.RandomState) else state)
        training = Training(Rows(X), settings, self._gives_numbers)
        training.add_labels(y)
        training.add_weights(sample_weight)
        training.set_model(self.model)
        return training

    def _set_columns(self, names: list[str], named: bool) -> None:
        self._names = names
        self.n_features_in_ = len(names)
        if named:
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    def _set_results(self, results: Results) -> None:
        self._results = results
        if self._gives_numbers:
            return
        given = [None if name is None else str(name) for name in results.facts["conclusions"]]
        named = [name for name in given if name is not None]
        names = self._model_classes if set(named) <= set(self._model_classes) else results.facts["outcomes"]
        names = list(dict.fromkeys([*names, *named] if not set(named).isdisjoint(names) else named))
        self._values = class_values(names, self._known_classes)
        self.classes_ = pd.Series(list(self._values.values())).to_numpy()
        conclusions = [None if name is None else self._values[name] for name in given]
        self._conclusions: Array = np.array(conclusions, object if None in given else self.classes_.dtype)

    def _value_of(self, said: Any) -> Any:
        return float(said) if self._gives_numbers else self._values.get(said, said)

    def _rows(self, X: Any) -> Rows:
        """Columns go by name, or by position where either side has no names."""
        check_is_fitted(self)
        rows = Rows(X)
        if rows.named and (hasattr(self, "feature_names_in_") or not set(self._names).isdisjoint(rows.names)):
            return rows
        if len(rows.names) != self.n_features_in_:
            name, expected = type(self).__name__, self.n_features_in_
            raise ValueError(f"X has {len(rows.names)} features, but {name} is expecting {expected} features as input")
        rows.names = self._names
        return rows

    def _columns(self, rows: Rows, every: bool = False) -> list[Column]:
        """Those that the rules use. If one is not there by its exact name, the library looks among all."""
        used = set(self._results.facts["used"])
        every = every or not used <= set(rows.names)
        return [encode(name, rows.series(i)) for i, name in enumerate(rows.names) if every or name in used]

    def _model_outcomes(self, rows: Rows, columns: list[Column]) -> Column | None:
        facts, rules, onnx = (self._results.facts, self._results.rules, self._results.files.get("network.onnx"))
        if self.model is not None and not isinstance(self.model, str | os.PathLike):
            adapter = Adapter(self.model, self._labels, facts["of_number"])
            inputs = [name for name in self._names if name not in (facts["target"], facts["weights"])]
            place = {name: position for position, name in enumerate(rows.names)}
            positions = [place[name] if name in place else _core.named_column(rows.names, name, "X") for name in inputs]
            table = rows.frame.iloc[:, positions].copy() if rows.is_frame else rows.data[:, positions]
            answers = adapter.answer(table)
            names, cells = rules.model_outcomes(answers, adapter.class_names)
        elif onnx is not None:
            names, cells = rules.network_outcomes(columns, len(rows), onnx)
        else:
            return None
        return Column("model", np.frombuffer(cells, np.int32 if names else np.float64), names)


class RuleClassifier(ClassifierMixin, _RuleEstimator):  # type: ignore[misc]
    """If-then rules that give a model's classes.

    Parameters
    ----------
    model
        A fitted estimator; a function from X to classes, probabilities or numbers; or the path of an ONNX file.
        Without it, rulegen trains its own network on the labels.
    settings
        A dict such as ``{"rules.max_total_premises": 32}``, or the path of a YAML file.
        `rulegen config` lists the keys.
    random_state
        Takes the place of the setting `seed`.
    progress
        Whether to show a progress bar; by default, in notebooks and terminals.
    """

    _gives_numbers = False

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that get their label. An undecided row does not."""
        rows = Rows(X)
        right = self.predict(X).astype(object) == rows.beside(y, "y").to_numpy(object, na_value=np.nan)
        return float(np.average(right, weights=sample_weight))


class RuleRegressor(RegressorMixin, _RuleEstimator):  # type: ignore[misc]
    """If-then rules that give a model's number, or a classifier's probability. The parameters are RuleClassifier's."""

    _gives_numbers = True


def load(path: str | os.PathLike[str]) -> RuleClassifier | RuleRegressor:
    """The rules in a rules.json, or the results in a folder of `save` or of `rulegen run`, as a fitted estimator."""
    results = Results.read(Path(path))
    facts = results.facts
    estimator = RuleRegressor() if facts["numbers"] else RuleClassifier()
    names = [name for name in facts["columns"] if name not in (facts["target"], facts["weights"])] or facts["used"]
    estimator._set_columns(names, named=names != generated_names(len(names)))
    estimator._model_classes, estimator._labels, estimator._known_classes = [], [], []
    estimator._set_results(results)
    if facts["unfinished"]:
        warnings.warn(f"{path} is from an unfinished run", ConvergenceWarning, stacklevel=2)
    return estimator
