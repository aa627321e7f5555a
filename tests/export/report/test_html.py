from base64 import b64decode
from html.parser import HTMLParser

import pytest

from ldaviz.data.tables import open_table
from ldaviz.export.report.html import write_html
from ldaviz.model.changes import drawing
from ldaviz.model.changes.edits import start
from ldaviz.model.derive.snapshot import analysis_of
from ldaviz.text.notices import DataError

SVG, PNG = b'<svg xmlns="http://www.w3.org/2000/svg"/>', b"\x89PNG\r\n\x1a\n"


class Page(HTMLParser):
    def __init__(self, state, path, figures=()):
        super().__init__()
        self.tags, self.texts = [], []
        write_html(state, analysis_of(state), figures, path)
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.texts += [data] if data.strip() else []

    def after(self, text):
        """What follows its last appearance."""
        return self.texts[-self.texts[::-1].index(text)]


def test_it_holds_the_figures_tables_and_settings(tmp_path):
    state = start("bands", {"sx": 0.4}).updated(standardize=True, priors="equal")
    page = Page(state, tmp_path / "r.html", [("Scatter", SVG), ("Histogram", PNG)])
    images = [attrs["src"].split(",") for tag, attrs in page.tags if tag == "img"]
    assert [(kind, b64decode(data)) for kind, data in images] == [
        ("data:image/svg+xml;base64", SVG),
        ("data:image/png;base64", PNG),
    ]
    assert "5.5160" in page.texts
    assert [page.after(name) for name in ("Spread in x", "Standardize", "Priors")] == ["0.4", "Yes", "Equal"]
    assert not any(tag in ("script", "link") or "href" in attrs for tag, attrs in page.tags)


def test_names_stay_text(tmp_path, full_state):
    caption = '"><script>alert(1)</script>'
    page = Page(full_state, tmp_path / "r.html", [(caption, SVG)])
    assert not {"b", "i", "c", "script"} & {tag for tag, _ in page.tags}
    assert {"<b>花</b>", "<i>d</i>", "=1+1", caption, "1,200 rows: {x} 0.2"} <= set(page.texts)
    assert page.after("Classes left out") == '“a "b", <c>”'


def test_without_lda_it_says_why(tmp_path):
    assert "There is no LDA" in Page(drawing.empty_canvas(), tmp_path / "r.html").after("Notices")


def test_its_table_is_named_and_not_overwritten(tmp_path):
    (path := tmp_path / "t.csv").write_text("x,kind\n1.5,a\n1.1,a\n5.2,b\n6.1,b\n")
    state = start(open_table(path))
    assert Page(state, tmp_path / "r.html").after("File") == "t.csv"
    with pytest.raises(DataError, match="came from"):
        Page(state, path)
