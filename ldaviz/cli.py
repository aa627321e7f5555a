"""The command line. Qt is imported only for the window and for `render`."""

import argparse
import errno
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from ldaviz import lessons, sources
from ldaviz.arguments import parse
from ldaviz.data import tables
from ldaviz.data.built_in import catalog
from ldaviz.data.dataset import Dataset
from ldaviz.data.tables.labels import CROSS
from ldaviz.model.changes import edits
from ldaviz.model.state import SETTINGS, State
from ldaviz.text.file_errors import cause_of
from ldaviz.text.i18n import language, set_language, system_language, tr
from ldaviz.text.notices import DataError, Notice

BAD_INPUT, INTERRUPTED = 2, 130
SLOW_FILE = 30_000_000  # bytes; a larger one is read once the window is up, with progress and Cancel


def main(arguments: Sequence[str] | None = None, has_console: bool = True) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    set_language(system_language())
    command = "window"
    try:
        command, options = parse(sys.argv[1:] if arguments is None else arguments)
        {"report": _report, "render": _render, "list": _list, "window": _window}[command](options)
    except (DataError, MemoryError) as error:
        cause = (
            str(error) if isinstance(error, DataError) else tr("There is not enough memory for this data.")
        )
        print(f"ldaviz: {cause}", file=sys.stderr)
        if command == "window" and not has_console:
            with suppress(DataError, KeyboardInterrupt):  # there may be no display either
                _tell_in_window(cause)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def main_without_console() -> int:
    """`ldaviz-gui`, whose standard error nobody sees."""
    return main(has_console=False)


def _tell_in_window(cause: str) -> None:
    from ldaviz.gui import preflight

    preflight.check(needs_display=True)
    from ldaviz.gui.shell import app

    app.use_preferred_language()
    app.run(edits.start("bands"), then=lambda documents: documents.session.messages.fail(DataError(cause)))


def _output(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes again as it exits
        # A closed pipe, as in `ldaviz report … | head`, is no error. Windows calls it an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise DataError(tr("The output cannot be written: {cause}.", cause=cause_of(error))) from error


def _state(options: argparse.Namespace) -> State:
    settings = dict(options.set)
    if options.standardize:
        settings["standardize"] = True
    if options.regularization is not None:
        settings["regularization"] = options.regularization
    transpose = None if options.transpose is None else options.transpose == "yes"
    format = tables.Format(
        options.sheet, options.header, options.separator, options.decimal, options.encoding, transpose
    )
    given: dict[str, Any] = {
        each.name: getattr(options, each.name, each.default) for each in fields(tables.Choices)
    }
    given |= {key: tuple(names) for key, names in given.items() if isinstance(names, list)}
    given["label"] = options.label and CROSS.join(options.label)
    choices = tables.Choices(**given)
    state = sources.open_source(options.source, format, choices, settings, options.step)
    return sources.without_rows(state, options.drop_row) if options.drop_row else state


def _files_read(options: argparse.Namespace) -> list[Path]:
    named = [] if sources.is_built_in(options.source) else [options.source]
    return [Path(name) for name in (*named, getattr(options, "predict", None)) if name]


def _list(options: argparse.Namespace) -> None:
    if options.json:
        _output(json.dumps({"datasets": list(catalog.CATALOG), "lessons": lessons.names()}))
        return
    width = max(map(len, [*catalog.CATALOG, *lessons.names()]))
    lines = [tr("Data sets")]
    for name, entry in catalog.CATALOG.items():
        lines.append(f"  {name:<{width}}  {tr(entry.summary)}")
        if entry.parameters:
            defaults = " ".join(f"{each.key}={each.default:g}" for each in entry.parameters)
            lines.append(f"  {'':<{width}}  {defaults}")
    lines += ["", tr("Lessons"), *(f"  {name:<{width}}  {title}" for name, title in lessons.titles().items())]
    _output("\n".join(lines))


def _report(options: argparse.Namespace) -> None:
    from ldaviz.export.homework import write_script
    from ldaviz.export.report.content import report_data
    from ldaviz.export.report.parts import report_text
    from ldaviz.export.report.sections import report_sections
    from ldaviz.export.scores import write_scores
    from ldaviz.export.table_book import write_tables
    from ldaviz.model.derive.snapshot import analysis_of, new_row_notices, new_rows_of, source_of

    state = _state(options)
    source = source_of(state)
    notices: tuple[Notice, ...] = ()
    if options.predict:
        state, notices = sources.with_new_rows(state, source, Path(options.predict))
    notices += new_row_notices(state, source)
    analysis = analysis_of(state, source)
    new_rows = new_rows_of(state, source, analysis)
    if analysis.lda is None:
        raise DataError(tr("{file}: {cause}", file=source.title, cause=analysis.no_lda))
    if options.scores:
        write_scores(analysis, Path(options.scores), new_rows, _files_read(options))
    if options.tables:
        write_tables(analysis, options.tables, options.extra, new_rows, notices, _files_read(options))
    if options.numpy:
        for limit in write_script(analysis, options.numpy, _files_read(options)):
            print(f"ldaviz: {limit}", file=sys.stderr)
    if options.json:
        data = report_data(analysis, options.extra, new_rows, notices)
        _output(json.dumps(data, ensure_ascii=False, allow_nan=False))
    else:
        _output(report_text(report_sections(analysis, options.extra, new_rows, notices)).rstrip("\n"))


def _render(options: argparse.Namespace) -> None:
    from ldaviz.gui import chinese_font, preflight

    dpi = None if options.dpi is None else SETTINGS["dpi"].checked(options.dpi)
    state = _state(options)
    preflight.draw_without_display()
    if Path(options.output).suffix.lower() not in (".svg", ".html"):  # these use the viewer's fonts
        if chinese_font.is_missing_for_language(language()):
            raise DataError(chinese_font.advice())
        if isinstance(state.source, Dataset) and chinese_font.is_missing(state.source):
            print(f"ldaviz: {chinese_font.advice()}", file=sys.stderr)  # the figure may not show the names
    from ldaviz.gui.shell.render import render_figure, render_handout, render_window

    common = (state, Path(options.output), _files_read(options), options.size, options.present, options.dark)
    if options.handout:
        render_handout(state, Path(options.output), _files_read(options))
    elif options.window:
        render_window(*common)
    else:
        render_figure(*common, options.figure, options.animation, dpi)


def _window(options: argparse.Namespace) -> None:
    from ldaviz.gui import preflight

    path = next(iter(_files_read(options)), None)
    slow = path if path is not None and os.access(path, os.R_OK) and path.stat().st_size > SLOW_FILE else None
    undecided = None
    try:
        state = edits.start("bands") if slow else _state(options)
    except tables.NoLabelError as error:
        state, undecided = edits.start("bands"), error
    try:
        preflight.check(needs_display=True)
    except DataError as error:
        raise undecided or error from None
    from ldaviz.gui.shell import app

    if options.lang is None:
        app.use_preferred_language()
    if slow:
        app.run(
            state, None, options.present, lambda documents: documents.open_path(slow, lambda: _state(options))
        )
    elif undecided:
        app.run(state, None, options.present, lambda documents: documents.show_columns(undecided.reading))
    else:
        app.run(state, path, options.present)
