//! A file, and the same data in memory in another order, give one cohort or one error.

use std::path::Path;

use genebag_cohort::{Annotations, Cohort, Error, Roles};
use genebag_core::{Dataset, Matrix, Note, Seed};
use genebag_io::{Source, Table};
use tempfile::TempDir;

const SAMPLES: usize = 24;

struct Data {
    samples: Vec<String>,
    genes: Vec<String>,
    values: Matrix,
    columns: Vec<(&'static str, Vec<String>)>,
    roles: Roles,
}

fn for_each_sample(cell: impl Fn(usize) -> String) -> Vec<String> {
    (0..SAMPLES).map(cell).collect()
}

impl Data {
    /// Data that earn every note of the constructor.
    fn untidy() -> Self {
        let genes = ["TP53", "MYC", "MYC", "2-Sep", "age", "", "code"].map(String::from).to_vec();
        let mut values = Matrix::from_fn(SAMPLES, genes.len(), |sample, gene| match gene {
            6 => (sample % 2) as f64,
            _ => (7 * sample + gene) as f64 / 4.0,
        });
        values.row_mut(3)[..2].fill(f64::NAN);

        let mut labels = for_each_sample(|sample| ["tumor", "normal"][sample % 2].into());
        labels[0] = "TUMOR".into();
        labels[1] = " normal ".into();
        labels[5] = "NA".into();
        let columns = vec![
            ("Label", labels),
            ("patient", for_each_sample(|sample| format!("P{}", sample / 2))),
            ("site", for_each_sample(|sample| ["Liège", "Lie\u{300}ge", ""][sample % 3].into())),
        ];
        let mut roles = Roles::default();
        roles.positive = Some("normal".into());
        roles.group = Some("patient".into());
        roles.batch = Some("SITE".into());
        let samples = for_each_sample(|sample| format!("S{sample}"));
        Self { samples, genes, values, columns, roles }
    }

    fn through_files(&self, folder: &Path) -> Result<Cohort, Error> {
        let mut matrix = Table::new();
        matrix.text("gene");
        for id in &self.samples {
            matrix.text(id);
        }
        matrix.end_row();
        for (gene, id) in self.genes.iter().enumerate() {
            matrix.text(id);
            for row in self.values.iter_rows() {
                matrix.number(row[gene]);
            }
            matrix.end_row();
        }
        let mut sheet = Table::new();
        sheet.text("sample");
        for (name, _) in &self.columns {
            sheet.text(name);
        }
        sheet.end_row();
        for (sample, id) in self.samples.iter().enumerate() {
            sheet.text(id);
            for (_, cells) in &self.columns {
                sheet.text(&cells[sample]);
            }
            sheet.end_row();
        }
        std::fs::write(folder.join("matrix"), matrix.as_bytes()).unwrap();
        std::fs::write(folder.join("sheet"), sheet.as_bytes()).unwrap();

        let mut source = Source::new(folder.join("matrix"));
        source.samples = Some(folder.join("sheet"));
        source.label = self.roles.label.clone();
        source.positive = self.roles.positive.clone();
        source.group = self.roles.group.clone();
        source.batch = self.roles.batch.clone();
        source.columns = self.roles.columns.clone();
        source.read()?.into_cohort()
    }

    fn shuffled_in_memory(&self, seed: u64) -> Result<Cohort, Error> {
        let mut order: Vec<usize> = (0..SAMPLES).collect();
        Seed::new(seed).draws().shuffle(&mut order);
        let shuffled = |cells: &[String]| for_each_sample(|sample| cells[order[sample]].clone());
        let values =
            Matrix::from_fn(SAMPLES, self.genes.len(), |row, gene| self.values[(order[row], gene)]);
        let dataset = Dataset::new(shuffled(&self.samples), self.genes.clone(), values).unwrap();
        let mut columns = vec![("sample", shuffled(&self.samples))];
        for (name, cells) in &self.columns {
            columns.push((name, shuffled(cells)));
        }
        Cohort::new(dataset, Annotations::from_columns(columns)?, &self.roles)
    }
}

#[test]
fn the_cohorts_are_equal() {
    let data = Data::untidy();
    let from_files = data.through_files(TempDir::new().unwrap().path()).unwrap();

    assert_eq!(
        from_files.notes.iter().map(Note::kind).collect::<Vec<_>>(),
        [
            "empty-gene-ids",
            "merged-spellings",
            "repeated-gene-ids",
            "dates-as-gene-ids",
            "clinical-data-as-genes",
            "missing-values",
            "incomplete-samples",
            "unlabelled-samples",
            "labels-as-genes",
            "paired-design"
        ]
    );
    from_files.check().unwrap();
    for seed in 0..5 {
        // As text, in which NaN equals itself.
        let in_memory = data.shuffled_in_memory(seed).unwrap();
        assert_eq!(format!("{in_memory:?}"), format!("{from_files:?}"));
    }
}

#[test]
fn the_errors_are_equal_but_for_the_path() {
    type Change = fn(&mut Data);
    let cases: [(Change, &str); 12] = [
        (|data| data.samples[9] = "S2".into(), "sample ids are repeated: `S2`"),
        (|data| data.columns[0].1.fill("tumor".into()), "only one class"),
        (|data| data.columns[0].1.fill("NA".into()), "no sample has a label"),
        (|data| data.roles.positive = Some("rest".into()), "no sample has `rest`"),
        (|data| data.columns[0].0 = "tissue", "there is no column `label`"),
        (|data| data.columns[1].1[4].clear(), "has no value for `S4`"),
        (|data| data.columns[2].0 = "LABEL", "two columns are named `label`"),
        (|data| data.roles.positive = Some("polyp".into()), "no sample has `polyp`"),
        (|data| data.roles.label = Some("grade".into()), "there is no column `grade`"),
        (|data| data.roles.group = Some("donor".into()), "there is no column `donor`"),
        (|data| data.roles.batch = Some("plate".into()), "there is no column `plate`"),
        (|data| data.roles.columns.push("sex".into()), "there is no column `sex`"),
    ];
    for (change, expected) in cases {
        let (mut data, folder) = (Data::untidy(), TempDir::new().unwrap());
        change(&mut data);
        let from_files = data.through_files(folder.path()).unwrap_err().to_string();
        let in_memory = data.shuffled_in_memory(1).unwrap_err().to_string();

        assert!(in_memory.contains(expected), "{expected} not in: {in_memory}");
        let with_path = |file| format!("{}: {in_memory}", folder.path().join(file).display());
        assert!(["matrix", "sheet"].map(with_path).contains(&from_files), "{from_files}");
    }
}

#[test]
fn an_infinite_value_gets_the_same_advice() {
    let mut data = Data::untidy();
    data.values[(8, 0)] = f64::INFINITY;
    let from_files = data.through_files(TempDir::new().unwrap().path()).unwrap_err().to_string();
    let in_memory = data.shuffled_in_memory(1).unwrap_err().to_string();

    for message in [from_files, in_memory] {
        assert!(message.contains("sample `S8`") && message.contains("gene `TP53`"), "{message}");
        assert!(
            message.ends_with("is not a finite number; correct it, or write NA if it is missing")
        );
    }
}

#[test]
fn a_batch_of_numbers_is_no_gene() {
    let folder = TempDir::new().unwrap();
    let mut source = Source::new(folder.path().join("matrix"));
    std::fs::write(&source.matrix, "sample,label,plate,TP53\nA,x,1,0.5\nB,y,2,1.5\n").unwrap();
    source.batch = Some("plate".into());
    let cohort = source.read().unwrap().into_cohort().unwrap();

    assert_eq!(cohort.dataset.gene_ids(), ["TP53"]);
    assert_eq!(cohort.roles.batch.as_deref(), Some("plate"));
}
