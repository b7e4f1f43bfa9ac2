"""A small table with a known rule, and settings that make a run quick."""

import numpy as np
import pandas as pd

QUICK = {"search.generations": 20, "sample.queries": 1000, "islands.count": 2}


def loans(rows=400, seed=0):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "income": random.integers(10, 100, rows),
            "debt": random.uniform(0, 50, rows).round(1),
            "home": random.choice(["own", "rent", "other"], rows),
        }
    )


def risk(frame):
    return np.where((frame["income"] < 40) | ((frame["home"] == "rent") & (frame["debt"] >= 30)), "bad", "good")


def quick(kind, model=None, **settings):
    """Write a setting's dot as two underscores."""
    return kind(model, settings=QUICK | {key.replace("__", "."): value for key, value in settings.items()})
