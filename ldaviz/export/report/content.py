"""The report as data for programs."""

import math
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ldaviz.core.fit.components import Components
from ldaviz.core.support.declaration import values_of
from ldaviz.core.validation.bootstrap import LoadingIntervals
from ldaviz.core.validation.cross_validation import Predictions
from ldaviz.data.dataset import Rows
from ldaviz.export.report.sections import wants_qda
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.notices import Notice

MOST_SCATTER_FEATURES = 50


def report_data(
    analysis: Analysis,
    extras: Collection[str] = (),
    new_rows: Rows | None = None,
    new_row_notices: Sequence[Notice] = (),
) -> dict[str, Any]:
    """Strict JSON: whatever is undefined or infinite is None. `extras` names costly parts from EXTRAS.

    The predictions are of `new_rows` or, without any, of the table's own rows that have no label.
    """
    dataset, method, loadings, tests = analysis.dataset, analysis.method, analysis.loadings, analysis.tests
    comparison = analysis.classifier_comparison if wants_qda(analysis, extras) else None
    data = {
        "title": dataset.title,
        "credit": dataset.credit,
        "n_samples": analysis.n_samples,
        "label": analysis.label,
        "label_candidates": dataset.label_candidates or [dataset.label],
        "group": dataset.group,
        "features": analysis.features,
        "classes": analysis.classes,
        "method": {
            **values_of(method),
            "regularization_used": str(analysis.regularization_used),
            "priors": dict(zip(dataset.classes, analysis.priors, strict=True)),
        },
        "angle_degrees": analysis.angle_degrees,
        "lda": analysis.lda and _components(analysis, analysis.lda),
        "pca": _components(analysis, analysis.pca),
        "scatter": _scatter(analysis),
        "nearest_neighbor": asdict(analysis.nearest_neighbor),
        "cross_validation": _predictions(analysis, analysis.cross_validation),
        "known_groups": analysis.known_groups and _predictions(analysis, analysis.known_groups),
        "test": analysis.test and _predictions(analysis, analysis.test),
        "training_accuracy": analysis.training_accuracy,
        "baseline_accuracy": analysis.baseline_accuracy,
        "test_accuracy": analysis.test_accuracy,
        "classifier_comparison": comparison
        and {
            "lda": _predictions(analysis, comparison.lda),
            "qda": _predictions(analysis, comparison.qda),
            "notices": [_notice(notice) for notice in comparison.notices],
        },
        "loadings": {name: getattr(loadings, name) for name in ("raw", "standardized", "structure", "pca")},
        "f_statistics": analysis.f_statistics,
        "f_p_values": analysis.f_p_values,
        "false_discovery_rates": analysis.false_discovery_rates,
        "shares_of_folds": analysis.shares_of_folds,
        "tests": {
            "wilks": tests.wilks and [asdict(row) for row in tests.wilks],
            "n_means": tests.n_means,
            "canonical_correlations": tests.canonical_correlations,
            "box_m": asdict(tests.box_m) if comparison and tests.box_m else None,
        },
        "trace_ratio": analysis.trace_ratio and asdict(analysis.trace_ratio),
        "predictions": _predicted_rows(analysis, new_rows or dataset.unknown),
        "left_out": [dataset.left_out.name(i) for i in range(len(dataset.left_out))]
        if dataset.left_out
        else [],
        "outliers": [
            {
                "row": dataset.rows.name(each.row),
                "typicality": each.typicality,
                "feature": dataset.features[each.feature],
            }
            for each in analysis.outliers
        ],
        **_extras(analysis, extras),
        "notices": [_notice(notice) for notice in (*analysis.notices, *new_row_notices)],
    }
    return {key: _strict(value) for key, value in data.items()}


def _notice(notice: Notice) -> dict[str, str]:
    return {"code": notice.code, "message": notice.message}


def _components(analysis: Analysis, components: Components) -> dict[str, Any]:
    return {
        "eigenvalues": components.eigenvalues,
        "explained_ratio": components.explained_ratio,
        "directions": components.directions,
        "first_direction": asdict(analysis.criterion(components.directions[0])),
    }


def _scatter(analysis: Analysis) -> dict[str, Any] | None:
    stats = analysis.stats
    if len(stats.mean) > MOST_SCATTER_FEATURES:
        return None
    present = {
        name: mean for name, mean, n in zip(analysis.classes, stats.means, stats.counts, strict=True) if n
    }
    return {"means": present, "within": stats.within(), "between": stats.between()}


def _predictions(analysis: Analysis, result: Predictions) -> dict[str, Any]:
    counts = ("method", "correct", "total", "unscored", "n_groups", "confusion")
    measures = ("accuracy", "interval", "balanced_accuracy", "auc", "recall", "precision", "class_auc")
    score = analysis.score(result)
    return {name: getattr(result, name) for name in (*counts, *measures)} | {"score": score and asdict(score)}


def _predicted_rows(analysis: Analysis, rows: Rows | None) -> list[dict[str, Any]]:
    if not rows or analysis.lda is None:
        return []
    found, names = analysis.assignment(rows.X), np.array([*analysis.dataset.classes, None], object)
    columns = {
        "row": [rows.name(index) for index in range(len(rows))],
        "predicted": names[found.predicted].tolist(),
        "posterior": found.posterior.tolist(),
        "typicality": found.typicality.tolist(),
        "assigned": names[found.assigned].tolist(),
    }
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _extras(analysis: Analysis, extras: Collection[str]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if "selection" in extras:
        selection = analysis.forward_selection
        data["forward_selection"] = {
            "order": selection.order,
            "steps": [
                asdict(step) | {"feature": analysis.offered.features[step.feature]}
                for step in selection.steps
            ],
            "cross_validation": _predictions(analysis, selection.cross_validation),
        }
    if "shuffle" in extras:
        test = analysis.shuffle_test
        data["shuffle_test"] = test and asdict(test) | {"p_value": test.p_value}
    if "intervals" in extras:
        found = analysis.loading_intervals
        data["loading_intervals"] = asdict(found) if isinstance(found, LoadingIntervals) else None
    if "curves" in extras:
        data["dimension_curve"] = analysis.dimension_curve and asdict(analysis.dimension_curve)
        data["shrinkage_curve"] = analysis.shrinkage_curve and asdict(analysis.shrinkage_curve)
    return data


def _strict(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        clean = value.dtype.kind != "f" or np.isfinite(value).all()
        return value.tolist() if clean else _strict(value.tolist())
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
