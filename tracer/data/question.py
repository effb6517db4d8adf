"""What a question says besides its data: its number and marks, K, the distance, the linkage and the start."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracer.data.cells import plain_signs, quoted
from tracer.data.groups import Groups, Places, Rows, read_start
from tracer.data.wording import CENTRE, CODE, COUNTED, CUT, NUMBERS, REMOVE, question_words
from tracer.model.dataset import Dataset
from tracer.model.errors import InputError

_LONGEST = 10_000
"""Characters. A longer text is a file of data."""
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"\b(\d{{1,3}}|{'|'.join(_COUNTS)})"
_THINGS = r"(?:data )?(?:points|values|objects|numbers|observations|samples|items|examples|instances|records|rows)"
_FIRST = r"(?:(?:initial|starting)\s+(?:\w+\s+){0,2}?|first\s+)"
_A_START = rf"(?i:\b{_FIRST}(?:{CENTRE})|\bas\s+(?:\w+\s+){{0,2}}(?:{CENTRE})|\binitiali[sz]e|\bseeds\b)"
_ASKING = (
    rf"(?i:\bk[- ]?means\b|\blinkage\b|\bk ?= ?\d|\d marks[)\]]|\b{_FIRST}(?:{CENTRE})\w*[ :])"
    r"|(?i:\b(?:cluster|consider|given|group|apply|use|perform|divide|partition) (?:the|these|this)\b)"
)
_ASIDES = (
    r"\A\s*(?:Q\.?\s?\d+[a-z]?(?:\s?\([a-z]+\)|[.:)](?!\d)(?=\s*[^\s(\[])|(?= [A-Z][a-z]))|\d+[.)](?= +\(?[^\W\d]))",
    r"(?i:\b(?:question|exercise|problem|task|part|figure|fig\.|table|section|chapter)\s\d+(?:\.\d+)*+)"
    r"(?![ \t]*[=(,]?[ \t(]*-?\d)",
    r"(?:(?<=\s)|^)\((?:[a-h]|[ivx]+)\)(?=\s+[^\W\d])",
    r"(?i:[(\[]\s*\d[\d.+ ]*(?:marks?|points?|pts?\.?|m)\s*[)\]])|(?<=[.?] )\[\d\d?\](?=\s*$)",
    r"\(\s*[xX]_?1\s*,[xX\d_,\s]*\)",
    r"(?i:(?<![\w.])\d-?(?:d|dimensional|means)\b)",
)
_K = r"(?<![\w-])[kK]\s*(?:\(?=|is|equal to)\s*(\d{1,6})(?!\.?\d|\s*,\s*-?\d)(\s+(?:to|and|or)\s+\d+)?"
_OPTIONS = {
    "metric": {
        "manhattan": r"manhattan(?=\s+(?:dist|metr|norm)|[).])|city[- ]block|taxicab|rectilinear|L1[- ](?:dist|norm)"
        r"|x_?\w\s*\|\s*\+\s*\|\s*y",
        "sqeuclidean": r"squared\s+euclidean",
        "euclidean": r"(?<!squared\s)euclidean",
    },
    "linkage": {
        **{name: rf"{name}(?=[- ]link|(?:-?,| and| or)\s.{{0,30}}link)" for name in ("single", "complete", "average")},
        "weighted": r"weighted[- ]link",
        "centroid": r"centroid[- ]link",
        "ward": r"ward(?:['’]s)?\s+(?:link|method|crit)",
    },
}


class Question(Struct, frozen=True):
    """A text, and what it states."""

    text: str
    """With `CUT` in place of the start, and of numbers that are not data. The lines keep their numbers."""
    stated: Mapping[str, str] = {}
    is_asked: bool = False
    """It is worded as a question, so that sentences around a table are no titles or rows."""
    remarks: tuple[str, ...] = ()


def question_in(text: str) -> Question:
    if len(text) > _LONGEST or not re.search(r"[^\W\d]{2}[ :)\]]|[^\W\d]\d? ?=|\. \[|Q\d|\b[mμµ]1", text):
        return Question(text)
    rest, stated = text, {}
    for aside in _ASIDES:
        rest = re.sub(aside, _cut, rest, flags=re.MULTILINE)
    rest, start = _without_start(rest)
    for name, values in _named_options(text, start):
        if len(set(values)) == 1 and values[0]:
            stated[name] = values[0]
    rest = re.sub(rf"\(\s*{_K}\s*\)|{_K}", lambda k: k[0] if _is_point(k) else _cut(k), rest)
    rest = re.sub(rf"(?i)(?<![\w.])\d+(?=\s(?:{COUNTED}|{_THINGS})\b)", _cut_unless_listed, rest)
    rest = re.sub(r"\b(the|of|following|these|given)\s\d+(?=\s[a-z]{3,}s\b)", rf"\1 {CUT}", rest)
    remarks: tuple[str, ...] = ()
    if not start and (vague := re.search(rf"(?<![^.\n])[^.\n]*{_A_START}[^.\n]*", text)):
        remarks = (f"No start is taken from {quoted(vague[0])}. Give it with --start.",)
    return Question(rest, stated, bool(start or re.search(_ASKING, text)), remarks)


def _cut(words: re.Match[str]) -> str:
    return "\n".join(CUT if line.strip() else line for line in words[0].split("\n"))


def _cut_unless_listed(count: re.Match[str]) -> str:
    """The 8 of `8 points` is a count, but that of `2, 4, 8 points` may be one of them."""
    return count[0] if re.search(r"\d[ ,;]+(and )?$", count.string[: count.start()]) else CUT


def _is_point(k: re.Match[str]) -> bool:
    """Whether `K=2` stands in a list such as `J=1, K=2`."""
    letter = "[a-z]" if "k" in k[0] else "[A-Z]"
    before, after = k.string[: k.start()], k.string[k.end() :]
    return bool(
        re.search(rf"\b{letter} ?= ?-?[\d.]*\d[\s,;]+$", before) or re.match(rf"[\s,;]+{letter} ?= ?-?\d", after)
    )


def _named_options(text: str, start: str) -> Iterator[tuple[str, list[str]]]:
    """Every value that the text gives each option. One that a later part only varies is blank."""
    variation = re.search(r"(?i)\b(repeat (this|the|with|using|for|part)|instead|what if|would|not use)\b", text)
    ends = text.rfind(".", 0, variation.start()) + 1 if variation else len(text)
    counts = [(k.start(), "" if k[2] else k[1]) for k in re.finditer(_K, text) if not _is_point(k)]
    for count in re.finditer(
        rf"(?i){_COUNT}(?:\s+(?:clusters|groups)\b|-means)|first\s+{_COUNT}\s+{_THINGS}\s+as", text
    ):
        word = (count[1] or count[2]).lower()
        counts.append((count.start(), str(_COUNTS.index(word) + 1) if word in _COUNTS else word))
    yield "k", [count for at, count in counts if at < ends]
    yield "start", [start]
    for name, patterns in _OPTIONS.items():
        yield name, [value for value, pattern in patterns.items() if re.search(rf"(?i)\b(?:{pattern})", text[:ends])]


def _without_start(text: str) -> tuple[str, str]:
    """The text without the words that state the start, and the start as `--start` takes it."""
    if not re.search(rf"(?i){CENTRE}|start|initial|[mμµ]u?_?[1₁]", text):
        return text, ""
    plain = plain_signs(text)
    for pattern in _start_patterns(plain):
        for found in re.finditer(pattern, plain):
            before = plain[: found.start()]
            is_result = re.search(r"(?i)\b(final|new|updated|resulting|true)\s+(\w+\s+)?$", before)
            if is_result or (found.lastgroup == "labelled" and not re.search(r"\d", before)):
                continue
            start = "first" if found.lastgroup == "first" else " ".join(found[str(found.lastgroup)].split())
            return text[: found.start()] + _cut(found) + text[found.end() :], start
    return text, ""


def _start_patterns(text: str) -> list[str]:
    """The ways in which a text may state a start. The one named group of each holds it."""
    number = r"(?<![\w.])[-+]?\d+(?:\.\d+)?(?:/\d+)?(?!\.?\w)"
    place = r"[(\[]\s*[-+]?\.?\d[-+\d\s.,;/]*[)\]]"
    centre = rf"(?:(?i:{CENTRE}) ?|\b[mμµ]u?_?)[\d₁-₉]"
    label = rf"(?:{centre}|\b(?i:cluster) ?\d|\b[^\W\d]_?\d*)"
    verb = "Use|Using|Take|Taking|Choose|Choosing|Select|Selecting|Pick|Consider|Let|With|Assume|Suppose|Points?"
    name = rf"\b(?!(?:{verb})\b)(?:[A-Z]\w*+(?: [A-Z]\w++)?|[a-z]\d*\b)(?! ?[(=:])"

    kinds = (
        _listed(rf"(?:{label} ?[=:]? ?)?{place}|{label} ?[=:] ?{number}|(?:{label} ?= ?)?\{{[^{{}}()]*\}}", " \n"),
        _listed(number, " "),
        _listed(name),
    )
    items = "|".join(kinds)
    noun = rf"(?:cluster\s+)?(?:{CENTRE})"
    verbs = "are|be|at|as|to|being|chosen|given|set|taken|placed|located|by|follows|initially|initiali[sz]ed"
    link = rf"(?:\s+(?:{verbs})\b|[ ]*[:=])"
    whose = r"(?:\s+(?:of|for)\s+(?:the|each)\s+(?:\w+\s+)?clusters?|\s*\([a-z ]+\))?"
    cue = (
        rf"\b{_FIRST}{noun}s?{whose}{link}*|\b(?:initial|starting)\s+(?:clusters|partition){link}*"
        rf"|\b(?:with|using)\s+(?:the\s+)?{noun}s{link}*|\b{noun}s{whose}{link}+"
        rf"|\bstart(?:ing)?\s+(?:from|with|at)(?:\s+(?:the\s+)?{noun}s)?"
    )
    which = r"(?:(?:the|our|your|two|three|first|initial|starting)\s+)*"
    role = rf"(?i:\s+(?:as|(?:to\s+)?be|are(?:\s+\w+\s+as)?)\s+{which}{noun}s?\b)"
    labelled = _listed(rf"{centre}(?: ?[=:]? ?{place}| ?[=:] ?{number})", " \n")
    before = rf"(?P<before>{items}|\{{[^{{}}]*\}})", rf"(?P<first>(?i:first\s+{_COUNT}\s+{_THINGS}))"
    return [
        rf"(?i:{cue}|\b{_FIRST}points{link}+)\s*(?:(?:the\s+)?points\s+)?(?P<after>{items}|\{{[^{{}}]*\}})",
        *(rf"{start}{role}" for start in before if re.search(role, text)),
        rf"(?P<labelled>{labelled})",
    ]


def _listed(item: str, gaps: str = "") -> str:
    """A pattern for two or more items, with commas, `and` or one kind of gap between them."""
    joints = [r"\s*[,;]\s*(?:and\s+)?|\s+(?:and|&)\s+", *(rf" *{gap} *" for gap in gaps)]
    return "|".join(rf"(?:{item})(?:(?:{joint})(?:{item}))+" for joint in joints)


def table_lines(lines: Sequence[str], question: Question, source: str) -> tuple[list[str], tuple[str, ...]]:
    """The lines with the sentences above and below the table blanked, and a remark on them."""
    rests = question.text.split("\n")
    sentences = [at for at, rest in enumerate(rests) if _is_sentence(rest)]
    rows = [at for at, rest in enumerate(rests) if at not in sentences and re.search(r"\d", rest)]
    if not rows:
        raise InputError(f"{source} has no points besides its wording. Add them, as in A(2,2) B(3,1).")
    for at in sentences:
        if rows[0] < at < rows[-1] or re.search(NUMBERS, rests[at]):
            raise InputError(f"{source}:{at + 1}: cannot read {quoted(lines[at])}. {REMOVE}")
    shown = ", ".join(str(at + 1) for at in sentences)
    remark = f"The question's wording is skipped (line{'s' * (len(sentences) > 1)} {shown})."
    return ["" if at in sentences else line for at, line in enumerate(lines)], (remark,) * bool(sentences)


def _is_sentence(line: str) -> bool:
    if re.search(r"\S\s*[\t|]\s*\S|\w {2,}\w|[^\d\s][,;]\S", re.sub(r"\([^()]*\)", "", line)):
        return False
    words = question_words(line)
    is_ended = line.rstrip().endswith((".", ":", "?")) and not re.search(r"\d", line)
    return words > 2 or is_ended or bool(re.search(_ASKING, line)) or (CUT in line and not re.search(NUMBERS, line))


def with_question(dataset: Dataset, question: Question) -> Dataset:
    """The dataset with what its question states, once the start is known to fit it."""
    _refuse_centroid_among_points(dataset)
    stated = dict(question.stated)
    if stated.get("start", "first") != "first":
        try:
            match read_start(stated["start"], dataset):
                case Rows(centroids) | Places(centroids) | Groups(centroids):
                    stated = {"k": str(len(centroids))} | stated
        except InputError as error:
            raise InputError(
                f"The question's start, {quoted(stated['start'])}, does not fit its data. {error} "
                "Or remove those words, and use --start."
            ) from None
    flags = [
        f"-k {value}" if name == "k" else f'--{name} "{value}"' if name == "start" else f"--{name} {value}"
        for name, value in stated.items()
    ]
    aside = " Its start is set aside from the data." * (stated.get("start", "first") != "first")
    said = (f"The question asks for {' '.join(flags)}.{aside}",) * bool(flags)
    return replace(dataset, stated=stated, remarks=(*dataset.remarks, *question.remarks, *said))


def _refuse_centroid_among_points(dataset: Dataset) -> None:
    """Refuse lettered points that end with one such as `Centroid 2` or `c2`."""
    first, last = dataset.names[0], dataset.names[-1]
    is_lettered = dataset.holds == "points" and first.isupper() and re.fullmatch(CODE, first)
    if is_lettered and re.fullmatch(r"(?i:centroid|cent(er|re)|seed) ?\d*|[cmμµ]_?\d", last):
        raise InputError(
            f"{dataset.source}: {quoted(last)} may be a starting centroid. "
            "Remove the centroids and give them with --start, or rename it if it is a point."
        )
