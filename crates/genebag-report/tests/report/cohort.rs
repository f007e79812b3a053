//! Small cohorts with a known truth, run through the real study and model.

use genebag_core::{Dataset, Labels, Matrix, Note};
use genebag_pipeline::{Model, Predictions, Training};
use genebag_study::{Output, Plan, ProfileSettings, Results, Study, Truth};

pub(crate) const GENES: usize = 12;

#[derive(Clone)]
pub(crate) struct Cohort {
    pub(crate) name: String,
    pub(crate) ids: Vec<String>,
    pub(crate) gene_ids: Vec<String>,
    pub(crate) class_names: Vec<String>,
    pub(crate) classes: Vec<usize>,
    pub(crate) values: Matrix,
}

/// From −1 to 1, and as good as random.
fn noise(index: usize) -> f64 {
    ((index as f64 * 12.9898).sin() * 43758.5453).fract()
}

impl Cohort {
    /// Sample i is of class i modulo their number, and gene c is higher by `shift` in class c.
    pub(crate) fn new(samples: usize, class_names: &[&str], shift: f64) -> Self {
        let classes: Vec<usize> = (0..samples).map(|sample| sample % class_names.len()).collect();
        let value = |sample: usize, gene: usize| {
            noise(sample * GENES + gene) + if gene == classes[sample] { shift } else { 0.0 }
        };
        Self {
            name: "cohort".into(),
            ids: (0..samples).map(|sample| format!("s{sample:02}")).collect(),
            gene_ids: (0..GENES).map(|gene| format!("g{gene}")).collect(),
            class_names: class_names.iter().map(|&name| name.into()).collect(),
            values: Matrix::from_fn(samples, GENES, value),
            classes,
        }
    }

    /// Two classes that are easy to tell apart.
    pub(crate) fn clear() -> Self {
        Self::new(20, &["normal", "tumor"], 8.0)
    }

    /// Markup and control characters in every kind of name.
    pub(crate) fn oddly_named() -> Self {
        let mut cohort = Self::new(20, &["<i>a&b", "腫瘍'\u{1}x"], 8.0);
        cohort.name = "</title><u>".into();
        cohort.ids[0] = "<script>".into();
        cohort.ids[1] = "long".repeat(100);
        cohort.ids[2] = "a\u{202e}b\u{ffff}".into();
        cohort.gene_ids[0] = "]]><em>".into();
        cohort
    }

    fn to_tsv(&self) -> String {
        let mut text = format!("sample\tlabel\tsite\t{}\n", self.gene_ids.join("\t"));
        for (sample, id) in self.ids.iter().enumerate() {
            let values: Vec<String> = self.values.row(sample).iter().map(f64::to_string).collect();
            let (label, site) = (&self.class_names[self.classes[sample]], sample / 2 % 3);
            text += &format!("{id}\t{label}\tsite{site}\t{}\n", values.join("\t"));
        }
        text
    }

    pub(crate) fn study(&self, adjust: impl FnOnce(&mut Study)) -> Results {
        study(std::slice::from_ref(self), adjust)
    }

    fn dataset(&self) -> Dataset {
        Dataset::new(self.ids.clone(), self.gene_ids.clone(), self.values.clone()).unwrap()
    }

    pub(crate) fn truth(&self) -> Truth {
        Truth::new(self.classes.iter().copied().map(Some).collect())
    }

    pub(crate) fn model(&self) -> Model {
        let labels = Labels::new(self.classes.clone(), self.class_names.len()).unwrap();
        Model::fit(self.dataset(), &labels, &self.class_names, &Training::default()).unwrap().0
    }

    pub(crate) fn predicted_by(&self, model: &Model) -> (Predictions, Vec<Note>) {
        model.predict(&self.dataset()).unwrap()
    }
}

/// By default with 5 bags and two repeats of 3 folds, to be quick.
pub(crate) fn study(cohorts: &[Cohort], adjust: impl FnOnce(&mut Study)) -> Results {
    let dir = tempfile::tempdir().unwrap();
    let profile = |(index, cohort): (usize, &Cohort)| {
        let path = dir.path().join(format!("{index}.tsv"));
        std::fs::write(&path, cohort.to_tsv()).unwrap();
        let mut settings = ProfileSettings::new(path);
        settings.name = Some(cohort.name.clone());
        settings.batch = Some("site".into());
        settings
    };
    let mut study = Study::new(cohorts.iter().enumerate().map(profile).collect());
    study.cv = Some("kfold:3x2".into());
    study.methods[0].bags = 5;
    adjust(&mut study);
    let mut output = Output::open(&dir.path().join("out"), &[]).unwrap();
    Plan::new(&study).unwrap().run(&mut output, &|_, _| {}).unwrap()
}

pub(crate) fn add_method(study: &mut Study, method: &str) {
    let mut settings = study.methods[0].clone();
    settings.method = method.into();
    study.methods.push(settings);
}
