"""A run's results, held as the files of `rulegen run`: so pickles and folders share their versioned formats."""

import html
import os
from pathlib import Path
from typing import Any

import pandas as pd

from . import _core

RESULT_FILES = (
    *("rules.json", "rules.txt", "front.json", "metrics.json", "report.html"),
    *("history.csv", "config.yaml", "network.onnx", "learning_curve.csv"),
)


class Results:
    def __init__(self, files: dict[str, bytes], source: str = "rules.json") -> None:
        self.files = files
        self.rules = _core.Rules(files["rules.json"], source, None)
        self.facts = self.rules.describe()

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (self.files,)

    @staticmethod
    def read(path: Path) -> "Results":
        if not path.is_dir():
            return Results({"rules.json": path.read_bytes()}, str(path))
        if not (path / "rules.json").exists():
            hint = f"; search it first, with `rulegen run {path / 'job.yaml'}`" if (path / "job.yaml").exists() else ""
            raise FileNotFoundError(f"{path} has no rules.json{hint}")
        files = {name: (path / name).read_bytes() for name in RESULT_FILES if (path / name).exists()}
        return Results(files, str(path / "rules.json"))

    def file(self, name: str) -> bytes:
        if name not in self.files:
            raise AttributeError(f"these rules have no {name}: it comes with a whole run's recommended rules")
        return self.files[name]

    def member(self, premises: int) -> "Results":
        """Without the files that describe the recommended rules."""
        rules = _core.Rules(self.file("front.json"), "front.json", premises)
        files = {name: self.files[name] for name in ("front.json", "network.onnx") if name in self.files}
        return Results(
            files | {"rules.json": rules.export("json").encode(), "rules.txt": rules.export("text").encode()}
        )

    def table(self) -> Any:
        facts = self.facts
        names = pd.Index([*range(1, len(facts["conditions"])), "else"], name="rule")
        table = pd.DataFrame({"if": facts["conditions"], "then": facts["conclusions"]}, index=names)
        if not facts["figures"]:
            return table
        return table.join(pd.DataFrame(facts["figures"], index=names).dropna(axis=1, how="all"))

    def html(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            table: str = self.table().to_html(na_rep="", float_format="{:.4g}".format)
        scores = html.escape("\n".join(self.facts["scores"]))
        return table + (f"<pre>{scores}</pre>" if scores else "")


def write_folder(folder: Path, files: dict[str, bytes], overwrite: bool) -> None:
    """Results of two runs never mix, and nothing is replaced unasked."""
    present = [name for name in dict.fromkeys((*files, *RESULT_FILES)) if (folder / name).exists()]
    others = [name for name in present if (folder / name).read_bytes() != files.get(name)]
    if others and not overwrite:
        raise FileExistsError(f"{folder} already has {', '.join(others)}; choose another, or give overwrite=True")
    if others and (folder / "checkpoint").exists():
        raise FileExistsError(f"{folder} holds a run of the program, with its checkpoint; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".{name}.{os.getpid()}.draft" for name in files}
    try:
        for name, draft in drafts.items():
            draft.write_bytes(files[name])
        for name in set(others) - set(files):
            (folder / name).unlink()
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


class Report:
    """The page report.html. A notebook shows it inline."""

    def __init__(self, page: str) -> None:
        self.html = page

    def _repr_html_(self) -> str:
        # A frame of its own keeps its styles and its script apart from the notebook's.
        style = "width: 100%; height: 48em; border: 0; background: white"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


class Evaluation(dict[str, Any]):
    """The figures of `rulegen evaluate --json`. It prints as that command's text."""

    text = ""

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"
