"""What evaluate, predict, show and inspect return."""

import html
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import genebag

QUICK = {"genes": 4, "bags": 3, "cv": "kfold:3x1"}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.filterwarnings("ignore::genebag.GenebagWarning")
def test_the_folder_and_the_frames_are_the_commands(files, command):
    flags = "--by site --learning-curve --min-probability 0.7 --method svm,lda --permutations 2"
    command(f"evaluate {files} --genes 4 --bags 3 --cv kfold:3x1 {flags} --out theirs")
    options = {"by": "site", "learning_curve": True, "min_probability": 0.7, "permutations": 2}
    results = genebag.evaluate(
        "matrix.tsv", "sheet.tsv", method=["svm", "lda"], out="direct", **QUICK, **options
    )
    pickle.loads(pickle.dumps(results)).write("later")
    assert contents("direct") == contents("later") == contents("theirs")

    tables = list(Path("theirs").glob("*.tsv"))
    assert len(tables) == 8
    for path in tables:
        texts = {"genes": str, "other_genes": str, "note": str}
        theirs = pd.read_csv(path, sep="\t", dtype=texts, float_precision="round_trip")
        for name, column in getattr(results, path.stem).items():
            assert [it for it in column.dropna() if it != ""] == list(theirs.pop(name).dropna())
        assert theirs.columns.empty


def test_writing_replaces_no_file_of_the_users(frame, sheet):
    results = genebag.evaluate(frame, sheet, **QUICK)
    results.write("out")
    results.write("out")
    Path("out/summary.tsv").write_text("mine")
    with pytest.raises(genebag.Error, match="summary.tsv"):
        results.write("out")
    assert Path("out/summary.tsv").read_text() == "mine"


def test_a_notebook_gets_the_report_as_text_of_a_frame(frame, sheet):
    results = genebag.evaluate(frame, sheet.replace("tumour", 'z"><script>'), **QUICK)
    (page,) = re.fullmatch(
        '<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', results._repr_html_()
    ).groups()
    assert html.unescape(page) == results.report
    assert "<script>" not in results.report
    assert f"{100 * results.headline.loc['success', 'mean']:.1f}%" in repr(results)


def test_a_finding_is_a_warning_whose_advice_is_python(frame, sheet):
    twice = frame.iloc[np.arange(24) // 2] + np.random.default_rng(1).normal(0, 0.05, (24, 40))
    twice.index = [f"patient{letter}_{copy}" for letter in "abcdefghijkl" for copy in [1, 2]]
    labels = sheet["label"].to_numpy()[np.arange(24) // 2]
    with pytest.warns(genebag.GenebagWarning, match='group_pattern="') as caught:
        finding = genebag.evaluate(twice, labels, **QUICK).findings[0]
    (warning,) = [it for it in caught if it.message.kind == finding["kind"]]
    assert (warning.filename, str(warning.message)) == (__file__, finding["text"])
    cure = eval(f"dict({finding['option']})")
    assert not any(
        it["inflates"] for it in genebag.evaluate(twice, labels, **QUICK, **cure).findings
    )


def test_inspect_has_the_commands_json_and_a_call_that_runs(frame, sheet, files, command):
    theirs = json.loads(command(f"inspect {files} --json"))
    assert genebag.inspect("matrix.tsv", "sheet.tsv") | {"command": ""} == theirs | {"command": ""}
    samples = sheet.rename(columns={"label": "diagnosis"})
    call = genebag.inspect(frame, samples)["command"]
    assert call == 'genebag.evaluate(data, samples=samples, label="diagnosis")'


def test_show_gives_the_scores(frame, sheet):
    model = genebag.fit(frame[:14], sheet[:14], genes=4, bags=3)
    genes = genebag.show(model).set_index("gene")
    by_hand = (frame[14:][genes.index] - genes["mean"]) / genes["sd"] @ genes["weight"]
    results = genebag.predict(model, frame[14:], sheet[14:])
    np.testing.assert_allclose(by_hand + genes.attrs["intercept"], results.predictions["score"])
    assert results.headline.loc["auc", "mean"] == 1


@pytest.mark.parametrize("name", ["evaluate", "fit", "predict", "adapt", "inspect"])
def test_each_flag_of_the_command_is_in_the_docstring(name, command):
    flags = re.findall(r"^ {6}--([a-z0-9-]+)", command(f"{name} -h"), re.MULTILINE)
    listed = re.findall(r"^(\w+)$", getattr(genebag, name).__doc__, re.MULTILINE)
    assert len(flags) > 20
    assert {it.replace("-", "_") for it in flags} - {"json", "samples"} <= set(listed)
