"""What scikit-learn asks of an estimator, in its releases from 1.2 on."""

from typing import Any

from sklearn.base import BaseEstimator, clone

# The checks of `check_estimator` that rulegen fails on purpose.
EXPECTED_FAILURES = {
    "check_sample_weights_invariance": "Rows are sampled by their weights, so equivalent weights give other rules.",
    "check_sample_weight_equivalence_on_dense_data": "Copies of a row are split and sampled otherwise than its weight.",
    "check_classifiers_one_label_sample_weights": "Its five rows are refused, as too few to hold any out for a test.",
}


class _Uncloned:
    """Carries a model through `clone`, which would make an unfitted copy of anything that has parameters."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def __deepcopy__(self, _: object) -> "_Uncloned":
        return self

    def __repr__(self) -> str:
        return repr(self.model)


class KeepsModel:
    """The model is what the rules explain, not a part to refit or to tune. So clones share it, fitted as it is."""

    def _set_model(self, model: Any) -> None:
        self.model = model
        if isinstance(model, _Uncloned):
            self.model, self._carrier = model.model, model

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        parameters: dict[str, Any] = BaseEstimator.get_params(self, deep=False)
        # Before scikit-learn 1.3, these parameters are an estimator's only say in how it is cloned.
        if not deep and not hasattr(BaseEstimator, "__sklearn_clone__") and hasattr(self.model, "get_params"):
            carrier = getattr(self, "_carrier", None)
            parameters["model"] = carrier if carrier and carrier.model is self.model else _Uncloned(self.model)
        return parameters

    def __sklearn_clone__(self) -> Any:
        parameters = self.get_params()
        return type(self)(
            **{key: value if key == "model" else clone(value, safe=False) for key, value in parameters.items()}
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()  # type: ignore[misc]
        tags.input_tags.allow_nan = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        return {"allow_nan": True, "_xfail_checks": EXPECTED_FAILURES}
