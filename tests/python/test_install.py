"""Installs with pip, and explains XGBoost and an SVM far from the checkout.

It builds everything twice, so it runs only when RULEGEN_TEST_PIP names the python of a conda-forge environment that
has the packages of src/python/environment.yml, and xgboost. Activate that environment first.
"""

import os
import subprocess
import unittest

from support import SOURCE, ProgramTest

PYTHON = os.environ.get("RULEGEN_TEST_PIP")

SCRIPT = """
import os, sys
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from xgboost import XGBClassifier
from loans import loans, risk
import rulegen

assert rulegen.__file__.startswith(os.getcwd()), rulegen.__file__
X, later = loans(1000), loans(seed=1)
for last in (XGBClassifier(n_estimators=20), SVC()):
    encoder = make_column_transformer((OneHotEncoder(), ["home"]), remainder=StandardScaler())
    model = make_pipeline(encoder, last).fit(X, (risk(X) == "bad").astype(int))
    print(rulegen.RuleClassifier(model).fit(X).score(later, model.predict(later)))
"""


@unittest.skipUnless(PYTHON, "RULEGEN_TEST_PIP is not set")
class InstallTest(ProgramTest):
    def python(self, *arguments):
        environment = os.environ | {"PYTHONPATH": str(self.folder / "site")}
        done = subprocess.run([PYTHON, *arguments], cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout[-3000:] + done.stderr[-3000:])
        return done.stdout

    def pip(self, command, *arguments):
        self.python("-m", "pip", command, "--no-deps", "--no-build-isolation", *arguments)

    def explain_with(self, package):
        self.pip("install", "--target", "site", package)
        self.write("loans.py", (SOURCE / "tests/python/loans.py").read_text())
        boosted, svm = map(float, self.python("-c", SCRIPT).split())
        self.assertGreater(min(boosted, svm), 0.95)

    def test_a_wheel(self):
        self.pip("wheel", SOURCE)
        self.explain_with(*self.folder.glob("rulegen-*.whl"))

    def test_a_git_url(self):
        self.explain_with(f"git+{SOURCE.as_uri()}")
