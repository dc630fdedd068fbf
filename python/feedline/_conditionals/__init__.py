"""Python's `if`, `and`, `or`, `not` and conditional expressions, for each sample.

`rewrite` edits a function's syntax tree, `convert` does so for each function as it is called,
`expressions` and `flow` are what the edited code calls, `places` tracks what a branch assigns, and
`values` merges it.
"""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .._graph import scopes

KEPT = "_feedline_is_kept"


def do_not_convert(function: Any = None) -> Any:
    """Marks a function or class that `enable_conditionals` is to leave as it is.

    What it calls is left too. Its conditions must then be plain Python values.
    """
    if function is None:
        return do_not_convert
    marked: Any = function
    if not isinstance(function, (FunctionType, type)):
        marked = functools.update_wrapper(functools.partial(marked), marked)
    setattr(marked, KEPT, True)
    return marked


def call_converted(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Calls the user's code while a graph is written, converted if the pipeline asks for that."""
    if scopes.pipelines and scopes.pipelines[-1].enable_conditionals:
        from .convert import converted  # Most programs never need it.

        function = converted(function)
    return function(*args, **kwargs)
