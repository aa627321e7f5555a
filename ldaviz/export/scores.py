"""Each row's scores, prediction and posteriors as CSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from ldaviz.core.support.arrays import Floats, Ints
from ldaviz.core.support.blocks import spans
from ldaviz.core.support.progress import part
from ldaviz.data.dataset import UNKNOWN, Rows
from ldaviz.export.files import check_replaceable, replacing, tables_behind
from ldaviz.export.spreadsheet import as_text_cell
from ldaviz.model.derive.shuffled import SHUFFLED
from ldaviz.model.results.analysis import Analysis
from ldaviz.text.i18n import mark

MOST_COMPONENTS = 50  # unless LDA is given more
_NOT_SCORES = mark("“{path}” holds something other than scores. Choose another name.")
_COLUMN = re.compile(
    r"row|id|class|(LD|PC)\d+|(held_out_)?(predicted|posterior_.*)|set|assigned|typicality", re.DOTALL
)

RowSet = tuple[bytes, Rows]  # what the `set` column says, and the rows


def write_scores(
    analysis: Analysis, path: Path, new_rows: Rows | None = None, sources: Iterable[Path] = ()
) -> None:
    """`new_rows` has the features and classes in use, as a Snapshot's do.

    The headers are the same in every language, so that a script can rely on them.
    """
    dataset = analysis.dataset
    if (test := dataset.test) and new_rows:  # those with a label end the test set, but are listed as new
        test = test.take(np.arange(len(test) - np.count_nonzero(new_rows.y != UNKNOWN)))
    fitted = b"shuffled" if any(notice.code == SHUFFLED for notice in dataset.notices) else b"fitted"
    # The fitted and the unlabeled rows come from one table, and go back into its order.
    tables = [
        [(name, rows) for name, rows in sets if rows]
        for sets in (
            [(fitted, dataset.rows), (b"unlabeled", dataset.unknown)],
            [(b"test", test)],
            [(b"new", new_rows)],
        )
    ]
    every = [rows for sets in tables for _, rows in sets]
    with replacing(path, [*sources, *tables_behind(dataset)]) as temporary, temporary.open("wb") as file:
        check_replaceable(path, _holds_scores, _NOT_SCORES)
        with part(0, 20):
            sheet = _Sheet(analysis, with_ids=any(rows.ids is not None for rows in every))
        # Without the byte order mark, Excel reads the file in the computer's legacy encoding.
        file.write(b"\xef\xbb\xbf" + b",".join(map(_cell, sheet.header)) + b"\r\n")
        done, total = 0, sum(map(len, every))
        for sets in filter(None, tables):
            count = sum(len(rows) for _, rows in sets)
            with part(done / count, total / count):
                for lines in sheet.blocks(sets):
                    file.write(b"\r\n".join(lines) + b"\r\n")
            done += count


def _holds_scores(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        try:
            header = next(csv.reader(file), [])
        except csv.Error:
            return False
    return {"row", "class", "set"} <= set(header) and all(map(_COLUMN.fullmatch, header))


class _Sheet:
    def __init__(self, analysis: Analysis, with_ids: bool) -> None:
        self._analysis, self._with_ids = analysis, with_ids
        classes, lda = analysis.dataset.classes, analysis.lda
        most = max(MOST_COMPONENTS, analysis.method.pca_components or 0)
        components = analysis.pca.leading(most)
        discriminants = lda.coefficients if lda else components[:0]
        self._axes = np.vstack([discriminants, components]).T
        self._names = np.array([*map(_cell, classes), b""], object)  # the last is that of UNKNOWN
        self.header = [
            "row",
            *(["id"] if with_ids else []),
            "class",
            *(f"LD{k + 1}" for k in range(len(discriminants))),
            *(f"PC{k + 1}" for k in range(len(components))),
            *(["predicted", *(f"posterior_{name}" for name in classes)] if lda else []),
            "set",
        ]
        if lda:
            self.header += ["assigned", "typicality", "held_out_predicted"]
            with part(0, 2):
                self._held_out = analysis.cross_validation
            with part(1, 2):
                self._typicality = analysis.held_out_typicality
            if self._held_out.posteriors is not None:
                self.header += [f"held_out_posterior_{name}" for name in classes]

    def blocks(self, sets: Sequence[RowSet]) -> Iterator[list[bytes]]:
        """The sets' lines in the order of their row numbers, a few at a time."""
        order = np.argsort(np.concatenate([rows.numbers for _, rows in sets]), kind="stable")
        starts = np.cumsum([0, *(len(rows) for _, rows in sets)])
        for span in spans(len(order), max(len(self.header), len(self._axes) // 16)):
            chosen = order[span]
            lines = np.empty(len(chosen), object)
            with part(span.start / len(chosen), len(order) / len(chosen)):
                for (name, rows), start in zip(sets, starts, strict=False):
                    own = (start <= chosen) & (chosen < start + len(rows))
                    if own.any():
                        lines[own] = self._lines(name, rows, chosen[own] - start)
            yield lines.tolist()

    def _lines(self, name: bytes, whole: Rows, which: Ints) -> list[bytes]:
        analysis, rows = self._analysis, whole.take(which)
        columns = [_numbers(rows.numbers[:, None])]
        if self._with_ids:
            ids = [""] * len(rows) if rows.ids is None else rows.ids
            columns.append([_cell(str(each)) for each in ids])
        columns += [self._names[rows.y].tolist(), _numbers(analysis.project(rows.X, self._axes))]
        if analysis.lda:
            posteriors = analysis.posteriors(rows.X)
            columns += [self._names[posteriors.argmax(axis=1)].tolist(), _numbers(posteriors)]
        columns.append([name] * len(rows))
        if analysis.lda:
            columns += self._of_fitted(which) if whole is analysis.dataset.rows else self._of_unseen(rows)
        return list(map(b",".join, zip(*columns, strict=True)))

    def _of_fitted(self, which: Ints) -> list[list[bytes]]:
        """The columns from `assigned` on, which only a fit that has not seen the row can fill."""
        typicality, result = self._typicality[which], self._held_out
        columns = [
            [b""] * len(which),
            _numbers(typicality[:, None]),
            self._names[result.predicted[which]].tolist(),
        ]
        return columns if result.posteriors is None else [*columns, _numbers(result.posteriors[which])]

    def _of_unseen(self, rows: Rows) -> list[list[bytes]]:
        found = self._analysis.assignment(rows.X)
        blanks = b"," * (len(self.header) - 1 - self.header.index("held_out_predicted"))
        return [
            self._names[found.assigned].tolist(),
            _numbers(found.typicality[:, None]),
            [blanks] * len(rows),
        ]


def _cell(text: str) -> bytes:
    return as_text_cell(text).encode(errors="replace")


def _numbers(matrix: Floats | Ints) -> list[bytes]:
    """Each row's cells, in the fewest digits that read back exactly. `repr` would take five times as long."""
    import orjson

    matrix = np.where(np.abs(matrix) < np.finfo(float).tiny, 0, matrix)  # Excel has no subnormal numbers
    text = orjson.dumps(np.ascontiguousarray(matrix), option=orjson.OPT_SERIALIZE_NUMPY)[2:-2]
    return (text if np.isfinite(matrix).all() else text.replace(b"null", b"")).split(b"],[")
