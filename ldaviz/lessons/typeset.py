"""LaTeX as SVG outlines, with parts in the colors of their concepts."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from ldaviz.core.support.lazy import lazy
from ldaviz.lessons.lesson import CONCEPTS
from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError

EM = 24  # in the SVG's units
# Stand-ins for the colors, so that a formula is typeset once for every theme.
_CODES = {concept: f"#0001{index:02x}" for index, concept in enumerate(("ink", *CONCEPTS))}
_COLORED = re.compile(rf"\\({'|'.join(CONCEPTS)})\s*\{{")


@dataclass(frozen=True)
class Line:
    """One typeset line. Its measures are in ems."""

    svg: str
    width: float
    ascent: float
    descent: float
    continues: bool  # it begins with "=", and so stands under the "=" of the line above
    left_side: float  # the width before its first "="

    def colored(self, color_of: Callable[[str], str]) -> bytes:
        svg = self.svg
        for concept, code in _CODES.items():
            svg = svg.replace(code, color_of(concept))
        return svg.encode()


class Typesetting:
    """Loading the typesetter is slow, so the window asks a worker for `lines`."""

    def __init__(self, sources: tuple[str, ...]) -> None:
        self.sources = sources

    @lazy
    def lines(self) -> tuple[Line, ...]:
        return tuple(map(typeset, self.sources))


typesetting = lru_cache(maxsize=256)(Typesetting)


@lru_cache(maxsize=256)
def typeset(latex: str) -> Line:
    """Raises DataError for what would be drawn wrongly or not at all."""
    from latex2mathml.converter import convert
    from ziamath.config import config
    from ziamath.zmath import Latex

    config.svg2 = False  # Qt draws SVG 1.1
    source = _COLORED.sub(lambda found: rf"{{\color{{{_CODES[found[1]]}}} ", latex)
    if not _is_balanced(latex):
        raise DataError(tr("The braces of “{formula}” do not pair up.", formula=latex))
    try:
        unknown = re.search(r"<m[iot]>(\\[A-Za-z]+|&)<", convert(source))
        made = Latex(source, size=EM, color=_CODES["ink"])
        svg = made.svg()
        missing = [sign for sign in latex if not sign.isascii() and not made.font.glyphindex(sign)]
    except Exception:  # the typesetter has no error class of its own
        raise DataError(tr("“{formula}” cannot be read as LaTeX.", formula=latex)) from None
    if part := unknown[1] if unknown else "".join(missing):
        raise DataError(tr("A formula cannot hold “{part}”.", part=part))
    _, top, width, height = (float(each) / EM for each in re.findall('viewBox="(.*?)"', svg)[0].split())
    before = source.partition("=")[0]
    try:
        left_side = Latex(before, size=EM).getsize()[0] / EM if before != source else 0.0
    except Exception:  # its first "=" is within a part, such as the limits of a sum
        left_side = 0.0
    return Line(svg, width, -top, height + top, not before.strip(), left_side)


def _is_balanced(latex: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", re.sub(r"\\.", "", latex)):
        if (depth := depth + (1 if brace == "{" else -1)) < 0:
            return False
    return depth == 0
