"""A sequence whose items are made when they are asked for."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, overload

T = TypeVar("T")


class LazySequence(Sequence[T]):
    @abstractmethod
    def _item(self, index: int) -> T:
        """Counts from the end if `index` is negative, and raises IndexError past either end."""

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        return list(map(self._item, range(len(self))[index])) if isinstance(index, slice) else self._item(index)
