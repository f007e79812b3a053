"""Every kind of object, and what is wrong with some."""

import anndata
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import genebag

QUICK = {"genes": 4, "bags": 3, "cv": "kfold:3x1"}


def scores(*data, **options):
    return genebag.evaluate(*data, **QUICK, **options).predictions["score"].tolist()


def as_polars(frame):
    return pl.DataFrame(frame.reset_index().to_dict("list"))


def test_objects_with_ids_give_the_scores_of_the_files(frame, sheet, files):
    expected = scores("matrix.tsv", "sheet.tsv")
    with_label = frame.assign(label=(sheet["label"] == "tumour").astype(int))
    layered = anndata.AnnData(frame * 0, obs=sheet, layers={"logged": sparse.csr_matrix(frame)})
    for data, options in [
        (frame, {"samples": sheet[::-1]}),
        (frame[::-1], {"samples": "sheet.tsv"}),
        (frame, {"samples": sheet.reset_index()[::-1]}),
        (frame, {"samples": sheet.reset_index(drop=True)}),
        (frame, {"label": sheet["label"][::-1]}),
        (frame, {"samples": list(sheet["label"])}),
        (frame, {"label": pd.Categorical(sheet["label"], ["unused", "tumour", "normal"])}),
        (frame.astype("Float64"), {"samples": sheet}),
        (frame.astype(object), {"samples": sheet}),
        (frame.T, {"samples": sheet}),
        (frame.to_numpy(), {"samples": sheet}),
        (with_label, {}),
        (with_label.reset_index(), {}),
        (as_polars(with_label), {}),
        (as_polars(frame.T.rename_axis("gene")), {"samples": as_polars(sheet)}),
        (anndata.AnnData(frame, obs=sheet), {}),
        (layered, {"assay": "logged"}),
        ("matrix.tsv", {"label": sheet["label"].to_numpy()}),
    ]:
        assert scores(data, **options) == expected, (type(data), options)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        lambda values: values.astype(np.float32),
        lambda values: values.astype(">f8"),
        lambda values: np.repeat(values, 2, axis=1)[:, ::2],
        lambda values: values.tolist(),
        sparse.csr_matrix,
        sparse.csc_array,
        sparse.coo_array,
        pd.DataFrame,
    ],
)
def test_the_layout_of_an_array_changes_nothing(convert, frame, sheet, monkeypatch):
    values, labels = np.ascontiguousarray(frame), sheet["label"].to_numpy()
    expected = scores(values, labels)
    monkeypatch.setattr("genebag._matrices.BLOCK_VALUES", 200)
    assert scores(convert(values), labels) == expected


def test_integers_and_each_kind_of_missing_value(frame):
    counts = (2**frame).round()
    assert genebag.read(counts.astype(np.int32)).values.equals(counts)
    counts.iloc[2, 3] = np.nan
    masked = np.ma.masked_array(counts.fillna(0).to_numpy(int), counts.isna().to_numpy())
    for data in [counts.astype("Int64"), as_polars(counts).fill_nan(None), masked]:
        np.testing.assert_array_equal(genebag.read(data).values, counts)


def test_samples_without_ids_get_padded_row_numbers(frame):
    assert list(genebag.read(frame.to_numpy()).values.index[[0, 9]]) == ["01", "10"]


def test_a_shuffled_index_never_pairs_an_array_with_other_labels(frame, sheet):
    order = np.random.default_rng(1).permutation(24)
    shuffled = sheet.reset_index(drop=True).iloc[order]
    data = genebag.read(frame.to_numpy()[order], shuffled)
    assert list(data.samples["label"]) == list(shuffled["label"])


def test_data_options_serve_objects_as_they_serve_files(frame, sheet, files):
    gene_map = pd.DataFrame({"probe": frame.columns, "symbol": [f"S{it // 2}" for it in range(40)]})
    gene_map.to_csv("map.csv", index=False)
    kept = [f"S{it}" for it in range(12)]
    pd.Series(kept).to_csv("kept.txt", index=False, header=False)
    shared = {"where": "site=a", "exclude": ["g1", "g3"]}
    from_files = genebag.read(
        "matrix.tsv", "sheet.tsv", gene_map="map.csv", only_genes="kept.txt", **shared
    )
    from_objects = genebag.read(frame, sheet, gene_map=gene_map, only_genes=kept, **shared)
    assert from_files.values.shape == (12, 12)
    pd.testing.assert_frame_equal(from_objects.values, from_files.values)
    pd.testing.assert_frame_equal(from_objects.samples, from_files.samples)
    # Samples and genes are dropped in place, in either layout.
    expected = frame[sheet["site"] == "a"].drop(columns=["g1", "g3"])
    for data in [frame, frame.T]:
        pd.testing.assert_frame_equal(genebag.read(data, sheet, **shared).values, expected)


def test_several_cohorts_are_joined_under_their_names(frame, sheet):
    cohorts = {"oslo.v2": frame[:12], "rome": frame[12:]}
    for samples in [sheet, [sheet[:12], sheet[12:]]]:
        joined = genebag.read(cohorts, samples).samples
        assert list(joined["file"]) == ["oslo.v2"] * 12 + ["rome"] * 12
        assert list(joined["label"]) == list(sheet["label"])


def test_bad_input_is_an_exception_that_names_its_cause(frame, sheet):
    values, labels = frame.to_numpy(), list(sheet["label"])
    infinite = frame.assign(g2=np.inf)
    for data, options, error, words in [
        (values.T, {"label": labels}, genebag.Error, "24 values.*40 samples.*`samples_in=`"),
        (frame, {"label": labels[1:]}, genebag.Error, "23 values.*24 samples"),
        (frame, {}, genebag.Error, "no column `label`.*`samples=`"),
        (
            frame,
            {"samples": sheet.rename(str.upper).add_prefix("x", axis=0)},
            genebag.Error,
            "none of its ids",
        ),
        (infinite, {"samples": sheet}, genebag.Error, "`s1`, gene `g2`.*not a finite"),
        (
            frame.assign(g0=["ND", *np.arange(23) / 7]),
            {"samples": sheet},
            genebag.Error,
            "`g0`.*`ND`",
        ),
        (pd.concat([frame, frame]), {"samples": sheet}, genebag.Error, "repeated"),
        (values[:0], {}, genebag.Error, "no values"),
        (sheet, {}, genebag.Error, "no values"),
        (values[0], {}, genebag.Error, r"shape \(40,\)"),
        (values * 1j, {}, genebag.Error, "complex"),
        (None, {}, genebag.Error, "must be numbers"),
        (sparse.csr_array((2_000_000, 2_000_000)), {}, MemoryError, "more memory than is free"),
        ("absent.tsv", {}, FileNotFoundError, "cannot read absent.tsv"),
        (frame, {"lable": "x"}, TypeError, "no argument `lable`"),
        (frame, {"label": values}, TypeError, "one column"),
        (frame, {"kernel": "round"}, genebag.Error, "`kernel=` does not take `round`.*linear"),
        (frame, {"c": -1}, genebag.Error, "`c=` does not take `-1`"),
        (frame, {"paired": "yes"}, genebag.Error, "true or false"),
        (frame, {"label": sheet}, genebag.Error, "does not take a data frame"),
        (anndata.AnnData(frame), {"assay": "tpm"}, genebag.Error, "no assay `tpm`"),
    ]:
        with pytest.raises(error, match=words):
            genebag.evaluate(data, **QUICK, **options)


def test_an_h5ad_file_is_its_object_and_a_model_remembers_the_layer(frame, sheet, tmp_path):
    layered = anndata.AnnData(frame * 0, obs=sheet[["label"]], layers={"logged": frame.to_numpy()})
    layered.write_h5ad(tmp_path / "data.h5ad")
    model = genebag.fit(tmp_path / "data.h5ad", assay="logged", genes=4, bags=0)

    expected = genebag.predict(model, frame).predictions["score"].tolist()
    for data in [layered, tmp_path / "data.h5ad"]:
        assert genebag.predict(model, data).predictions["score"].tolist() == expected
