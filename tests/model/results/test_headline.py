import numpy as np
import pytest

import ldaviz
from ldaviz.data.built_in import catalog
from ldaviz.export.report.sections import report_sections
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import headline, in_brief


def rare(shift):
    y = np.arange(2000) < 60
    return np.random.default_rng(0).standard_normal((2000, 3)) + shift * y[:, None], np.where(y, "Yes", "No")


def test_iris():
    analysis = Analysis(catalog.load("iris"))
    found = headline(analysis)
    assert "for 98.0 % of new cases (95 % interval 94–99 %); guessing gets 33 %." in found.lead
    assert found.details == (
        "It finds 96 % of “versicolor”, 98 % of “virginica” and 100 % of “setosa”. "
        "This is unlikely to be chance (p ≤ 0.005)."
    )
    assert report_sections(analysis)[0].sentences == [found.lead, found.details]


def test_a_rare_class_cannot_hide_behind_a_high_accuracy():
    analysis = ldaviz.analyze(*rare(0.4))
    found, result = headline(analysis), analysis.cross_validation
    assert result.accuracy > 0.96 and result.recall.min() == 0
    assert found.share == "50.0 %" and "50.0 %" in in_brief(analysis)
    assert found.details.startswith("It finds 0 % of “Yes”") and "may not beat guessing" in found.details
    assert analysis.shrinkage_curve.accuracy == pytest.approx(0.5, abs=0.02)


def test_replicates_of_random_labels_could_be_chance():
    random, subjects = np.random.default_rng(1), np.repeat(np.arange(24), 3)
    X = random.standard_normal((24, 30))[subjects] + 0.05 * random.standard_normal((72, 30))
    found = headline(ldaviz.analyze(X, subjects % 2, groups=subjects))
    assert "new subjects" in found.lead and float(found.share[:-2]) < 75
    assert "For known subjects it is 100.0 %. This could be chance" in found.details
