"""What genebag has to say: errors, warnings, notes and the audit's findings."""

from typing import NamedTuple, TypedDict


class Error(ValueError):
    """The data or an argument cannot be used. The message gives the cause and what to do."""


class GenebagWarning(UserWarning):
    """A reason why the result may mislead.

    ``kind`` names it, such as ``replicates``. A program can rely on that where the text may change.
    """

    def __init__(self, text: str, kind: str = "other") -> None:
        super().__init__(text)
        self.kind = kind


class Note(NamedTuple):
    """Something that the command would print: what was assumed or done, or a warning."""

    kind: str
    text: str
    is_warning: bool


class Finding(TypedDict):
    """Something about the data that can mislead.

    ``option`` has the arguments that cure it, as code. ``inflates`` says whether it can make a
    result better than the truth. ``samples`` and ``genes`` are those in which it was seen.
    """

    kind: str
    text: str
    option: str | None
    inflates: bool
    samples: list[str]
    genes: list[str]


# Tracebacks and pickles then show the public names.
for _class in [Error, GenebagWarning, Note]:
    _class.__module__ = "genebag"
