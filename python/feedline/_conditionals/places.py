"""The variables, attributes and items that branches assign to, so that each starts afresh."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable
from types import CellType
from typing import Any

from .values import MISSING, has_nodes


class Place:
    """A key of a dict or list; or, with a name as its key, an attribute, a cell or a global."""

    def __init__(self, holder: Any, key: Any, is_attribute: bool, name: str) -> None:
        self._holder, self._key, self._is_attribute = holder, key, is_attribute
        self.name = name

    def __hash__(self) -> int:
        return hash((id(self._holder), self._key))

    def __eq__(self, other: Any) -> bool:
        return self._holder is other._holder and bool(self._key == other._key)

    def get(self) -> Any:
        if self._is_attribute:
            with contextlib.suppress(AttributeError, ValueError):  # The latter from an empty cell.
                return getattr(self._holder, self._key)
        elif isinstance(self._holder, dict):
            return self._holder.get(self._key, MISSING)
        elif self._key < len(self._holder):
            return self._holder[self._key]
        return MISSING

    def set(self, value: Any) -> None:
        if value is self.get():
            return
        if value is MISSING and self._is_attribute:
            delattr(self._holder, self._key)
        elif value is MISSING:
            del self._holder[self._key]
        elif self._is_attribute:
            setattr(self._holder, self._key, value)
        else:
            self._holder[self._key] = value


def variables_of(mention: Callable[[], Any] | None) -> list[Place]:
    """The variables that a lambda mentions, which thereby live in cells or are globals."""
    if mention is None:
        return []
    cells: tuple[CellType, ...] = mention.__closure__ or ()
    named = zip(mention.__code__.co_freevars, cells, strict=True)
    found = [Place(cell, "cell_contents", True, f"`{name}`") for name, cell in named]
    return found + [
        Place(mention.__globals__, x, False, f"`{x}`") for x in mention.__code__.co_names
    ]


class Journal:
    """What some places held when one call of a function began to treat samples differently."""

    def __init__(self, call: object, places: list[Place]) -> None:
        self.call = call
        self.before = {place: place.get() for place in places}


class _Open(threading.local):
    def __init__(self) -> None:
        self.journals: list[Journal] = []


open_journals = _Open()


def note_change(call: object, place: Place, old: Any, new: Any) -> None:
    """Counters and caches of a function that is merely called in a branch stay plain Python."""
    for journal in open_journals.journals:
        if journal.call is call or has_nodes(new):
            journal.before.setdefault(place, old)


class Watched:
    """Takes an object's part as the target of an assignment."""

    def __init__(self, call: object, target: Any) -> None:
        vars(self)["state"] = call, target

    def __getattribute__(self, name: str) -> Any:
        state = object.__getattribute__(self, "__dict__")
        return state if name == "__dict__" else getattr(state["state"][1], name)

    def __setattr__(self, name: str, value: Any) -> None:
        call, target = vars(self)["state"]
        place = Place(target, name, True, f"the attribute `{name}`")
        note_change(call, place, place.get(), value)
        setattr(target, name, value)

    def __getitem__(self, key: Any) -> Any:
        return vars(self)["state"][1][key]

    def __setitem__(self, key: Any, value: Any) -> None:
        call, target = vars(self)["state"]
        is_index = isinstance(target, list) and hasattr(key, "__index__")
        if is_index or isinstance(target, dict):
            exact = range(len(target))[key] if is_index else key
            place = Place(target, exact, False, f"the item {key!r}")
            note_change(call, place, place.get(), value)
        target[key] = value
