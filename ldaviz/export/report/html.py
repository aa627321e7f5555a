"""The report as one HTML file, which needs no other file, no script and no network."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from ldaviz.data.built_in.catalog import CATALOG
from ldaviz.data.dataset import Dataset
from ldaviz.export.files import replacing, sources_of
from ldaviz.export.report.parts import Section
from ldaviz.export.report.sections import report_sections
from ldaviz.model.derive.snapshot import new_row_notices, new_rows_of, source_of
from ldaviz.model.results.analysis import Analysis
from ldaviz.model.results.tables.result_table import ResultTable
from ldaviz.model.state import BuiltIn, State
from ldaviz.text.i18n import language, tr
from ldaviz.text.notices import name_list
from ldaviz.text.resources import RESOURCES

MOST_NAMES = 30
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def write_html(
    state: State,
    analysis: Analysis,
    figures: Sequence[tuple[str, bytes]],
    path: Path,
    sources: Iterable[Path] = (),
) -> None:
    """`figures` holds a caption and an SVG or PNG picture each."""
    with replacing(path, [*sources, *sources_of(state)]) as temporary:
        temporary.write_bytes("\n".join(_page(state, analysis, figures)).encode(errors="replace"))


def _page(state: State, analysis: Analysis, figures: Sequence[tuple[str, bytes]]) -> Iterator[str]:
    source = source_of(state)
    sections = report_sections(
        analysis, (), new_rows_of(state, source, analysis), new_row_notices(state, source)
    )
    first = ("headline", "notices")
    data, *rest = (each for each in sections if each.key not in first)
    title = escape(data.title)
    yield f'<!DOCTYPE html>\n<html lang="{"zh-Hans" if language() == "zh" else language()}">\n<head>'
    yield f'<meta charset="utf-8">\n<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield f'<meta name="viewport" content="width=device-width, initial-scale=1">\n<title>{title}</title>'
    yield f"<style>\n{(RESOURCES / 'report.css').read_text(encoding='utf-8')}</style>\n</head>\n<body>"
    yield f'<header>\n<p class="kind">{escape(tr("Linear Discriminant Analysis beside PCA"))}</p>'
    yield f"<h1>{title}</h1>\n{_paragraphs(data.sentences)}\n</header>\n<main>"
    # Whoever looks at the pictures should first know why they might mislead.
    yield from (_section(each) for each in sections if each.key in first)
    yield from (_figure(caption, picture) for caption, picture in figures)
    yield _section(Section(data.key, tr("Classes"), tables=data.tables))
    yield from map(_section, rest)
    yield _section(_settings(state, source, analysis))
    yield f"</main>\n<footer>{escape(tr('Made with ldaviz.'))}</footer>\n</body>\n</html>\n"


def _figure(caption: str, picture: bytes) -> str:
    # As an image, an SVG cannot run scripts or clash with the ids of another.
    kind = "png" if picture.startswith(b"\x89PNG") else "svg+xml"
    image = f'<img src="data:image/{kind};base64,{b64encode(picture).decode()}" alt="{escape(caption)}">'
    return f"<figure>{image}<figcaption>{escape(caption)}</figcaption></figure>"


def _paragraphs(sentences: Iterable[str]) -> str:
    return "\n".join(f"<p>{escape(sentence).replace(' %', '&nbsp;%')}</p>" for sentence in sentences)


def _section(section: Section) -> str:
    tables = "\n".join(map(ResultTable.as_html, section.tables))
    heading = f'<section id="{section.key}">\n<h2>{escape(section.title)}</h2>'
    return f'{heading}\n{_paragraphs(section.sentences)}\n<div class="tables">{tables}</div>\n</section>'


def _settings(state: State, source: Dataset, analysis: Analysis) -> Section:
    rows = [(tr("File"), path.name) for path in sources_of(state)]
    if isinstance(state.source, BuiltIn):
        values = dict(state.source.values)
        rows.append((tr("Data set"), state.source.name))
        rows += [
            (tr(each.label), f"{values[each.key]:.10g}") for each in CATALOG[state.source.name].parameters
        ]
    rows += [
        (tr("Label"), analysis.label),
        (tr("Features"), str(name_list(analysis.features, MOST_NAMES))),
        *_left_out(tr("Features left out"), source.features, state.hidden_features),
        *_left_out(tr("Classes left out"), source.classes, state.hidden_classes),
        *analysis.method.described().values(),
    ]
    return Section(
        "settings",
        tr("Settings"),
        tables=[ResultTable.of_rows({tr("Setting"): str, tr("Value"): str}, rows, names=2)],
    )


def _left_out(title: str, names: Sequence[str], hidden: frozenset[int]) -> list[tuple[str, str]]:
    return [(title, str(name_list([names[index] for index in sorted(hidden)], MOST_NAMES)))] if hidden else []
