"""What a result shows of itself in a notebook: the conclusion, the figure and the first tables."""

from base64 import b64encode
from dataclasses import replace
from html import escape

from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.headline import headline
from ldaviz.model.results.tables.result_table import TABLES
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

SHOWN_TABLES = ("classes", "eigenvalues", "loadings")
MOST_ROWS = 10
FIGURE_SIZE = "130x90mm"
_SIDE_BY_SIDE = "display: flex; flex-wrap: wrap; gap: 0 2em; align-items: start"


def summary_html(analysis: Analysis) -> str:
    """It sets no color, so that it suits a light and a dark notebook."""
    found = headline(analysis)
    size = tr(
        "Rows: {rows:,}. Features: {features:,}. Label: “{label}”.",
        rows=analysis.n_samples,
        features=len(analysis.features),
        label=analysis.label,
    )
    notices = "".join(f"<li>{escape(notice.message)}</li>" for notice in analysis.notices)
    more = tr("Tables for .table(name): {names}.", names=", ".join(sorted(TABLES)))
    parts = [
        f"<p><strong>{escape(found.lead)}</strong> {escape(found.details)}</p>",
        f"<p>{escape(size)}</p>",
        f"<ul>{notices}</ul>" if notices else "",
        _figure(analysis),
        f'<div style="{_SIDE_BY_SIDE}">{_tables(analysis)}</div>',
        f"<p><small>{escape(more)}</small></p>",
    ]
    # These classes keep MathJax from taking the $ in a name for the start of a formula.
    return '<div class="tex2jax_ignore mathjax_ignore" style="max-width: 60em">' + "\n".join(parts) + "</div>"


def _tables(analysis: Analysis) -> str:
    parts = []
    for name in SHOWN_TABLES:
        if table := TABLES[name].of(analysis):
            caption = tr(TABLES[name].title)
            if table.count > MOST_ROWS:
                cut = tr("The first {shown:,} of {count:,} are listed.", shown=MOST_ROWS, count=table.count)
                caption = f"{caption}. {cut}"
            parts.append(replace(table, caption=caption, printed_rows=MOST_ROWS).printed().as_html())
    return "".join(parts)


def _figure(analysis: Analysis) -> str:
    try:
        figure = analysis.figure(size=FIGURE_SIZE)
        picture = b64encode(figure._repr_svg_().encode()).decode()
    except (DataError, ImportError) as error:  # as where Qt cannot start
        return f"<p><small>{escape(tr('There is no figure. {cause}', cause=error))}</small></p>"
    return f'<img src="data:image/svg+xml;base64,{picture}" alt="{escape(figure.caption)}">'
