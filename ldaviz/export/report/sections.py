"""The sections of a report: their order and sentences. Each table declares its own section."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ldaviz.core.fit.subsets import MOST_STEPS
from ldaviz.core.validation.shuffle import ShuffleTest
from ldaviz.data.dataset import Rows
from ldaviz.export.report.parts import Section
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import headline
from ldaviz.model.results.methods import methods_paragraph
from ldaviz.model.results.tables.classifier_tables import accuracy, commonest_mistakes, predictions
from ldaviz.model.results.tables.result_table import TABLES, ResultTable, notes_on
from ldaviz.text.i18n import tr, trn
from ldaviz.text.notices import Notice
from ldaviz.text.numbers import degrees, number, p_value, percent

# Costly parts, given only on request. "qda", the comparison and Box's M, comes unasked if it is quick.
EXTRAS = ("selection", "shuffle", "curves", "intervals", "qda")
MOST_CONFUSED_CLASSES = 12
MOST_EQUATION_FEATURES, MOST_EQUATION_CLASSES = 20, 8


def report_sections(
    analysis: Analysis,
    extras: Collection[str] = (),
    new_rows: Rows | None = None,
    new_row_notices: Sequence[Notice] = (),
) -> list[Section]:
    with_qda = wants_qda(analysis, extras)
    sections = [_conclusion(analysis)] if analysis.lda else []
    sections.append(_data(analysis))
    notices = (*analysis.notices, *new_row_notices)
    # A doubt about the label is a doubt about all that follows.
    doubts = [notice.message for notice in notices if notice.code == "column-label"]
    sections[0] = replace(sections[0], sentences=[*doubts, *sections[0].sentences])
    others = [notice.message for notice in notices if notice.code != "column-label"]
    sections.append(Section("notices", tr("Notices"), others))
    if analysis.lda:
        sections.append(_discriminants(analysis))
    sections += [_section(analysis, "pca", tr("Principal components")), _directions(analysis)]
    features = _features(analysis)
    if analysis.lda is None:
        return [section for section in (*sections, features) if section.sentences or section.tables]
    sections += [_accuracy(analysis, with_qda), features, *_equations(analysis), _tests(analysis, with_qda)]
    if "intervals" in extras:
        sections.append(_section(analysis, "intervals", tr("Intervals of the standardized coefficients")))
    if "selection" in extras:
        sections.append(_selection(analysis))
    if "shuffle" in extras and analysis.shuffle_test:
        sections.append(_shuffle(analysis.shuffle_test))
    if "curves" in extras:
        sections.append(_section(analysis, "curves", tr("Dimensions and shrinkage")))
    sections.append(_section(analysis, "predictions", tr("Rows without a label")))
    if new_rows:
        sections.append(_section(analysis, "new-rows", tr("New rows"), new=predictions(analysis, new_rows)))
    sections.append(Section("methods", tr("Methods"), [methods_paragraph(analysis)]))
    return [section for section in sections if section.sentences or section.tables]


def wants_qda(analysis: Analysis, extras: Collection[str]) -> bool:
    return analysis.lda is not None and ("qda" in extras or analysis.qda_is_quick)


def _section(
    analysis: Analysis, key: str, title: str, sentences: Sequence[str] = (), **given: ResultTable | None
) -> Section:
    """With the tables declared for `key`. Those `given` by name are added, or replace the declared ones."""
    declared = {name: each for name, each in TABLES.items() if each.section == key}
    found = (given[name] if name in given else declared[name].of(analysis) for name in {**declared, **given})
    tables = {table: table.printed() for table in found if table}
    cuts = dict.fromkeys(
        tr("The first {shown:,} of {count:,} are listed.", shown=printed.count, count=table.count)
        for table, printed in tables.items()
        if printed.count < table.count
    )
    notes = notes_on(analysis, (each for name, each in declared.items() if name not in given))
    return Section(key, title, [*sentences, *notes, *cuts], list(tables.values()))


def _conclusion(analysis: Analysis) -> Section:
    found = headline(analysis)
    return Section("headline", tr("Conclusion"), list(filter(None, [found.lead, found.details])))


def _data(analysis: Analysis) -> Section:
    dataset, method, used = analysis.dataset, analysis.method, analysis.regularization_used
    size = tr(
        "Rows: {rows:,}. Features: {features:,}. Label: “{label}”.",
        rows=analysis.n_samples,
        features=len(dataset.features),
        label=dataset.label,
    )
    sentences = [size, *filter(None, [dataset.credit])]
    if method.standardize:
        sentences.append(tr("Each feature is divided by its standard deviation."))
    if (count := method.pca_components) is not None:
        sentences.append(
            trn(
                "LDA sees only the first principal component.",
                "LDA sees only the first {n:,} principal components.",
                analysis.pca.kept(count),
            )
        )
    if used.mode == "shrinkage":
        sentences.append(tr("LDA uses shrinkage of {amount}.", amount=number(used.amount, 4)))
    elif used.mode == "ridge":
        sentences.append(tr("LDA uses a ridge of {amount}.", amount=number(used.amount, 4)))
    for key, (label, value) in method.described().items():
        if key in method.changed() and key not in ("standardize", "pca_components", "regularization"):
            sentences.append(tr("{setting}: {value}.", setting=label, value=value))
    return _section(analysis, "data", dataset.title, sentences)


def _discriminants(analysis: Analysis) -> Section:
    classes = analysis.stats.n_present
    bound = trn(
        "With {classes} classes, LDA finds at most one direction.",
        "With {classes} classes, LDA finds at most {n} directions.",
        classes - 1,
        classes=classes,
    )
    return _section(analysis, "lda", tr("Linear discriminants"), [bound])


def _directions(analysis: Analysis) -> Section:
    neighbors, sentences = analysis.nearest_neighbor, []
    if analysis.angle_degrees is not None:
        sentences.append(
            tr("The angle between LD1 and PC1 is {angle}.", angle=degrees(analysis.angle_degrees))
        )
    if neighbors.on_test_set:
        sentences.append(tr("1-NN is the share of test rows whose nearest training row is of their class."))
    else:
        sentences.append(
            tr(
                "1-NN is the share of rows whose nearest neighbor is of their class. It describes the "
                "picture, and is no estimate for new data."
            )
        )
    if neighbors.estimated:
        sentences.append(tr("For all features it is estimated from a random sample of the rows."))
    if plane := analysis.trace_ratio:
        sentences.append(
            tr(
                "The plane of LD1 and LD2 has a trace ratio of {own}; the best plane reaches {best}.",
                own=number(plane.eigenvector_ratio),
                best=number(plane.ratio),
            )
        )
    return _section(analysis, "directions", tr("LDA against PCA"), sentences)


def _accuracy(analysis: Analysis, with_qda: bool) -> Section:
    notices = analysis.classifier_comparison.notices if with_qda else ()
    sentences = [notice.message for notice in notices if notice not in analysis.notices]
    if analysis.known_groups:
        text = tr(
            "Rows that share a value of “{group}” are held out together, so the first result is for new "
            "groups. Its interval counts the {count:,} groups.",
            group=analysis.dataset.group,
            count=analysis.cross_validation.n_groups or 0,
        )
        sentences.append(text)
    sentences.append(
        tr(
            "Balanced accuracy is the mean of the classes’ recalls. AUC is the chance that a class’s own row "
            "gets a higher posterior for it than another row does."
        )
    )
    tables: dict[str, ResultTable | None] = {"accuracy": accuracy(analysis, with_qda)}
    if len(analysis.classes) > MOST_CONFUSED_CLASSES:
        tables |= {"confusion": commonest_mistakes(analysis), "test_confusion": None}
    return _section(analysis, "accuracy", tr("Accuracy"), sentences, **tables)


def _features(analysis: Analysis) -> Section:
    ranking = tr("Features are ranked by F, which measures how well each separates the classes alone.")
    in_equations = {"raw_loadings": None} if _prints_equations(analysis) else {}
    return _section(analysis, "features", tr("Features"), [ranking], **in_equations)


def _prints_equations(analysis: Analysis) -> bool:
    """Part of an equation is of no use, so these tables are printed whole or not at all."""
    return len(analysis.features) <= MOST_EQUATION_FEATURES and len(analysis.classes) <= MOST_EQUATION_CLASSES


def _equations(analysis: Analysis) -> list[Section]:
    if _prints_equations(analysis):
        return [
            _section(analysis, "means", tr("Class means")),
            _section(analysis, "equations", tr("Equations")),
        ]
    text = tr(
        "The class means and deviations, the discriminant equations and the classification functions are too "
        "large to list here. They are in the workbook of tables."
    )
    return [Section("equations", tr("Equations"), [text])]


def _tests(analysis: Analysis, with_box_m: bool) -> Section:
    left_out = {} if with_box_m else {"box_m": None}
    return _section(analysis, "tests", tr("Tests"), (), **left_out)


def _selection(analysis: Analysis) -> Section:
    rule = tr(
        "Up to {most} features enter one at a time, for as long as the best helps more than the best of so "
        "many would by chance. The selection is repeated inside each fold of the cross-validation.",
        most=MOST_STEPS,
    )
    sentences = [rule] if analysis.forward_selection.steps else [rule, tr("No feature qualifies.")]
    return _section(analysis, "selection", tr("Forward selection"), sentences)


def _shuffle(test: ShuffleTest) -> Section:
    sentence = tr(
        "On {rows:,} rows, a quick classifier’s held-out AUC is {observed} with the real labels. With "
        "{count} shuffles of them it averages {mean} and reaches {best} at most, so p = {p}.",
        rows=test.rows,
        observed=percent(test.observed),
        count=len(test.shuffled),
        mean=percent(float(test.shuffled.mean())),
        best=percent(float(test.shuffled.max())),
        p=p_value(test.p_value),
    )
    return Section("shuffle", tr("Shuffled labels"), [sentence])
