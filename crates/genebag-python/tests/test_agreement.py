"""The command, Python and R give the same numbers. This needs the R package too."""

import io
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import genebag


def scores_in(table):
    return list(pd.read_csv(table, sep="\t", float_precision="round_trip")["score"])


@pytest.mark.filterwarnings("ignore::genebag.GenebagWarning")
def test_each_method_gives_the_same_bits_for_samples_in_any_order(frame, sheet, files, command):
    choices = re.search(r"\nmethod\n.*\[one of: (.*?)\]", genebag.evaluate.__doc__)
    methods = choices.group(1).split(", ")
    assert {"svm", "enet", "tsp", "mica-lda"} <= set(methods)
    shuffled = frame.sample(frac=1, random_state=1)
    evaluated, predicted = {}, {}
    for method in methods:
        flags = f"{files} --method {method} --genes 8 --bags 3 --seed 7"
        command(f"evaluate {flags} --cv kfold:3x1 --out {method}")
        command(f"fit {flags} --out {method}.command.ron")
        evaluated[method] = scores_in(f"{method}/predictions.tsv")
        predicted[method] = scores_in(
            io.StringIO(command(f"predict {method}.command.ron matrix.tsv"))
        )

        options = {"method": method, "genes": 8, "bags": 3, "seed": 7}
        results = genebag.evaluate(shuffled, sheet, cv="kfold:3x1", **options)
        assert list(results.predictions["score"]) == evaluated[method], method
        model = genebag.Classifier(**options).fit(shuffled, sheet.loc[shuffled.index, "label"])
        model.save(f"{method}.python.ron")

    script = Path(__file__).with_name("agreement.R")
    subprocess.run(["Rscript", script, *methods], check=True, capture_output=True)

    for method in methods:
        assert list(np.fromfile(f"{method}.evaluated.bin")) == evaluated[method], method
        for maker in ["python", "r"]:
            assert (
                Path(f"{method}.{maker}.ron").read_text()
                == Path(f"{method}.command.ron").read_text()
            )
        for maker in ["command", "python"]:
            assert list(np.fromfile(f"{method}.{maker}.bin")) == predicted[method], method
        for maker in ["command", "r"]:
            model = genebag.load(f"{method}.{maker}.ron")
            assert list(model.decision_function(frame)) == predicted[method], method
