"""The estimators, as a notebook uses them."""

import datetime
import os
import pickle
import signal
import sqlite3
import threading
import time
import unittest
import warnings
from unittest import mock

import numpy as np
import pandas as pd
from loans import loans, quick, risk
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.utils import estimator_checks

import rulegen
from rulegen import RuleClassifier, RuleRegressor
from rulegen._conventions import EXPECTED_FAILURES

X, LATER = loans(), loans(5000, seed=1)
Y = risk(X)


def pipeline(last, y=Y):
    encoder = make_column_transformer((OneHotEncoder(), ["home"]), remainder=StandardScaler())
    return make_pipeline(encoder, last).fit(X, y)


class RulesTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.rules = quick(RuleClassifier, risk).fit(X, Y)

    def test_they_find_the_rule_and_predict_as_their_sql_does(self):
        predicted = self.rules.predict(LATER)
        self.assertGreater(np.mean(predicted == risk(LATER)), 0.99)
        with sqlite3.connect(":memory:") as database:
            LATER.to_sql("t", database)
            rows = database.execute(f"SELECT {self.rules.export('sql')}\nFROM t").fetchall()
        self.assertEqual(list(predicted), [row[0] for row in rows])

    def test_columns_go_by_name_and_arrays_by_position(self):
        expected = list(self.rules.predict(LATER))
        for table in (LATER.iloc[:, ::-1], LATER.rename(columns=str.upper), LATER.to_numpy(), LATER.convert_dtypes()):
            self.assertEqual(list(self.rules.predict(table)), expected)
        with self.assertRaisesRegex(rulegen.InputError, "no column 'debt'"):
            self.rules.predict(LATER.drop(columns="debt"))

    def test_arrays_in_any_order_and_of_many_blocks(self):
        random = np.random.default_rng(0)
        rules = quick(RuleClassifier, lambda rows: rows[:, 0] >= rows[:, 2]).fit(random.integers(0, 9, (300, 3)))
        cells = random.integers(0, 9, (70_001, 3))
        exported = {"__name__": "exported"}
        exec(rules.export("python"), exported)
        distinct, places = np.unique(cells, axis=0, return_inverse=True)
        names = ["column_1", "column_2", "column_3"]
        said = np.array([exported["predict"](dict(zip(names, row, strict=True))) for row in distinct.tolist()])
        expected = said[places.ravel()] == "True"
        for dtype in (np.int64, np.uint8, np.float32, np.float64):
            for order in "CF":
                array = np.array(cells, dtype, order=order)
                np.testing.assert_array_equal(rules.predict(array), expected)
                np.testing.assert_array_equal(rules.predict(array[::-3]), expected[::-3])

    def test_a_broken_table_is_refused(self):
        with self.assertRaisesRegex(rulegen.InputError, "'income' is blank"):
            self.rules.predict(LATER.assign(income=np.nan))
        with self.assertWarnsRegex(UserWarning, "never saw"):
            self.rules.predict(LATER.assign(income=np.nan), allow_unseen=True)
        with self.assertRaisesRegex(rulegen.InputError, "row 1: 'inf' in column 'debt'"):
            self.rules.predict(LATER.assign(debt=np.inf))

    def test_a_one_hot_group_with_nothing_set_is_refused(self):
        dummies = pd.get_dummies(X, columns=["home"], dtype=int)
        homes = [name for name in dummies if name.startswith("home_")]
        rules = quick(RuleClassifier, lambda rows: np.where(rows[homes[0]] == 1, "yes", "no")).fit(dummies)
        self.assertEqual(set(rules.predict(dummies)), {"yes", "no"})
        with self.assertRaisesRegex(rulegen.InputError, "dummies"):
            rules.predict(dummies.assign(**dict.fromkeys(homes, 0)))

    def test_changes_change_the_prediction(self):
        rows = LATER[10:40]
        reasons = self.rules.explain(rows, fixed=["home"], words=False)
        self.assertEqual(list(reasons.index), list(rows.index))
        changed = pd.DataFrame([row.to_dict() | reasons["to_change"][i] for i, row in rows.iterrows()])
        self.assertEqual(list(self.rules.predict(changed)), list(reasons["changes_to"]))
        self.assertTrue((reasons["changes_to"] != reasons["prediction"]).all())
        self.assertEqual(list(changed["home"]), list(rows["home"]))
        self.assertRegex(self.rules.explain(rows.assign(income=12))["because"].iloc[0], r"income < \S+ \[12\]")

    def test_evaluation_gives_plain_weighted_shares(self):
        small, labels, weights = (self.rules.member(1), np.where(LATER["debt"] > 25, "bad", "good"), LATER["income"])
        figures, predicted = (small.evaluate(LATER, labels, weights, by="home"), small.predict(LATER))
        self.assertAlmostEqual(figures["fidelity"], np.average(predicted == risk(LATER), weights=weights))
        self.assertAlmostEqual(figures["accuracy"], np.average(predicted == labels, weights=weights))
        self.assertEqual({group["group"] for group in figures["groups"]}, {"own", "rent", "other"})

    def test_the_front_and_its_members(self):
        for _, line in self.rules.front_.iterrows():
            self.assertEqual(len(self.rules.member(int(line["premises"])).rules_), line["rules"] + 1)

    def test_a_pickle_predicts_alike(self):
        again = pickle.loads(pickle.dumps(self.rules))
        self.assertEqual(list(again.predict(LATER)), list(self.rules.predict(LATER)))
        self.assertEqual(str(again), str(self.rules))

    def test_a_notebook_shows_users_text_as_text(self):
        frame = X.rename(columns={"income": "<b>"})
        rules = quick(RuleClassifier, lambda rows: rows["<b>"] < 40).fit(frame)
        self.assertIn("&lt;b&gt;", rules._repr_mimebundle_()["text/html"])
        self.assertEqual(rules.report()._repr_html_().count("<"), 2)
        self.assertEqual(rules.predict(frame).dtype, bool)


class ModelsTest(unittest.TestCase):
    def test_pipelines_with_and_without_probabilities(self):
        for model in (pipeline(SVC()), pipeline(LogisticRegression())):
            rules = quick(RuleClassifier, model).fit(X)
            self.assertGreater(rules.score(LATER, model.predict(LATER)), 0.93)

    def test_a_cut_off_on_a_probability(self):
        model = pipeline(LogisticRegression())
        flagged = np.where(model.predict_proba(LATER)[:, 0] >= 0.1, "bad", "good")
        for given in (model, model.predict_proba, lambda rows: model.predict_proba(rows)[:, 1]):
            rules = quick(RuleClassifier, given, decision__class="bad", decision__threshold=0.1).fit(X, Y)
            self.assertGreater(rules.score(LATER, flagged), 0.93)
            self.assertAlmostEqual(rules.evaluate(LATER)["fidelity"], rules.score(LATER, flagged))

    def test_a_model_that_was_fitted_on_codes_for_the_labels(self):
        model = pipeline(SVC(), (Y == "bad").astype(int))
        rules = quick(RuleClassifier, model).fit(X, Y)
        figures, predicted = rules.evaluate(LATER, risk(LATER)), rules.predict(LATER)
        self.assertEqual(list(rules.classes_), [0, 1])
        self.assertAlmostEqual(figures["fidelity"], np.mean(predicted == model.predict(LATER)))
        self.assertAlmostEqual(figures["accuracy"], np.mean(predicted == (risk(LATER) == "bad")))

    def test_numbers_and_bands(self):
        amounts = 2 * X["income"] - X["debt"]
        model = pipeline(LinearRegression(), amounts)
        self.assertGreater(quick(RuleRegressor, model).fit(X, amounts).score(LATER, model.predict(LATER)), 0.98)
        bands = quick(RuleClassifier, model, decision__bands=[80], decision__band_names=["low", "high"]).fit(X)
        self.assertGreater(bands.score(LATER, np.where(model.predict(LATER) < 80, "low", "high")), 0.93)
        self.assertEqual(list(bands.classes_), ["low", "high"])
        self.assertGreater(bands.evaluate(X, amounts)["fidelity"], 0.93)
        with self.assertRaisesRegex(ValueError, "RuleRegressor"):
            quick(RuleClassifier, model).fit(X)

    def test_a_probability_as_the_number(self):
        model = pipeline(LogisticRegression())
        rules = quick(RuleRegressor, model, decision__class="bad").fit(X, Y)
        self.assertGreater(rules.score(LATER, model.predict_proba(LATER)[:, 0]), 0.9)
        expected = rules.score(LATER, model.predict_proba(LATER)[:, 0])
        self.assertAlmostEqual(rules.evaluate(LATER)["from_network"]["r_squared"], expected, places=4)
        self.assertEqual(rules.explain(X[:5])["changes_to"].dtype, float)

    def test_standalone_rules_leave_rows_undecided(self):
        model = pipeline(LogisticRegression())
        rules = quick(RuleClassifier, model, rules__standalone=True, rules__max_total_premises=2).fit(X)
        self.assertEqual(set(rules.predict(LATER)), {"bad", "good", None})

    def test_the_model_gets_the_users_dtypes_and_cells_on_the_calling_thread(self):
        random, rows = np.random.default_rng(0), len(X)
        days = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 300, rows), unit="D")
        frame = X.assign(
            ref=[f"customer {i}" for i in range(rows)],
            long=random.integers(2**60, 2**61, rows),
            grade=pd.Categorical(random.choice([3, 1, 2], rows), [3, 2, 1, 0], ordered=True),
            spelling=random.choice(["NA", "High", "high ", "007", ""], rows),
            member=random.random(rows) < 0.5,
            asked=pd.array(random.choice([True, False, None], rows), "boolean"),
            children=pd.array(random.choice([0, 1, 5, None], rows), "Int8"),
            note=pd.array(random.choice(["a", "b", None], rows), "string"),
            share=random.random(rows, np.float32),
            opened=days.where(random.random(rows) < 0.9),
            seen=(days + pd.Timedelta("90min")).tz_localize("Asia/Tokyo"),
            born=[datetime.date(1990, 1, 1 + i % 28) for i in range(rows)],
            waited=days - days[0],
        ).set_index(np.arange(rows)[::-1])
        if hasattr(pd, "ArrowDtype") and int(pd.__version__[0]) > 1 and importable("pyarrow"):
            kinds = {"income": "int32", "debt": "double", "home": "string", "member": "bool", "born": "date32"}
            kinds["opened"] = "timestamp[us]"
            frame = frame.assign(**{f"arrow_{c}": frame[c].astype(f"{kind}[pyarrow]") for c, kind in kinds.items()})
        asked = []

        def model(table):
            asked.append((table, threading.get_ident()))
            return table["opened"] >= "2024-06-01"

        rules = quick(RuleClassifier, model, data__test_fraction=0, data__keep=["opened"]).fit(frame)
        pd.testing.assert_frame_equal(asked[0][0], frame.reset_index(drop=True))
        for table, thread in asked:
            pd.testing.assert_series_equal(table.dtypes, frame.dtypes)
            self.assertEqual(thread, threading.get_ident())
        self.assertLess(len(asked), 20)
        self.assertRegex(rules.export("text"), "opened (<|>=) 2024-0[56]-")
        self.assertGreater(rules.score(frame, model(frame)), 0.98)
        self.assertRegex("\n".join(rules.log_), r"'seen'.*\(dates or times")

    def test_an_array_stays_an_array(self):
        array = X[["income", "debt"]].to_numpy(np.float32)

        def model(rows):
            self.assertEqual((type(rows), rows.dtype), (np.ndarray, np.float32))
            return (rows[:, 1] > 20).astype(int)

        self.assertGreater(quick(RuleClassifier, model).fit(array).score(array, model(array)), 0.98)

    def test_faults_of_the_model(self):
        def later(fault):
            return lambda rows: risk(rows) if len(rows) <= len(X) else fault(rows)

        for model, error, message in (
            (later(lambda rows: rows["absent"]), KeyError, "absent"),
            (later(lambda rows: risk(rows)[1:]), ValueError, r"shape \(\d+,\) for \d+ rows"),
            (later(lambda rows: ["new"] * len(rows)), ValueError, "none of its classes"),
            (lambda rows: np.full(len(rows), np.nan), ValueError, "missing answer"),
            (lambda rows: rows[["income", "debt"]], ValueError, "no probabilities"),
            (SVC(), ValueError, "not fitted"),
            (3, TypeError, "must be a fitted estimator"),
        ):
            with self.subTest(message), self.assertRaisesRegex(error, message):
                quick(RuleClassifier, model).fit(X)

    def test_faults_of_the_settings(self):
        with self.assertRaisesRegex(rulegen.InputError, "search.generations"):
            quick(RuleClassifier, risk, search__generation=3).fit(X)


def importable(name):
    try:
        return bool(__import__(name))
    except ImportError:
        return False


class ConventionsTest(unittest.TestCase):
    def test_clones_keep_the_fitted_model(self):
        rules = quick(RuleClassifier, pipeline(SVC()))
        self.assertIs(clone(clone(rules)).model, rules.model)
        self.assertGreater(cross_val_score(make_pipeline(rules), X, Y, cv=2, error_score="raise").min(), 0.85)

    def test_check_estimator(self):
        listed = {"expected_failed_checks": EXPECTED_FAILURES} if hasattr(estimator_checks, "get_tags") else {}
        for kind in (RuleClassifier, RuleRegressor):
            with self.subTest(kind.__name__), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                estimator_checks.check_estimator(quick(kind, run__threads=1), **listed)


class StoppingTest(unittest.TestCase):
    def test_ctrl_c_from_another_thread_keeps_the_best_rules_so_far(self):
        searching = threading.Event()

        def press():
            searching.wait()
            time.sleep(0.2)
            os.kill(os.getpid(), signal.SIGINT)

        threading.Thread(target=press, daemon=True).start()
        rules = quick(RuleClassifier, risk, search__generations=10**7).set_params(progress=True)
        with mock.patch("sys.stderr") as terminal, self.assertWarnsRegex(ConvergenceWarning, "best rules so far"):
            terminal.write = lambda text: "searching" in text and searching.set()
            rules.fit(X)
        self.assertTrue(rules.metrics_["unfinished"])
        self.assertGreater(rules.score(X, Y), 0.8)
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)

    def test_ctrl_c_before_there_are_rules_interrupts(self):
        with self.assertRaises(KeyboardInterrupt):
            quick(RuleClassifier, lambda rows: signal.raise_signal(signal.SIGINT)).fit(X)
