"""What a column's name suggests about its role."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from ldaviz.text.i18n import tr


class Hint(Enum):
    NONE = auto()
    LABEL = auto()  # "class"
    LIKELY_LABEL = auto()  # "group", "class id"
    POSSIBLE_LABEL = auto()  # "soil type"
    COVARIATE = auto()  # "sex": a category, but seldom the one under study
    ID = auto()  # "order id"
    LIKELY_ID = auto()  # "sample": an id only if its values all differ
    POSSIBLE_ID = auto()  # "FIRMNO": an id only if its values rise
    SUBJECT = auto()  # "patient", "patient id": its rows belong together
    DATE = auto()
    MEASURE = auto()  # "age": never an id or a label by its values alone


LABEL_HINTS = (Hint.LABEL, Hint.LIKELY_LABEL, Hint.POSSIBLE_LABEL)  # the strongest first


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LABEL = _words(
    "class classes label labels target species variety cultivar diagnosis outcome classification survived "
    "klasse clase classe especie espécie espèce класс 类别 分类 标签 品种 种类"
)
_LIKELY_LABEL = _LABEL | _words(
    "group grp category type kind status result response quality grade cluster condition treatment "
    "churn default disease gruppe groupe grupo tipo typ art sorte 类型 组别 分组 结果"
)
_COVARIATE = _words(
    "sex gender sexo sexe geschlecht 性别 split set fold note notes comment comments remark remarks"
)
_ID = _words("id uuid guid rowid userid rownames zip zipcode postcode 编号 序号 学号")
_LIKELY_ID = _words(
    "idx no nr num number n° nº row obs observation case sample record "
    "serial student customer item roll code key seq rownum casenum"
)
_SUBJECT = _words(
    "subject subj subjid usubjid patient participant speaker animal donor batch specimen individual person "
    "respondent writer user mouse rat litter proband sujet sujeto paciente "
    "受试者 被试 患者 病人 说话人 批次"
)
_NUMBERING = _words("id no nr num number code name 编号")
_DATE = _words("date datetime timestamp collected sampled datum fecha 日期")
_MEASURE = _words(
    "age year years height weight mass length width depth size area volume diameter count counts score price "
    "income temp temperature dose time duration day days hours distance speed pressure rate total amount "
    "frequency freq hz population revenue sales salary cost northing easting "
    "mm cm kg mg ml 年龄 身高 体重"
)
_BINNED = _words("range band bracket tier level")  # "price range" may be a class
# Names such as PATIENTID and subjectno have no mark between their words.
_SUBJECT_NAME = re.compile(f"({'|'.join(sorted(_SUBJECT))})+({'|'.join(sorted(_NUMBERING))})*")
_TOKEN = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*°?|\d+")


def hint(name: str) -> Hint:
    words = [word.lower() for word in _TOKEN.findall(name) if not word.isdigit()]
    if not words:
        return Hint.LIKELY_ID if name in ("#", "№") else Hint.NONE
    first, last = words[0], words[-1]
    if _LABEL.issuperset(words):
        return Hint.LABEL
    if _SUBJECT_NAME.fullmatch("".join(words[1:] + words[:1] if first in _NUMBERING else words)):
        return Hint.SUBJECT
    if last in _ID or first in _ID or words == ["unnamed"]:
        return _label_hint(words) or Hint.ID
    if last in _DATE or first in _DATE:
        return Hint.DATE
    if _MEASURE.intersection(words) and last not in _LIKELY_LABEL and last not in _BINNED:
        return Hint.MEASURE
    if found := _label_hint(words):
        return found
    if name == "y":
        return Hint.LIKELY_LABEL
    if _LIKELY_ID.issuperset(words) or words == ["index"] or last in ("no", "nr") or last.endswith("code"):
        return Hint.LIKELY_ID
    if _COVARIATE.intersection(words):
        return Hint.COVARIATE
    return Hint.POSSIBLE_ID if last.endswith(("id", "no", "nr", "num", "number", "key")) else Hint.NONE


def _label_hint(words: list[str]) -> Hint | None:
    if _LABEL.intersection(words) or _LIKELY_LABEL.issuperset(words):
        return Hint.LIKELY_LABEL
    return (
        Hint.POSSIBLE_LABEL
        if _LIKELY_LABEL.intersection(words) or words[-1].endswith(("type", "trt"))
        else None
    )


def distinct_names(headings: Sequence[str]) -> tuple[str, ...]:
    """A name for each column: “Column 3” for a blank heading, “mass (2)” for a repeated one."""
    names: dict[str, None] = {}
    taken = set(headings)
    repeats: dict[str, int] = {}
    for j, heading in enumerate(headings):
        name = base = heading or tr("Column {number}", number=j + 1)
        while name in names or (name != heading and name in taken):
            repeats[base] = repeats.get(base, 1) + 1
            name = f"{base} ({repeats[base]})"
        names[name] = None
    return tuple(names)
