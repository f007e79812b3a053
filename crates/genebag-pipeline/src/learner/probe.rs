//! A learner for tests that needs all that SVM and LDA do not: an option of its own, values before
//! the end of the prep, all classes at once and its own genes. It notes what it is handed.

use std::cell::RefCell;
use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_core::Matrix;
use genebag_options::Opt;

use super::members::Linear;
use super::{Candidate, Fit, Learner, LearnerKind, Members, PrepStage, Task, one_against_rest};
use crate::{Error, MethodSettings};

const GAIN: Opt<MethodSettings> = Opt::new("gain", "What the scores are multiplied by")
    .number("NUMBER", |_, text| gain(text).map(drop))
    .by_default("1");

fn gain(text: &str) -> Result<f64, String> {
    text.parse().or(Err("give a number".into()))
}

pub(super) const UNSCALED: LearnerKind = LearnerKind {
    name: "unscaled",
    options: &[GAIN],
    reads: PrepStage::BeforeGeneZ,
    chooses_genes: true,
    needs_gram: false,
    components: None,
    set_up: |settings| {
        let text = settings.further.get(&GAIN).unwrap_or_default();
        Ok(Arc::new(Probe { gain: gain(text).map_err(Error::Setting)? }))
    },
};

pub(super) const RANKED: LearnerKind =
    LearnerKind { name: "ranked", reads: PrepStage::Ranks, ..UNSCALED };

/// One call of `fit_path`.
struct Seen {
    values: Matrix,
    batch: Vec<String>,
    first_covariate: Vec<String>,
    has_gram: bool,
    candidates: usize,
}

thread_local! {
    static SEEN: RefCell<Vec<Seen>> = const { RefCell::new(Vec::new()) };
}

/// Scores class k by the k-th of its genes. A count of n is the n genes from column n on, so that
/// no set holds another.
#[derive(Debug)]
struct Probe {
    gain: f64,
}

impl Learner for Probe {
    fn description(&self) -> String {
        "a probe".into()
    }

    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error> {
        let texts = |cells: Option<&Vec<Option<&str>>>| {
            cells.into_iter().flatten().flatten().map(|cell| cell.to_string()).collect()
        };
        SEEN.with_borrow_mut(|seen| {
            seen.push(Seen {
                values: task.values.to_matrix(),
                batch: texts(task.columns.batch.as_ref()),
                first_covariate: texts(task.columns.covariates.first()),
                has_gram: task.gram.is_some(),
                candidates: candidates.len(),
            });
        });
        let problems = one_against_rest(task.labels).len();
        let fit = |candidate: &Candidate| {
            let count = candidate.genes.count().unwrap_or(problems);
            Box::new(ProbeFit { gain: self.gain, problems, genes: (count..2 * count).collect() })
                as _
        };
        Ok(candidates.iter().map(fit).collect())
    }
}

struct ProbeFit {
    gain: f64,
    problems: usize,
    genes: Vec<usize>,
}

impl Fit for ProbeFit {
    fn genes(&self) -> Option<&[usize]> {
        Some(&self.genes)
    }

    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error> {
        let members = 1 + bags.len();
        let block = |class: usize| {
            let weight = |_, gene| if gene == class { self.gain } else { 0.0 };
            let weights = Matrix::from_fn(members, self.genes.len(), weight);
            Box::new(Linear { weights, biases: vec![0.0; members] }) as _
        };
        Ok((0..self.problems).map(block).collect())
    }
}

mod tests {
    use genebag_cohort::{Annotations, Cohort, Roles};
    use genebag_core::{Dataset, Samples, Seed, Stop};
    use genebag_cv::Split;

    use super::*;
    use crate::{Method, MethodOutcome, Model, Pipeline, Training};

    const TRAIN: [usize; 6] = [0, 1, 2, 6, 7, 8];
    const TEST: [usize; 3] = [3, 4, 5];

    fn value(sample: usize, gene: usize) -> f64 {
        (1 + 10 * sample + gene) as f64
    }

    fn cohort() -> Cohort {
        let each = |prefix: &str, count: usize| -> Vec<String> {
            (0..count).map(|index| format!("{prefix}{index}")).collect()
        };
        let data = Dataset::new(each("s", 9), each("g", 8), Matrix::from_fn(9, 8, value)).unwrap();
        let labels = (0..9).map(|sample| format!("c{}", sample % 3)).collect();
        let columns = [("label", labels), ("run", each("r", 9)), ("age", each("4", 9))];
        let mut roles = Roles::default();
        roles.batch = Some("run".into());
        Cohort::new(data, Annotations::from_columns(columns).unwrap(), &roles).unwrap()
    }

    fn settings(name: &str, genes: &str) -> MethodSettings {
        let mut settings =
            MethodSettings { method: name.into(), genes: Some(genes.into()), ..Default::default() };
        settings.set([("gain", "2"), ("bags", "300")]).unwrap();
        settings
    }

    fn evaluate(name: &str) -> (Method, MethodOutcome, Vec<Seen>) {
        let mut cohort = cohort();
        cohort.roles.covariates = vec!["age".into()];
        let (method, _) =
            Method::new(&settings(name, "3,4"), cohort.dataset.gene_ids(), 3).unwrap();
        let pipeline = Pipeline::new("log2,gene-z".parse().unwrap(), vec![method.clone()]);
        let labels = cohort.labels.clone();
        let input = pipeline.input(cohort).unwrap();
        let split = Split::new(0, TRAIN.into(), TEST.into());
        let outcomes =
            pipeline.evaluate_split(&input, &labels, (0, &split), Seed::new(1), &Stop::new());
        (method, outcomes.unwrap().remove(0), SEEN.take())
    }

    #[test]
    fn a_learner_gets_its_stage_of_the_training_samples_and_their_columns_once() {
        let rank: fn(usize, usize) -> f64 = |_, gene| gene as f64 - (7 - gene) as f64;
        let log = |sample, gene| value(sample, gene).log2();
        for (name, stage) in [("ranked", rank), ("unscaled", log)] {
            let (_, _, seen) = evaluate(name);
            let [seen] = &seen[..] else { panic!("{} paths were fitted", seen.len()) };
            let expected = Matrix::from_fn(6, 8, |at, gene| stage(TRAIN[at], gene));
            assert_eq!(seen.values.sample_count(), TRAIN.len());
            for (found, expected) in seen.values.as_slice().iter().zip(expected.as_slice()) {
                assert!((found - expected).abs() < 1e-12, "{name}: {found} for {expected}");
            }
            assert_eq!(seen.batch, TRAIN.map(|sample| format!("r{sample}")));
            assert_eq!(seen.first_covariate, TRAIN.map(|sample| format!("4{sample}")));
            assert_eq!((seen.has_gram, seen.candidates), (false, 2));
        }
    }

    #[test]
    fn its_own_genes_are_reported_and_are_what_its_members_read() {
        let (method, outcome, _) = evaluate("unscaled");
        assert_eq!(method.selected_genes(&outcome).unwrap(), [&[3, 4, 5][..], &[4, 5, 6, 7]]);
        let expected = Matrix::from_fn(3, 3, |at, class| 2.0 * value(TEST[at], 4 + class).log2());
        let found = outcome.gene_sets[1].rules[0].scores().as_slice();
        assert!(found.iter().zip(expected.as_slice()).all(|(a, b)| (a - b).abs() < 1e-12));
    }

    #[test]
    fn its_model_keeps_its_stage_and_its_genes() {
        for (name, expected) in [("ranked", value(5, 3)), ("unscaled", value(5, 3).log2())] {
            let training = Training {
                prep: "log2,gene-z".into(),
                method: settings(name, "3"),
                ..Default::default()
            };
            let (model, _) = Model::train(cohort(), &training, &Stop::new()).unwrap();
            assert_eq!(model.selected_genes(), [3, 4, 5]);
            let (predictions, _) = model.predict(&cohort().dataset).unwrap();
            assert!((predictions.scores()[(5, 0)] - 2.0 * expected).abs() < 1e-9, "{name}");
        }
    }

    #[test]
    fn its_option_is_a_field_of_the_model_file() {
        let training = Training { method: settings("unscaled", "3"), ..Default::default() };
        let text = Model::train(cohort(), &training, &Stop::new()).unwrap().0.to_ron().unwrap();
        assert!(text.contains("version: 2,") && text.contains("gain: 2.0,"));
        assert_eq!(Model::from_ron(&text).unwrap().to_ron().unwrap(), text);
    }

    #[test]
    fn another_learner_sets_its_option_aside_with_a_note() {
        let ids = cohort().dataset.gene_ids().to_vec();
        let (method, notes) = Method::new(&settings("svm", "3"), &ids, 3).unwrap();
        assert_eq!(
            notes.iter().map(|note| note.text()).collect::<Vec<_>>(),
            ["svm has no use for --gain"]
        );
        assert_eq!(method.settings().further, Default::default());
        assert!(Method::new(&settings("pca-unscaled", "3"), &ids, 3).is_err());
    }
}
