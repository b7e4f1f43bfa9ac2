"""A few if-then rules that reproduce a model's decisions.

rules = RuleClassifier(model=fitted).fit(frame)
"""

import ctypes
import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any


def _refuse_older_cpu() -> None:
    check = ctypes.CDLL(str(Path(__file__).with_name("_cpu.so"))).rulegen_lacking_instructions
    check.restype = ctypes.c_char_p
    if lacking := check():
        raise ImportError(
            f"rulegen: this CPU lacks {lacking.decode()}, which this build needs. "
            "Build for it with: pip install . -C cmake.define.RULEGEN_ARCH=x86-64"
        )


_refuse_older_cpu()

from ._core import InputError  # noqa: E402
from ._core import version as __version__  # noqa: E402

if TYPE_CHECKING:
    from ._estimators import RuleClassifier, RuleRegressor, load

__all__ = ["InputError", "RuleClassifier", "RuleRegressor", "__version__", "load"]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # scikit-learn takes a second to import, so that waits until an estimator is wanted.
        if name not in __all__:
            raise AttributeError(f"module 'rulegen' has no attribute {name!r}")
        return getattr(importlib.import_module("._estimators", __name__), name)
