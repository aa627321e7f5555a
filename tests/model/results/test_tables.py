import pytest
from pytest import approx

from ldaviz.data.built_in.catalog import load
from ldaviz.export.report.parts import report_text
from ldaviz.export.report.sections import report_sections
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import TABLES, Column, DeclaredTable, ResultTable
from ldaviz.text.numbers import percent

IRIS = Analysis(load("iris"))


@pytest.mark.parametrize(
    "name", [name for name in TABLES if name not in ("predictions", "outliers", "left_out", "test_confusion")]
)
def test_every_table_has_whole_rows_of_text(name):
    table = TABLES[name].of(IRIS)
    assert {len(column.values) for column in table.columns} == {table.count} and table.count
    assert all(type(cell) is str for row in table.rows() for cell in row)


def test_values_keep_their_precision():
    table = TABLES["eigenvalues"].of(IRIS)
    assert table.columns[1].values == approx([32.191929, 0.285391], abs=1e-6)
    assert list(table.rows())[1] == ["LD1", "32.192", "99.12 %", "99.12 %"]


def test_a_table_is_whole_though_a_report_lists_its_best_rows():
    table = TABLES["loadings"].of(Analysis(load("digits")))
    assert (table.count, len(table.columns)) == (64, 10)
    assert (table.printed().count, table.printed().header) == (30, ["Feature", "LD1", "LD2", "LD3"])


def test_a_declaration_is_enough_for_the_report():
    @DeclaredTable("shares", "Shares", "A caption.", section="accuracy")
    def shares(analysis):
        return ResultTable([Column("Name", ["ninth"]), Column("Share", [1 / 9], percent)])

    try:
        text = report_text(report_sections(IRIS))
    finally:
        del TABLES["shares"]
    assert "A caption.\n  Name    Share\n  -----  ------\n  ninth  11.1 %" in text
