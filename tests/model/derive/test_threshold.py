import numpy as np
import pytest

import ldaviz
from ldaviz.model.derive.threshold import Threshold, positive_class


def table(names=("a", "b")):
    y = (np.arange(300) < 60).astype(int)
    return np.random.default_rng(0).standard_normal((300, 2)) + y[:, None], np.array(names)[y]


@pytest.mark.parametrize("positive", [0, 1])
@pytest.mark.parametrize("posterior", [0.0001, 0.2, 0.5, 0.9, 0.9999])
def test_a_threshold_counts_as_the_posteriors_and_the_equivalent_priors_do(positive, posterior):
    analysis = ldaviz.analyze(*table())
    result, threshold = analysis.cross_validation, Threshold(positive, posterior)
    called = np.where(result.posteriors[:, positive] >= posterior, positive, 1 - positive)
    expected = np.bincount(2 * result.labels + called, minlength=4).reshape(2, 2).tolist()
    assert threshold.confusion(result).tolist() == expected
    assert threshold.rows_called(result).tolist() == called.tolist()
    priors = dict(zip(analysis.classes, threshold.as_priors(analysis.priors), strict=True))
    assert ldaviz.analyze(*table(), priors=priors).cross_validation.confusion.tolist() == expected


@pytest.mark.parametrize(
    ("names", "positive"), [(("a", "b"), "b"), (("sick", "Control"), "sick"), ((1, 0), "1")]
)
def test_the_positive_class_is_the_one_beside_a_control_or_else_the_smaller(names, positive):
    analysis = ldaviz.analyze(*table(names))
    assert analysis.dataset.classes[positive_class(analysis, None)] == positive
