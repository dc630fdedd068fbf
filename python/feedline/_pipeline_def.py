"""The `pipeline_def` decorator."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any, overload

from ._conditionals import call_converted
from ._options import WITHOUT_EFFECT
from ._pipeline import Pipeline

_PIPELINE_ARGUMENTS = {*inspect.signature(Pipeline).parameters, *WITHOUT_EFFECT}


@overload
def pipeline_def(fn: Callable[..., Any], **pipeline_kwargs: Any) -> Callable[..., Pipeline]: ...
@overload
def pipeline_def(
    fn: None = None, **pipeline_kwargs: Any
) -> Callable[[Callable[..., Any]], Callable[..., Pipeline]]: ...


def pipeline_def(fn: Callable[..., Any] | None = None, **pipeline_kwargs: Any) -> Any:
    """Turns a function or method that returns nodes into one that returns a `Pipeline`.

    Arguments of `Pipeline` may be given here, and again in the call, which wins. The function gets
    the other arguments, and also those of `Pipeline` that it names.
    """
    if fn is None:
        return functools.partial(pipeline_def, **pipeline_kwargs)
    named = inspect.signature(fn).parameters

    @functools.wraps(fn)
    def create(*args: Any, **kwargs: Any) -> Pipeline:
        options = {key: value for key, value in kwargs.items() if key in _PIPELINE_ARGUMENTS}
        own = {key: value for key, value in kwargs.items() if key in named or key not in options}
        with Pipeline(**(pipeline_kwargs | options)) as pipe:
            pipe._set_returned(call_converted(fn, *args, **own))
        return pipe

    return create
