"""Keyword arguments. Their names, checks and help are the command's own."""

import json
import os
import textwrap
from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, Signature, cleandoc, signature
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from genebag import _native
from genebag._texts import cells, frame_texts, ids_of, is_frame, text

Function = TypeVar("Function", bound=Callable[..., Any])


def add_options(request: _native.Request, options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if value is None:
            continue
        if isinstance(value, Mapping):
            value = pd.DataFrame(value)
        if is_frame(value):
            request.table(name, frame_texts(value))
        elif isinstance(value, str | bytes) or not isinstance(value, Iterable):
            word = text(value)
            request.one(name, os.path.expanduser(word) if word.startswith("~/") else word)
        elif isinstance(value, list | tuple) and value and all(map(is_frame, value)):
            for table in value:
                request.table(name, frame_texts(table))
        else:
            add_vector(request, name, value)


def add_vector(request: _native.Request, name: str, values: Any) -> None:
    if isinstance(values, np.ndarray) and values.ndim != 1:
        if values.shape[1:] != (1,):
            raise TypeError(f"{name} takes one column of values, not the shape {values.shape}")
        values = values.ravel()
    if isinstance(values, set | frozenset):
        values = sorted(values)
    ids = ids_of(values.index) if isinstance(values, pd.Series) else None
    request.vector(name, ids, cells(values))


def described(command: str) -> list[dict[str, str]]:
    """Each of a command's arguments, with its ``name``, its ``group`` and its ``help``."""
    rows: list[dict[str, str]] = json.loads(_native.describe(command))
    return rows


def with_help(docstring: str | None, rows: list[dict[str, str]]) -> str:
    lines = [cleandoc(docstring or ""), "", "Other Parameters", "----------------"]
    for row in rows:
        lines += [row["name"], textwrap.indent(row["help"], "    ")]
    return "\n".join(lines)


def with_keywords(function: Callable[..., Any], names: list[str]) -> Signature:
    """Its signature with these in place of ``**options``, as editors and scikit-learn read it."""
    own = signature(function)
    kept = [it for it in own.parameters.values() if it.kind != Parameter.VAR_KEYWORD]
    added = [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names]
    return own.replace(parameters=kept + added)


def takes_options_of(command: str) -> Callable[[Function], Function]:
    """Lists a command's arguments in a function's docstring."""

    def document(function: Function) -> Function:
        own = signature(function).parameters
        rows = [row for row in described(command) if row["name"] not in own]
        function.__doc__ = with_help(function.__doc__, rows)
        return function

    return document
