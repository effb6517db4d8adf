"""The options that say how data is to be read."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from tracer.data.limits import PointLimit
from tracer.model.dataset import Holds


class Request(Struct, frozen=True):
    """`--columns`, `--names`, `--truth` and `--as`, and the folder that relative paths start from."""

    columns: Sequence[str] | None = None
    names: str | None = None
    truth: str | Path | Sequence[object] | None = None
    holds: Holds | None = None
    folder: Path | None = None
    limits: Sequence[PointLimit] = ()
    """Those of the method, so that a long table can be refused before it is read."""

    @property
    def wants_matrix(self) -> bool:
        """Whether the data is said to be a matrix."""
        return self.holds in ("distances", "similarities")
