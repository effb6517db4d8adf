"""The datasets that ship with the program."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct, json

from tracer.data.bundled import bundled_folder


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A bundled dataset, with the defaults of `--columns` and `--truth`."""

    title: str
    credit: str
    columns: tuple[str, ...]
    truth: str | None = None


@cache
def catalogue() -> Mapping[str, Entry]:
    """Every bundled dataset, by name."""
    return json.decode((bundled_folder("datasets") / "catalogue.json").read_bytes(), type=dict[str, Entry])


def path_of(name: str) -> Path:
    return bundled_folder("datasets") / f"{name}.csv"
