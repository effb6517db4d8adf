"""The input rows with their clusters, as CSV or TSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tracer.data.cells import parse_number
from tracer.model.errors import InputError
from tracer.model.trace import Detail, Trace
from tracer.typeset.characters import printable

_FORMULA_STARTS = ("=", "+", "-", "@")
_CELLS_AT_ONCE = 20_000


def result_rows(trace: Trace, detail: Detail | None) -> Iterator[list[str]]:
    """The header and the rows. A request that cannot be met is refused before the first."""
    findings = trace.findings
    if not findings.labels:
        if findings.no_labels:
            raise InputError(findings.no_labels)
        raise InputError(f"A table gives each row its cluster, and {trace.method} finds none. Use --format json.")
    if detail != "round":
        labels = [list(map(str, column().tolist())) for column in findings.labels.values()]
        return _rows(trace, list(findings.labels), [(labels, [])])
    if not findings.history:
        raise InputError("--detail round gives a row for each iteration, which only kmeans has. Drop --detail.")
    rounds = (([list(map(str, s.labels.tolist()))], [str(s.iteration), repr(s.wcss)]) for s in findings.history())
    return _rows(trace, ["cluster", "iteration", "wcss"], rounds)


def _rows(trace: Trace, added: list[str], rounds: Iterable[tuple[list[list[str]], list[str]]]) -> Iterator[list[str]]:
    header = trace.dataset.input_table().header
    yield [*(f"input_{name}" if name in added else name for name in header), *added]
    for columns, constants in rounds:
        for point, cells in trace.dataset.input_table().rows:
            yield [*cells, *("" if point is None else column[point] for column in columns), *constants]


def delimited_pieces(rows: Iterable[Sequence[str]], delimiter: str, ascii: bool) -> Iterator[str]:
    remaining = iter(rows)
    for first in remaining:
        batch, buffer = [first, *islice(remaining, _CELLS_AT_ONCE // len(first))], io.StringIO()
        csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows(_as_text(row, ascii) for row in batch)
        yield buffer.getvalue()


def _as_text(row: Sequence[str], ascii: bool) -> Sequence[str]:
    """An apostrophe keeps a spreadsheet from running a cell as a formula. Negative numbers stay numbers."""
    if (joined := "".join(row)).isascii() and joined.isprintable() and not any(map(joined.count, _FORMULA_STARTS)):
        return row
    cells = (printable(cell, ascii) for cell in row)
    return [f"'{c}" if c.lstrip().startswith(_FORMULA_STARTS) and not _is_number(c) else c for c in cells]


def _is_number(cell: str) -> bool:
    return cell == "-" or ("/" not in cell and parse_number(cell) is not None)
