"""What the statements of a converted function call.

Code stays in place and runs in its usual order. For a per-sample `if`, both sides run, each in its
own branch and from the same variables. A function, a loop, a loop's body and an `if` are each a
`Block`: samples reach its end by several ways, and there their values are merged. As long as all
conditions are plain, none of this does anything.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from .._branches import narrow
from .._graph import Branch, lineage, scopes, users_line
from .._node import DataNode
from ..errors import ArgumentError
from .places import Journal, Place, Watched, note_change, open_journals, variables_of
from .values import Mismatch, Unusable, merge_values, snapshot


class _Left(BaseException):
    """All samples of the current branch have left by `return`, `break` or `continue`."""


class _Arrival(NamedTuple):
    branch: Branch | None
    held: dict[Place, Any]


class Block:
    def __init__(self, call: Call, kind: str) -> None:
        self.call, self.kind = call, kind
        self.arrivals: list[_Arrival] = []
        #: Whether some of its samples went straight to the end of a block around it.
        self.lost_samples = False
        self._journal: Journal | None = None

    def __enter__(self) -> Any:
        self.call.blocks.append(self)
        return self

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> bool:
        self.call.blocks.pop()
        if self._journal is None:
            return False
        open_journals.journals.remove(self._journal)
        if kind is not None and kind is not _Left:
            scopes.branch = self._entry
            return False
        if not self.arrivals:
            return False
        if kind is None:
            self.arrive()
        self._join()
        return True

    @property
    def has_waiting_samples(self) -> bool:
        return bool(self.arrivals)

    def begin_journal(self, line: str) -> None:
        if self._journal is None:
            self._entry, self._line = scopes.branch, line
            self._journal = Journal(self.call, self._places())
            self._before = self._journal.before
            open_journals.journals.append(self._journal)

    def _places(self) -> list[Place]:
        return self.call.own + self.call.shared

    def arrive(self) -> None:
        self.arrivals.append(
            _Arrival(scopes.branch, {place: place.get() for place in self._before})
        )

    def _restore(self, held: dict[Place, Any]) -> None:
        for place, value in (self._before | held).items():
            place.set(value)

    def _join(self) -> None:
        branches = [arrival.branch for arrival in self.arrivals]
        held = [self._before | arrival.held for arrival in self.arrivals]
        differing = [p for p in self._before if any(x[p] is not held[0][p] for x in held)]
        # A value may be a list or dict whose items are places too, so it is copied with them set.
        seen = []
        for values in held:
            self._restore(values)
            seen.append({place: snapshot(values[place]) for place in differing})
        scopes.branch = into = _union(branches) if self.lost_samples else self._entry
        for place in differing:
            try:
                place.set(merge_values([values[place] for values in seen], branches, into))
            except Mismatch as mismatch:
                place.set(Unusable(f"{place.name} {mismatch} of the conditional at {self._line}"))


def _union(branches: list[Branch | None]) -> Branch | None:
    if len(branches) == 1:
        return branches[0]
    around = next(b for b in lineage(branches[0]) if all(b in lineage(x) for x in branches))
    is_in = merge_values([*(True for _ in branches), False], [*branches, around], around)
    return Branch(around, is_in, {"branch": True})


class If(Block):
    def __init__(self, call: Call, condition: Any) -> None:
        super().__init__(call, "if")
        self._is_per_sample = isinstance(condition, DataNode)
        self._condition = narrow(condition) if self._is_per_sample else bool(condition)

    @property
    def has_waiting_samples(self) -> bool:
        return self._is_per_sample

    def side(self, value: bool) -> _Side:
        """A context for the code of one side, which tells whether that code is to run."""
        if not isinstance(self._condition, DataNode):
            return _Side(self, self._condition == value)
        if value:
            for block in self.call.blocks:
                block.begin_journal(users_line())
        self._restore({})
        scopes.branch = Branch(self._entry, self._condition, {"branch": value})
        return _Side(self, True)

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> bool:
        if not self._is_per_sample or kind is not None:
            return super().__exit__(kind)
        # The sides have arrived by themselves, or else left.
        if not super().__exit__(_Left):
            raise _Left
        return False


class _Side:
    def __init__(self, conditional: If, runs: bool) -> None:
        self._conditional, self._runs = conditional, runs

    def __enter__(self) -> bool:
        return self._runs

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> bool:
        if not self._conditional.has_waiting_samples:
            return False
        if kind is None:
            self._conditional.arrive()
        return kind is _Left


class Call(Block):
    """One call of a function. The lambdas mention the variables that it assigns to."""

    def __init__(self, own: Callable[[], Any] | None, shared: Callable[[], Any] | None) -> None:
        super().__init__(self, "return")
        self.blocks: list[Block] = []
        self.own, self.shared = variables_of(own), variables_of(shared)
        self._shared_before = [place.get() for place in self.shared]
        self._result: dict[str, Any] = {"": None}

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> bool:
        if kind is None:
            self._result[""] = None
        has_joined = super().__exit__(kind)
        for place, old in zip(self.shared, self._shared_before, strict=True):
            if (new := place.get()) is not old:
                note_change(self, place, old, new)
        return has_joined

    def _places(self) -> list[Place]:
        return [Place(self._result, "", False, "the result"), *self.shared]

    @property
    def result(self) -> Any:
        return self._result[""]

    def conditional(self, condition: Any) -> If:
        return If(self, condition)

    def block(self, kind: str) -> Block:
        return Block(self, kind)

    def watched(self, target: Any) -> Any:
        return Watched(self, target) if open_journals.journals else target

    def unshared(self, value: Any) -> Any:
        """Comes before `+=` and its like, which would change an array for the other samples too."""
        if not hasattr(type(value), "__dlpack__"):
            return value
        waiting = [block for block in self.blocks if block.has_waiting_samples]
        if any(old is value for block in waiting for old in block._before.values()):
            return copy.deepcopy(value)
        return value

    def leave(self, kind: str, value: Any = None) -> Any:
        """Comes before `return`, `break` and `continue`, which run if that is right for all."""
        start = max(i for i, block in enumerate(self.blocks) if block.kind.startswith(kind))
        target, *crossed = self.blocks[start:]
        if not any(block.has_waiting_samples for block in (target, *crossed)):
            return value
        if target.kind == "break while":
            raise ArgumentError(
                "cannot `break` out of a `while` loop for some samples only, since the graph would "
                f"have no end; use a `for` loop\n  written at: {users_line()}"
            )
        if target is self:
            self._result[""] = value
        target.arrive()
        for block in crossed:
            block.lost_samples = True
        raise _Left

    def suspend(self, value: Any = None) -> Any:
        """Comes before `yield`."""
        if any(block.has_waiting_samples for block in self.blocks):
            raise ArgumentError(
                f"cannot `yield` for some samples only\n  written at: {users_line()}"
            )
        return value
