"""Runs one call of the engine, and passes on its warnings and its progress."""

import json
import sys
import time
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from genebag import _native
from genebag._matrices import add_data
from genebag._messages import GenebagWarning, Note
from genebag._options import add_options

QUIET_SECONDS = 1.0
NO_DATA = object()


@dataclass
class Reply:
    files: dict[str, bytes]
    facts: dict[str, Any]
    values: bytearray
    notes: list[Note]

    def table(self, name: str) -> pd.DataFrame:
        columns = {}
        for column, kind, values in _native.columns(self.files[name]):
            columns[column] = typed(kind, values)
        return pd.DataFrame(columns, copy=False)


def typed(kind: str, values: Any) -> Any:
    if kind == "numbers":
        return np.frombuffer(values, np.float64)
    if kind == "integers":
        return np.frombuffer(values, np.int32).astype(np.int64)
    if kind == "flags":
        return pd.array(values, dtype="boolean")
    codes, levels = values
    # The code -1 takes the last level. pandas picks its own type of text for the levels.
    return pd.Series([*levels, None]).array.take(np.frombuffer(codes, np.int32))


def run(
    command: str,
    options: Mapping[str, Any],
    data: Any = NO_DATA,
    *,
    files: Mapping[str, bytes] | None = None,
    inputs: Iterable[str] = (),
    progress: bool | None = None,
) -> Reply:
    request = _native.Request(command)
    add_options(request, options)
    for name, content in (files or {}).items():
        request.file(name, content)
    for path in inputs:
        request.input(path)
    if data is not NO_DATA:
        add_data(request, data)

    call, line, notes = request.start(), ProgressLine(progress), []
    try:
        while not isinstance(event := call.wait(), dict):
            if event is None:
                line.show(call.progress())
                continue
            notes.append(note := Note(*event))
            if note.is_warning:
                line.show("")
                warnings.warn(GenebagWarning(note.text, note.kind), stacklevel=caller_level())
    finally:
        call.stop()
        line.show("")
    return Reply(event["files"], json.loads(event["facts"]), event["values"], notes)


def caller_level() -> int:
    """The first frame outside this package, counted from the function that calls this one."""
    frame: FrameType | None = sys._getframe(1)
    level = 1
    while frame and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        frame, level = frame.f_back, level + 1
    return level


class ProgressLine:
    """Shows on a terminal and in a notebook, once the work has taken a while."""

    def __init__(self, is_wanted: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.is_wanted = is_watched if is_wanted is None else is_wanted
        self.start = time.monotonic()
        self.shown = ""

    def show(self, text: str) -> None:
        is_due = self.is_wanted and time.monotonic() - self.start > QUIET_SECONDS
        if is_due and text != self.shown:
            end = "" if text else "\r"
            print("\r" + text.ljust(len(self.shown)), end=end, file=sys.stderr, flush=True)
            self.shown = text
