"""The command line's grammar."""

import argparse
import csv
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from ldaviz.model.paper_settings import LONGEST, SHORTEST, PrintSize
from ldaviz.text.i18n import LANGUAGES, set_language, tr
from ldaviz.text.notices import DataError
from ldaviz.text.version import VERSION

OUTPUTS = (".png", ".svg", ".pdf", ".gif", ".html")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DataError(f"{message} ({self.prog} --help)")


def _filled(text: str) -> str:
    """An unset shell variable must not pass for an option that was left out."""
    if not text.strip():
        raise argparse.ArgumentTypeError(tr("It is empty."))
    return text


def _ending_in(suffix: str, text: str) -> Path:
    if Path(text).suffix.lower() != suffix:
        raise argparse.ArgumentTypeError(tr("The name must end in {suffix}.", suffix=suffix))
    return Path(text)


def _names(text: str) -> list[str]:
    """Separated by commas; a name that has one goes in double quotes."""
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    names = [name.strip() for row in rows for name in row if name.strip()]
    _filled("".join(names))
    return names


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(tr("Write KEY=VALUE, not “{text}”.", text=text))
    return key.strip(), value.strip()


def _size(text: str) -> tuple[int, int] | PrintSize:
    if found := re.fullmatch(r"(\d{1,6})[xX×](\d{1,6})", text):
        return int(found[1]), int(found[2])
    if size := PrintSize.read(text):
        return size
    message = tr(
        "Write the size as in 1280x800, 85x70mm or 3.5x3in ({least} to {most} mm), not “{text}”.",
        least=SHORTEST,
        most=LONGEST,
        text=text,
    )
    raise argparse.ArgumentTypeError(message)


def _add_source(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    about = tr("the name of a data set or lesson, or the path of a table, lesson or workspace")
    parser.add_argument(
        "source", metavar="SOURCE", nargs="?" if default else None, default=default, help=about
    )
    add = parser.add_argument_group(tr("analysis")).add_argument
    about = tr("a generator’s parameter, or a setting such as angle, plane or classifier; repeatable")
    add("--set", metavar="KEY=VALUE", type=_setting, action="append", default=[], help=about)
    add("--standardize", action="store_true", help=tr("divide each feature by its standard deviation"))
    add("--regularization", metavar="MODE", help="auto, none, shrinkage:G, ridge:A")
    add("--step", metavar="N", type=int, help=tr("a lesson’s step, from 1"))
    add = parser.add_argument_group(tr("columns (a name, or a position from 1)")).add_argument
    about = tr("the column that holds the classes; repeat it to cross columns")
    add("--label", metavar="COL", type=_filled, action="append", help=about)
    add_list = partial(add, type=_names, action="extend")
    add_list(
        "--features",
        metavar="COL,...",
        help=tr("use only these columns; one of categories becomes indicators"),
    )
    add_list("--drop", metavar="COL,...", default=[], help=tr("leave these columns out"))
    add_list("--drop-row", metavar="ROW,...", default=[], help=tr("leave these rows out, by id or number"))
    add_list(
        "--drop-class",
        dest="drop_classes",
        metavar="NAME,...",
        default=[],
        help=tr("leave these classes out"),
    )
    about = tr("the column of subjects, whose rows are held out together; detected unless given")
    add("--group", metavar="COL|none", type=_filled, help=about)
    about = tr("the column that marks the test rows; detected unless given")
    add("--split", metavar="COL|none", type=_filled, help=about)
    add("--keep-codes", action="store_true", help=tr("read missing codes such as −999 as numbers"))
    add = parser.add_argument_group(tr("reading a table (detected unless given)")).add_argument
    add("--sheet", metavar="NAME", help=tr("a workbook’s sheet, by name or position"))
    add("--header", metavar="N", type=int, help=tr("the row of column names; 0 for none"))
    add("--separator", metavar="CHAR", help=tr("a character, or tab, space, comma or semicolon"))
    add("--decimal", metavar="MARK", help=tr("the decimal mark: point or comma"))
    add("--encoding", metavar="NAME", help="utf-8, gbk, cp1252, …")
    add(
        "--transpose",
        choices=("yes", "no"),
        help=tr("whether each sample is a column, with the classes in a row"),
    )


def _parser(command: str) -> argparse.ArgumentParser:
    descriptions = {
        "window": tr(
            "Linear Discriminant Analysis beside PCA. Opens the window. Other commands, each with its own "
            "--help: ldaviz report, ldaviz render, ldaviz list."
        ),
        "report": tr("Prints the analysis, as text or JSON."),
        "render": tr("Draws a figure or the whole window to a file. Needs no display."),
        "list": tr("Lists the built-in data sets and lessons."),
    }
    prog = "ldaviz" if command == "window" else f"ldaviz {command}"
    parser = _Parser(prog=prog, description=descriptions[command], allow_abbrev=False)
    add = parser.add_argument
    add("--lang", choices=LANGUAGES, help=tr("the language; by default the system’s"))
    if command in ("report", "list"):
        add("--json", action="store_true", help=tr("print JSON"))
    if command in ("window", "render"):
        add("--present", action="store_true", help=tr("as in a lecture: large type, few controls"))
    if command == "window":
        add("--version", action="version", version=f"ldaviz {VERSION}")
    if command == "report":
        add(
            "--scores",
            metavar="OUT.csv",
            type=_filled,
            help=tr("also write each row’s scores and prediction"),
        )
        about = tr("also write every table and the methods to a workbook")
        add("--tables", metavar="OUT.xlsx", type=partial(_ending_in, ".xlsx"), help=about)
        about = tr("also write a script that does the analysis in plain NumPy")
        add("--numpy", metavar="OUT.py", type=partial(_ending_in, ".py"), help=about)
        add("--predict", metavar="NEW.csv", type=_filled, help=tr("classify the rows of a second table"))
        extras = ("selection", "shuffle", "curves", "intervals", "qda")
        add(
            "--extra", choices=extras, action="append", default=[], help=tr("add a costly result; repeatable")
        )
    if command == "render":
        add("-o", "--output", metavar="OUT", type=_filled, required=True, help=", ".join(OUTPUTS))
        add("--window", action="store_true", help=tr("the whole window instead of a figure"))
        add("--handout", action="store_true", help=tr("a whole lesson as a PDF, a step to a page"))
        add("--size", metavar="WxH", type=_size, help=tr("in pixels, or on paper as in 85x70mm or 3.5x3in"))
        add("--dpi", metavar="N", help=tr("dots per inch of a PNG with a size on paper; 600 unless given"))
        add(
            "--figure",
            metavar="NAME",
            type=_filled,
            help="paper, explorer, scatter, histogram, curve, compare, features, …",
        )
        add("--animation", metavar="NAME", type=_filled, help="sweep, whiten, collapse, rotate (GIF)")
        add("--dark", action="store_true", help=tr("the dark theme"))
    if command != "list":
        _add_source(parser, "bands" if command == "window" else None)
    return parser


def parse(arguments: Sequence[str]) -> tuple[str, argparse.Namespace]:
    """The command and its options. `--lang` takes effect here, so that help and errors follow it."""
    early = _Parser(prog="ldaviz", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    found, rest = early.parse_known_args(arguments)
    if found.lang:
        set_language(found.lang)
    command = rest.pop(0) if rest[:1] in (["report"], ["render"], ["list"]) else "window"
    parser = _parser(command)
    options = parser.parse_args(rest, found)
    if command == "render" and (conflict := _render_conflict(options)):
        parser.error(conflict)
    return command, options


def _render_conflict(options: argparse.Namespace) -> str | None:
    """An option that would have no effect is a mistake."""
    suffix = Path(options.output).suffix.lower()
    if suffix not in OUTPUTS:
        return tr("The output’s name must end in one of {suffixes}.", suffixes=", ".join(OUTPUTS))
    if options.handout:
        plain = vars(_parser("render").parse_args(["--handout", "-o", "-", "-"]))
        given = {key for key, value in vars(options).items() if value != plain[key]}
        if suffix != ".pdf" or given - {"source", "output", "lang"}:
            return tr("--handout needs a PDF file, and takes no other option than --lang.")
    if options.window and (suffix != ".png" or options.figure):
        return tr("--window needs a PNG file, and takes no --figure.")
    is_on_paper = isinstance(options.size, PrintSize) or options.dpi is not None
    if is_on_paper and (options.window or suffix in (".gif", ".html") or isinstance(options.size, tuple)):
        return tr("--dpi and a size on paper are for a figure as PNG, SVG or PDF, with no size in pixels.")
    if options.figure == "paper" and (options.dark or options.present):
        return tr("The paper figure takes no --dark or --present.")
    if options.animation and suffix != ".gif":
        return tr("--animation needs a GIF file.")
    if suffix == ".html" and (options.figure or options.size or options.dark or options.present):
        return tr("The HTML report takes no --figure, --size, --dark or --present.")
    return None
