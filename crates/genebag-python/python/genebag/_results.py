"""The folder that the command would write, held in memory."""

import html
import os
from functools import cached_property

import pandas as pd

from genebag._engine import Reply, run
from genebag._messages import Finding, Note


class Results:
    """What ``evaluate`` and ``predict`` return.

    Each table has the columns of the command's file of that name, and is None if the command would
    not write it. A notebook shows the report.
    """

    def __init__(self, reply: Reply) -> None:
        self._reply = reply

    def _table(self, name: str) -> pd.DataFrame | None:
        file = f"{name}.tsv"
        return self._reply.table(file) if file in self._reply.files else None

    @cached_property
    def summary(self) -> pd.DataFrame | None:
        """Every metric, with its 95% interval from ``low`` to ``high``."""
        return self._table("summary")

    @property
    def headline(self) -> pd.DataFrame | None:
        """The rows of ``summary`` to quote, indexed by metric."""
        rows = self.summary
        if rows is None:
            return None
        for column, value in self._reply.facts.get("headline", {}).items():
            rows = rows[rows[column] == value]
        return rows.set_index("metric")

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Each sample's call, score and probability."""
        return self._reply.table("predictions.tsv")

    @cached_property
    def splits(self) -> pd.DataFrame | None:
        """Which samples each split trained on and tested."""
        return self._table("splits")

    @cached_property
    def genes(self) -> pd.DataFrame | None:
        """How often each gene was selected."""
        return self._table("genes")

    @cached_property
    def comparisons(self) -> pd.DataFrame | None:
        """Paired tests between results."""
        return self._table("comparisons")

    @cached_property
    def confusion(self) -> pd.DataFrame | None:
        """The headline result's calls, counted by true class."""
        return self._table("confusion")

    @cached_property
    def subgroups(self) -> pd.DataFrame | None:
        """The results for each value of ``by`` and ``batch``."""
        return self._table("subgroups")

    @cached_property
    def learning(self) -> pd.DataFrame | None:
        """The results at smaller training sizes, from ``learning_curve=True``."""
        return self._table("learning")

    @property
    def verdict(self) -> str | None:
        """Whether the classifier beats chance, in words."""
        verdict: str | None = self._reply.facts["verdict"]
        return verdict

    @property
    def findings(self) -> list[Finding]:
        """What the audit of ``evaluate`` found."""
        return list(self._reply.facts.get("findings", []))

    @property
    def notes(self) -> list[Note]:
        """All that the command would have printed on the way, the warnings included."""
        return list(self._reply.notes)

    @property
    def report(self) -> str:
        """The text of report.html."""
        return self._reply.files["report.html"].decode()

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Writes the command's folder. It replaces only what an earlier run wrote there."""
        run("write", {"out": folder}, files=self._reply.files, inputs=self._reply.facts["inputs"])

    def __repr__(self) -> str:
        text: str | None = self._reply.facts.get("text")
        return (text or f"{self.predictions}\n{self.verdict or ''}").rstrip()

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and the notebook's apart.
        return (
            '<iframe title="genebag report" sandbox style="width:100%;height:48em;border:0" '
            f'srcdoc="{html.escape(self.report)}"></iframe>'
        )
