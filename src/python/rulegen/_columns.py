"""From pandas and NumPy to the library's columns, and back to what a model was fitted on."""

import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.exceptions import DataConversionWarning

Array: TypeAlias = "np.ndarray[Any, Any]"

MILLISECONDS_A_DAY = 86_400_000
SPACES = " \t\r\n"  # The library takes these off each text.


@dataclass
class Column:
    """Numbers, with NaN for a missing cell; or int32 positions in `categories`, with -1."""

    name: str
    cells: Array
    categories: list[str] = field(default_factory=list)
    dates: bool = False  # The numbers are days since 1970-01-01.
    source: Any = None  # The Series that it was made from.

    def restore(self, cells: bytearray, categories: list[str] | None) -> Any:
        """Rows that the library made of this column, as a Series of the user's dtype."""
        if categories is not None:
            examples, position_of = self._examples
            positions = np.array([position_of.get(text, 0) for text in (*categories, "")])
            return examples.take(positions[np.frombuffer(cells, np.int32)]).reset_index(drop=True)
        numbers, dtype = pd.Series(np.frombuffer(cells)), self.source.dtype
        if dtype.kind == "m":
            return pd.to_timedelta(numbers, unit="s").astype(dtype)
        if not self.dates:
            return numbers.astype(dtype)
        times = pd.to_datetime((numbers * MILLISECONDS_A_DAY).round(), unit="ms")
        first = self.source.iloc[self.source.notna().to_numpy().argmax()]
        if not hasattr(first, "hour"):
            return times.dt.date.astype(dtype)
        return (times.dt.tz_localize("UTC").dt.tz_convert(first.tzinfo) if first.tzinfo else times).astype(dtype)

    @cached_property
    def _examples(self) -> tuple[Any, dict[str, int]]:
        """One of the user's cells for each category, and for the missing ones, with its position by text."""
        codes, rows = np.unique(self.cells, return_index=True)
        texts = [self.categories[code].strip(SPACES) if code >= 0 else "" for code in codes]
        return self.source.iloc[rows], {text: i for i, text in reversed(list(enumerate(texts)))}


def categorical(name: str, series: Any) -> Column:
    try:
        codes, values = pd.factorize(series)
    except TypeError as error:
        raise TypeError(f"column {name!r}: each argument must be a string, a number or a date ({error})") from None
    return Column(name, codes.astype(np.int32), [str(value) for value in values], source=series)


def _days(name: str, series: Any) -> Column:
    times = pd.to_datetime(series, utc=True).dt.tz_localize(None)
    milliseconds = times.to_numpy("datetime64[ms]", na_value=np.datetime64("NaT"))
    days = np.where(np.isnat(milliseconds), np.nan, milliseconds.view(np.int64) / MILLISECONDS_A_DAY)
    return Column(name, days, dates=True, source=series)


def encode(name: str, series: Any) -> Column:
    dtype = series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return categorical(name, series)
    held = pd.api.types.infer_dtype(series, skipna=True) if dtype.kind == "O" else ""
    if dtype.kind == "c":
        raise ValueError(f"Complex data not supported, as in column {name!r}")
    if dtype.kind == "M" or held in ("date", "datetime"):
        return _days(name, series)
    if dtype.kind == "m":
        series, durations = series.dt.total_seconds(), series
        return Column(name, series.to_numpy(np.float64, na_value=np.nan), source=durations)
    if dtype.kind not in "iuf" and held not in ("integer", "floating", "mixed-integer-float", "decimal"):
        return categorical(name, series)
    as_it_is = isinstance(dtype, np.dtype) and dtype in (np.float64, np.float32, np.int64)
    cells = series.to_numpy() if as_it_is else series.to_numpy(np.float64, na_value=np.nan)
    # Whole numbers with more digits than a double keeps are codes, as they are in a file.
    if dtype.kind in "iu" and max(np.fmax.reduce(cells), -np.fmin.reduce(cells)) >= 2**53:
        return categorical(name, series)
    return Column(name, cells, source=series)


class Rows:
    """The user's X, whether a DataFrame or an array."""

    def __init__(self, data: Any) -> None:
        sparse = sys.modules.get("scipy.sparse")
        if sparse is not None and sparse.issparse(data):
            raise TypeError("sparse input is not supported; convert it with X.toarray()")
        data = data.to_pandas() if hasattr(data, "to_pandas") else data
        self.is_frame = isinstance(data, pd.DataFrame)
        if not self.is_frame:
            # A list of rows may mix numbers and words, which NumPy would turn all into words.
            array = np.asarray(data)
            data = np.asarray(data, dtype=object) if array.dtype.kind == "U" else array
            if data.ndim != 2:
                raise ValueError(f"X must be a table, and has the shape {data.shape}. Reshape your data to 2-D")
        for count, what in zip(data.shape, ("sample", "feature"), strict=True):
            if count == 0:
                raise ValueError(f"X has 0 {what}(s) (shape={data.shape}) while a minimum of 1 is required.")
        self.data = data
        self.frame = data if self.is_frame else pd.DataFrame(data, copy=False)
        self.named = any(isinstance(name, str | tuple) for name in self.frame.columns)
        self.names = [str(name) for name in self.frame.columns] if self.named else generated_names(data.shape[1])

    def __len__(self) -> int:
        return len(self.frame)

    def series(self, position: int) -> Any:
        return self.frame.iloc[:, position]

    def beside(self, values: Any, what: str) -> Any:
        """Labels or weights as a Series. Like scikit-learn, it goes by position, whatever the index."""
        if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
            values = values.iloc[:, 0]
        if not isinstance(values, pd.Series | pd.Categorical):
            values = np.asarray(values)
            if values.ndim == 2 and values.shape[1] == 1 and what == "y":
                message = "A column-vector y was passed when a 1d array was expected."
                warnings.warn(message, DataConversionWarning, stacklevel=4)
                values = values[:, 0]
        if values.shape != (len(self),):
            raise ValueError(f"{what} must have one value for each of {len(self)} rows, and has shape {values.shape}")
        return pd.Series(values)

    def restore(self, columns: Sequence[Column], made: dict[str, tuple[bytearray, list[str] | None]]) -> Any:
        """A table that the library made of these columns, in the form that X has."""
        kept = [position for position, name in enumerate(self.names) if name in made]
        series = [columns[position].restore(*made[self.names[position]]) for position in kept]
        if not self.is_frame:
            return np.column_stack([one.to_numpy(self.data.dtype) for one in series])
        frame = pd.concat(series, axis=1)
        frame.columns = self.frame.columns[kept]
        return frame


def generated_names(count: int) -> list[str]:
    """As for a file without a header."""
    return [f"column_{number}" for number in range(1, count + 1)]


def unused_name(wanted: str, names: Sequence[str]) -> str:
    while wanted in names:
        wanted += "_"
    return wanted
