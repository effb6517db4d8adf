"""Reads the parts of a YAML file, and gathers every mistake with its line."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from tracer.course.document import MAX_BYTES, LineError, Node, parse
from tracer.data.cells import quoted
from tracer.data.text import decode, read_file
from tracer.model.errors import InputError, suggest

FORMAT = 1
"""The version of lessons, answer files and keys."""


class FileMistakes(InputError):
    """Lines of `file:line: cause`, which editors can follow."""


class Form:
    def __init__(self, source: str) -> None:
        self.source = source
        self.mistakes: dict[tuple[int, str], None] = {}

    def add(self, line: int, message: str) -> None:
        self.mistakes[line, message] = None

    @contextmanager
    def noting(self, line: int, keys: dict[str, Node] | None = None) -> Iterator[None]:
        """Note a mistake and carry on. One that names an option is put at that option's line."""
        try:
            yield
        except InputError as error:
            named = (keys or {}).get(error.option or "")
            message = re.sub(f"^--?(?={error.option}\\b)", "", str(error))  # In a file an option has no dashes.
            self.add(error.line if isinstance(error, LineError) else named.line if named else line, message)

    def finish(self) -> None:
        """Raise all the mistakes as one error, a line for each."""
        if self.mistakes:
            raise FileMistakes("\n".join(f"{self.source}:{line}: {text}" for line, text in sorted(self.mistakes)))

    def document(self, text: str) -> Node:
        with self.noting(1):
            root = parse(text)
        self.finish()
        return root

    def keys(self, node: Node, what: str, known: Collection[str]) -> dict[str, Node]:
        """The known keys of a mapping that have a value."""
        if not node.value:
            raise LineError(node.line, f"{what} needs keys such as {next(iter(known))}, but this one is empty.")
        if not isinstance(node.value, dict):
            raise LineError(node.line, f"{what} must be lines of key: value, with keys such as {next(iter(known))}.")
        for key, child in node.value.items():
            if key not in known:
                self.add(child.line, f"Unknown key {quoted(key)}. {suggest(key, known)}")
        return {key: child for key, child in node.value.items() if key in known and child.value is not None}


def check_format(keys: Mapping[str, Node]) -> None:
    if "format" in keys and text_of(keys["format"], "format") != str(FORMAT):
        advice = f"This version reads format {FORMAT}; a later format needs a newer cluster-tracer."
        raise LineError(keys["format"].line, f"Unknown format. {advice}")


def file_text(path: Path) -> str:
    return decode(read_file(path, MAX_BYTES))


def text_of(node: Node, key: str) -> str:
    if not isinstance(node.value, str):
        raise LineError(node.line, f"{key} must be text. Put quotes round it if it has a colon or starts with a brace.")
    return node.value.strip()


def items_of(node: Node, key: str) -> list[Node]:
    if not isinstance(node.value, list):
        raise LineError(node.line, f"{key} must be a list, with a dash before each item.")
    return node.value


def choice_of(node: Node, key: str, choices: Collection[str]) -> str:
    if (text := text_of(node, key).lower()) not in choices:
        raise LineError(node.line, f"{key} cannot be {quoted(text)}. {suggest(text, choices)}")
    return text


def flag_of(node: Node, key: str) -> bool:
    return choice_of(node, key, ("true", "false", "yes", "no")) in ("true", "yes")
