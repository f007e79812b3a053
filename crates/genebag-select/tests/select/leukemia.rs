use std::fs::{self, File};
use std::io;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use genebag_core::{Labels, Matrix};
use genebag_select::Filter;

fn cells(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|line| line.split('\t').collect()).collect()
}

#[test]
#[ignore = "needs the papers' data in GENEBAG_DATA"]
fn golub_scores_of_the_training_samples_match_numpy() {
    let folder = Path::new(&std::env::var_os("GENEBAG_DATA").unwrap()).join("papers");
    let file = File::open(folder.join("leukemia-golub.tsv.gz")).unwrap();
    let matrix = io::read_to_string(MultiGzDecoder::new(file)).unwrap();
    let sheet = fs::read_to_string(folder.join("leukemia-golub.samples.tsv")).unwrap();
    let (matrix, sheet) = (cells(&matrix), cells(&sheet));
    let (header, genes) = matrix.split_first().unwrap();

    let (columns, is_aml): (Vec<usize>, Vec<bool>) = sheet
        .iter()
        .filter(|row| row.last() == Some(&"train"))
        .map(|row| (header.iter().position(|&id| id == row[0]).unwrap(), row[1] == "AML"))
        .unzip();
    let x = Matrix::from_fn(38, 7129, |sample, gene| genes[gene][columns[sample]].parse().unwrap());
    let ranking = Filter::GOLUB.rank(&x, &Labels::from_positive(&is_aml), 3).unwrap();

    let ids: Vec<&str> = ranking.genes().iter().map(|&gene| genes[gene][0]).collect();
    assert_eq!(ids, ["M55150_at", "U22376_cds2_s_at", "U50136_rna1_at"]);
    for (found, expected) in ranking.scores().iter().zip([1.4676, -1.3393, 1.4217]) {
        assert!((found - expected).abs() < 5e-5, "{found}");
    }
}
