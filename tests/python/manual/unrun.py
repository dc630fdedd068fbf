"""Notices examples that only define a pipeline, and so would hide errors that running shows."""

import functools
import traceback

from feedline import Pipeline, _graph, _pipeline_def


class Watch:
    """Changes feedline for good, so it belongs in a process of its own."""

    def __init__(self):
        #: Of the block that is running.
        self.line = 0
        self._written, self._used = {}, set()
        self._spy(_graph.Operation, "__init__", self._note_operation)
        self._spy(_pipeline_def, "call_converted", self._used.add)
        # A pipeline that is stored or pickled runs in another program.
        for name in ("_take", "serialize", "__getstate__"):
            self._spy(Pipeline, name, self._use)

    def note_functions(self, namespace):
        for value in namespace.values():
            is_made_there = getattr(value, "__globals__", None) is vars(_pipeline_def)
            if is_made_there and hasattr(value, "__wrapped__"):
                self._note(value.__wrapped__)

    def unrun_lines(self):
        return sorted({line for item, line in self._written.items() if item not in self._used})

    def _note_operation(self, operation):
        # The DataLoader writes trial graphs, to see which transforms compile.
        frames = traceback.walk_stack(None)
        if not any("feedline/torch/_compile" in x.f_code.co_filename for x, _ in frames):
            self._note(operation)

    def _note(self, item):
        self._written.setdefault(item, self.line)

    def _use(self, pipe):
        self._used.update(_graph.operations_of(pipe._outputs, pipe._created))

    @staticmethod
    def _spy(owner, name, note):
        function = getattr(owner, name)

        @functools.wraps(function)
        def spied(first, /, *args, **kwargs):
            note(first)
            return function(first, *args, **kwargs)

        setattr(owner, name, spied)
