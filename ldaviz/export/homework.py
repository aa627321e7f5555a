"""For homework: a script that does the analysis in plain NumPy, in the five steps of the lesson."""

import textwrap
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ldaviz.core.fit.symmetric import RANK_TOLERANCE, ROUNDING
from ldaviz.core.support.blocks import spans
from ldaviz.export.files import check_replaceable, replacing, tables_behind
from ldaviz.model.derive.shuffled import SHUFFLED
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

MOST_CELLS = 1_000_000
MOST_FEATURES = 2000  # the script forms d × d matrices
LINE_WIDTH = 100

_TRANSFORMS = {
    "none": [],
    "log": ["X = np.log(X)"],
    "size": ["X = np.log(X) - np.log(X).mean(axis=1, keepdims=True)"],
    "squares": ["i, j = np.triu_indices(X.shape[1])", "X = np.hstack([X, X[:, i] * X[:, j]])"],
}
_CALL = '''"""

table = np.loadtxt(DATA.splitlines(), delimiter=",")
X, y = table[:, :-1], table[:, -1]
eigenvalues, W, Y = five_steps(X, y)
'''


def write_script(analysis: Analysis, path: Path, sources: Iterable[Path] = ()) -> list[str]:
    """Returns what the script says that it does not do."""
    text = numpy_script(analysis).encode(errors="replace")
    with replacing(path, [*sources, *tables_behind(analysis.given)]) as temporary:
        check_replaceable(path, _is_unchanged)
        temporary.write_bytes(text + _seal(text))
    return list(limits(analysis))


def _seal(text: bytes) -> bytes:
    """The last line, by which a script that someone has worked on is told from one that may be replaced."""
    return f"# checksum {zlib.crc32(text):08x}\n".encode()


def _is_unchanged(path: Path) -> bool:
    script = path.read_bytes()
    text = script[: -len(_seal(b""))]
    return script == text + _seal(text)


def limits(analysis: Analysis) -> Iterator[str]:
    """Where the settings go beyond the five steps."""
    method = analysis.method
    yield from (notice.message for notice in analysis.given.notices if notice.code == SHUFFLED)
    if analysis.chosen is not None:
        yield tr("The script does not choose the features: it takes those that were chosen.")
    if method.regularization.mode == "auto" and analysis.regularization_used.amount:
        yield tr("The script does not choose the amount of shrinkage: it takes the one that was chosen.")
    if analysis.curved or method.priors != "proportional":
        yield tr("The script does not classify, so it has no use for the priors or for QDA.")
    if analysis.dataset.rows.groups is not None or analysis.dataset.test:
        yield tr("The script holds no rows out, so it has no use for the groups or the test set.")
    if method.pca_components is not None:
        yield tr("In the script, W weights the principal components, and an axis may be mirrored.")


def numpy_script(analysis: Analysis) -> str:
    given = analysis.given
    if analysis.lda is None:
        raise DataError(str(analysis.no_lda))
    if given.X.size > MOST_CELLS or len(analysis.features) > MOST_FEATURES:
        text = tr(
            "The script holds its own data, so it is limited to {cells:,} numbers and {features:,} features "
            "in use.",
            cells=MOST_CELLS,
            features=MOST_FEATURES,
        )
        raise DataError(text)
    about = tr("Linear Discriminant Analysis in five steps, with NumPy alone. The data are at the end.")
    body = textwrap.indent("\n".join([*_preparation(analysis), *_steps(analysis)]), "    ")
    lines = [
        *(line for text in (about, *limits(analysis)) for line in _comment(text)),
        "\nimport numpy as np\n\n\ndef five_steps(X, y):",
        body,
        "\n",
        f"FEATURES = {list(given.features)!r}",
        f"CLASSES = {list(given.classes)!r}",
        *_comment(tr("Each line is a row: its features, and then its class, counted from 0.")),
        'DATA = """\\',
    ]
    for span in spans(*given.X.shape):
        rows = zip(given.X[span].tolist(), given.y[span].tolist(), strict=True)
        lines += [",".join(repr(value).removesuffix(".0") for value in (*x, label)) for x, label in rows]
    return "\n".join([*lines, _CALL])


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, LINE_WIDTH, initial_indent="# ", subsequent_indent="# ")


def _preparation(analysis: Analysis) -> list[str]:
    method, lines = analysis.method, list(_TRANSFORMS[analysis.method.transform])
    if analysis.indicators:
        measured = [j for j, name in enumerate(analysis.given.features) if name not in analysis.indicators]
        lines = [f"X, measured = X.copy(), {measured}", lines[0].replace("X", "X[:, measured]")]
    if analysis.chosen is not None:
        lines.append(f"X = X[:, {analysis.chosen.tolist()}]")
    if constant := np.flatnonzero(analysis.stats.total_diagonal == 0).tolist():
        lines.append(f"X = np.delete(X, {constant}, axis=1)  # {tr('These features are constant.')}")
    if method.standardize:
        lines.append("X = X / X.std(axis=0, ddof=1)")
    if method.pca_components is not None:
        count = analysis.pca.kept(method.pca_components)
        lines += [
            "components = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2]",
            f"X = X @ components[:{count}].T",
        ]
    return [*_comment(tr("Prepare the features.")), *lines, ""] if lines else []


def _regularization(analysis: Analysis) -> list[str]:
    """The lines that set `spread`, the diagonal of Sw, and that regularize Sw."""
    used, stats = analysis.regularization_used, analysis.stats
    lines = ["spread = np.diag(Sw)"]
    if np.any((stats.within_diagonal == 0) & (stats.total_diagonal > 0)):
        lines.append("spread = np.where(spread > 1e-20 * np.diag(Sb), spread, np.diag(Sb) / len(X))")
    if used.mode == "shrinkage":
        lines += [f"shrinkage = {used.amount!r}", "Sw = (1 - shrinkage) * Sw + shrinkage * np.diag(spread)"]
    elif used.mode == "ridge":
        lines.append(f"Sw = Sw + {used.amount!r} * np.eye(len(Sw))")
    return lines


def _steps(analysis: Analysis) -> list[str]:
    assert analysis.lda is not None
    # A pseudo-inverse depends on the units. Otherwise, dividing them out only saves digits.
    unit = "np.ones(len(Sw))" if analysis.regularization_used.mode == "none" else "1 / np.sqrt(np.diag(Sw))"
    least = ROUNDING if analysis.regularization_used.amount else RANK_TOLERANCE
    return [
        *_comment(tr("1. The class means.")),
        "classes = np.unique(y)",
        "means = np.array([X[y == c].mean(axis=0) for c in classes])",
        "center = X.mean(axis=0)",
        'print("Class means:", means, sep="\\n")',
        "",
        *_comment(tr("2. The scatter matrices: Sw within the classes, and Sb between them.")),
        "Sw = Sb = 0",
        "for c, mean in zip(classes, means):",
        "    rows = X[y == c]",
        "    Sw = Sw + (rows - mean).T @ (rows - mean)",
        "    Sb = Sb + len(rows) * np.outer(mean - center, mean - center)",
        'print("Sw:", Sw, "Sb:", Sb, sep="\\n")',
        *_regularization(analysis),
        "",
        *_comment(
            tr(
                "3. Solve Sb w = λ Sw w. Whitening turns Sw into the identity, which leaves an ordinary "
                "eigenvalue problem. Directions without any spread are dropped."
            )
        ),
        f"unit = {unit}",
        "sizes, axes = np.linalg.eigh(Sw * np.outer(unit, unit))",
        f"kept = sizes > {least} * sizes.max()",
        "whiten = unit[:, None] * axes[:, kept] / np.sqrt(sizes[kept])",
        "eigenvalues, vectors = np.linalg.eigh(whiten.T @ Sb @ whiten)",
        "best = np.argsort(-eigenvalues)[: len(classes) - 1]",
        "eigenvalues, W = eigenvalues[best], whiten @ vectors[:, best]",
        'print("Eigenvalues:", eigenvalues.tolist())',
        "",
        *_comment(tr("4. Keep the first k directions that hold 95 % of the separation.")),
        "shares = eigenvalues / eigenvalues.sum()",
        "k = np.searchsorted(np.cumsum(shares), 0.95) + 1",
        'print("Shares:", shares, "so k =", k)',
        *_comment(
            tr("Scale them to a within-class variance of 1, with the largest standardized weight positive.")
        ),
        "W = W[:, :k] * np.sqrt(len(X) - len(classes))",
        "W *= [np.sign(w[np.argmax(np.abs(w) * np.sqrt(spread))]) for w in W.T]",
        'print("W:", W, sep="\\n")',
        "",
        *_comment(tr("5. Project the centered rows: Y = X W.")),
        "Y = (X - center) @ W",
        'print("The first scores:", Y[:5], sep="\\n")',
        "return eigenvalues, W, Y",
    ]
