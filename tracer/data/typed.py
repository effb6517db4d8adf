"""Points as a question prints them: `A(2,2) B(3,1)`, `(1,1), (2,1)`, `{2, 3, 4}`, `A=1, B=2`."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from tracer.data.cells import is_numberlike, parse_number, plain_signs, quoted
from tracer.data.limits import check_rows
from tracer.model.errors import InputError

_GROUP = r"[(\[{⟨]([^()\[\]{}⟨⟩]*+)[)\]}⟩]"
_NUMBER = r"(?<![\w.])\d[\d.]*+(?!\w)"
_BETWEEN = ' \t\n\xa0,;.|&$*•{}[]\\"'
_PAIR = r"\s*+([^=:,;\n{}]++)[=:]\s*+([^\s,;{}]++)[\s,;]*+(?:and\s)?"


class Listing(Struct, frozen=True):
    """Points given one by one, with their coordinates still as text."""

    source: str
    names: Sequence[str] | None
    rows: Sequence[Sequence[str]]
    place: Callable[[int], str]
    may_be_matrix: bool = False
    """Nested lists may be the rows of a matrix; coordinates in round brackets never are."""
    remarks: tuple[str, ...] = ()


def is_typed_data(text: str) -> bool:
    """Whether an argument that names no file is data, and not a wrong file name."""
    text = plain_signs(text).strip()
    if "\n" in text or not text:
        return True
    if re.search(r"\.[A-Za-z]{2,7}\d?$", text[-9:]) or not re.search(r"\d|^[(\[{]", text):
        return False
    return bool(re.search(r"[(\[{⟨=;,]|: ", text)) or is_numberlike(text.split()[0])


def listing_of(text: str, source: str) -> Listing | None:
    """The points typed in a text, or None if it is a table."""
    text = text.strip()
    head = plain_signs(text[:5000])
    if not re.search(r"\d", head):
        return None
    if pairs := _named_values(text.strip("{}. \n"), source):
        return pairs
    inside = sum(len(re.findall(_NUMBER, group)) for group in re.findall(_GROUP, head))
    outside = len(re.findall(_NUMBER, re.sub(_GROUP, " ", head)))
    is_open = re.match(r"[^\s,;(\[{]{0,30}\s?=?\s?[(\[{]+\s*[-−+.]?\d", head)
    if inside > outside or (is_open and "\n" not in text):
        return _bracketed(text.translate(str.maketrans("（），", "(),")), source)
    if "\n" not in text:
        values = re.sub(r"^[^\d=:]*[=:]", "", text).removesuffix(".")
        if ";" not in values or all(parse_number(cell) is not None for cell in filter(None, _pieces(values))):
            return _values(values, source)
    return None


def _named_values(text: str, source: str) -> Listing | None:
    """The points of `A=1, B=2`."""
    pairs = re.findall(_PAIR, text) if re.fullmatch(f"(?:{_PAIR})++", text) else []
    if len(pairs) < 2 or not is_numberlike(pairs[0][1]):
        return None
    names = [_unquoted(name) for name, _ in pairs]
    return Listing(source, names, [[number] for _, number in pairs], _counted(source))


def coordinates(text: str) -> list[str]:
    """The numbers in a list, as text. Between semicolons, a comma is a decimal mark."""
    text = re.sub(r",?\s(and|&)\s", "; " if ";" in text else ", " if "," in text else " ", text).strip()
    text = re.sub(r"(?<![\d.])([-+])\s+(?=[\d.])", r"\1", plain_signs(text))
    if ";" in text:
        return [cell.replace(",", ".") for cell in _pieces(text.removesuffix(";"))]
    if "," in text:
        return [cell.strip() for cell in re.split(r",\s*|\n", text.removesuffix(","))]
    return text.split()


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in text.split(";")]


def _counted(source: str) -> Callable[[int], str]:
    return lambda row: f"{source}, value {row + 1}"


def _values(text: str, source: str, remarks: Sequence[str] = ()) -> Listing:
    return Listing(
        source,
        None,
        [[cell] for cell in coordinates(text)],
        _counted(source),
        False,
        (*remarks, *_doubts(text)),
    )


def _doubts(text: str) -> tuple[str, ...]:
    """A remark on a list such as `2,5, 3,5`, in which some commas may have been meant as decimal marks."""
    tight = re.search(r"(?<!\d)\d++,\d+", text)
    if tight and ", " in text and ";" not in text:
        return (f"{tight[0]} is read as two numbers. If it is one, write it without the comma.",)
    return ()


def _bracketed(text: str, source: str) -> Listing | None:
    check_rows(max(map(text.count, "([")) - 2, source)
    groups = [group for group in re.finditer(_GROUP, text) if re.search(r"\d", group[1])]

    def place(offset: int) -> str:
        return f"{source}:{text.count(chr(10), 0, offset) + 1}" if "\n" in text else source

    def unreadable(start: int, end: int) -> InputError:
        start += len(text[start:end]) - len(text[start:end].lstrip(_BETWEEN[:7]))
        return InputError(
            f"{place(start)}: cannot read {quoted(text[start:end])}. "
            "Write only the points, each with both its brackets, as in A(2,2) B(3,1)."
        )

    if not groups:
        raise unreadable(0, len(text))
    if text[groups[-1].end() :].strip(_BETWEEN + ")"):
        raise unreadable(groups[-1].end(), len(text))
    names, remarks = [], []
    for start, group in zip([0, *(group.end() for group in groups)], groups, strict=False):
        before = text[start : group.start()]
        if start == 0:
            preamble, before = _split_preamble(before)
            if re.search(r"[(\[{]\s*[-−+.]?\d|\d\s*[,;]\s*[-−]?\d|\w\(.{1,9}\)\W?$", preamble):
                raise unreadable(0, group.start())
            if len(preamble.split()) > 3 or re.search(r"\d", preamble):
                remarks.append(f"The text before the first point is skipped: {quoted(preamble)}.")
        name = re.sub(r"^(and\b|-\s|\d+[.)]\s+(?=[^\s=:]))", "", before.strip(_BETWEEN)).strip(_BETWEEN + "=:")
        if re.search(r"[()\[\]{},;\n]", name):
            raise unreadable(start, group.start())
        names.append(_unquoted(name))
    if len(groups) == 1 and groups[0][0][0] in "[{" and not re.search(r"[\[{]", text[: groups[0].start()]):
        is_matrix = ";" in groups[0][1] and re.search(r"\d\s+[-\d]", groups[0][1])
        if re.search(_NUMBER, names[0]):
            raise unreadable(0, groups[0].start())
        return None if is_matrix else _values(groups[0][1], source, remarks)
    names = _without_lead_in(names, remarks)
    if any(names) and not all(names):
        group = groups[names.index("")]
        raise InputError(f"{place(group.start())}: {quoted(group[0])} has no name. Name every point, or none.")
    rows = [coordinates(group[1]) for group in groups]
    remarks += next(filter(None, (_doubts(group[1]) for group in groups)), ())
    return Listing(
        source,
        names if any(names) else None,
        rows,
        lambda row: f"{place(groups[row].start())}, point {names[row] or row + 1}",
        groups[0][0][0] == "[",
        tuple(remarks),
    )


def _split_preamble(text: str) -> tuple[str, str]:
    """What comes before the first point's name, such as `Cluster these:` or `S = {`, and the name."""
    end = len(re.sub(r',\s*"$', "", text).rstrip(" \t\xa0=:|"))
    cut = max(text.rfind(mark, 0, end) for mark in "\n:{[(),") + 1
    return text[:cut], text[cut:]


def _without_lead_in(names: list[str], remarks: list[str]) -> list[str]:
    """The names, without the words that lead up to the first: `the points A(1,1), B(2,2)`."""
    first, *others = names
    if not first or not others or any(" " in name for name in others):
        return names
    if not any(others) and (len(others) > 1 or " " in first):
        kept = ""
    elif len(first.split()) > 1 and len(first.split()[-1]) <= 3:
        kept = first.split()[-1]
    else:
        return names
    remarks.append(f"The text before the first point is skipped: {quoted(first.removesuffix(kept))}.")
    return [kept, *others]


def _unquoted(name: str) -> str:
    name = name.strip()
    return name[1:-1] if len(name) > 2 and name[0] in "\"'“‘" and name[-1] in "\"'”’" else name
