import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sheet():
    """24 samples, whose ids are not in their sorted order."""
    ids = [f"s{number}" for number in range(1, 25)]
    columns = {"label": ["normal", "tumour"] * 12, "site": ["a", "a", "b", "b"] * 6}
    return pd.DataFrame(columns, index=pd.Index(ids, name="sample"))


@pytest.fixture
def frame(sheet):
    """Its first four genes follow the class. float32 holds each value exactly."""
    values = np.round(64 * np.random.default_rng(1).normal(8, 1, (24, 40))) / 64
    values[sheet["label"] == "tumour", :4] += [4, -4, 4, -4]
    return pd.DataFrame(values, index=sheet.index, columns=[f"g{it}" for it in range(1, 41)])


@pytest.fixture
def files(frame, sheet):
    frame.T.to_csv("matrix.tsv", sep="\t", index_label="gene")
    sheet.to_csv("sheet.tsv", sep="\t")
    return "matrix.tsv --samples sheet.tsv"


@pytest.fixture
def command():
    """Runs the command that pip installed."""

    def run(line):
        program = Path(sys.executable).with_name("genebag")
        done = subprocess.run([program, *line.split()], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
