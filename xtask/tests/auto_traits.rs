//! The released types keep their auto traits, which the listing of the API cannot see. One new
//! private field, such as a trait object, is enough to lose them.

use std::fs;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;

/// Compiles only if the type has the traits, and gives the type's name.
macro_rules! has {
    ($($type:ty),+ $(,)? => $($traits:tt)+) => {{
        fn check<T: ?Sized + $($traits)+>() {}
        $(check::<$type>();)+
        vec![$(stringify!($type)),+]
    }};
}

fn checked_types() -> Vec<&'static str> {
    let mut names = has!(
        genebag_audit::Analysis,
        genebag_audit::Finding,
        genebag_bagging::Bags,
        genebag_bagging::Bootstrap,
        genebag_bagging::Decision,
        genebag_bagging::Ensemble<f64>,
        genebag_bagging::Error,
        genebag_bagging::Rule,
        genebag_bagging::Votes,
        genebag_cohort::Annotations,
        genebag_cohort::Cohort,
        genebag_cohort::Column,
        genebag_cohort::GeneMap,
        genebag_cohort::Part,
        genebag_cohort::Roles,
        genebag_core::Dataset,
        genebag_core::Draws,
        genebag_core::Error,
        genebag_core::Labels,
        genebag_core::Matrix,
        genebag_core::Measure,
        genebag_core::Note,
        genebag_core::Seed,
        genebag_core::Stop,
        genebag_core::Stopped,
        genebag_core::Undefined,
        genebag_cv::Error,
        genebag_cv::Scheme,
        genebag_cv::Split,
        genebag_enet::ElasticNet,
        genebag_enet::Error,
        genebag_enet::Path,
        genebag_enet::Refit,
        genebag_enet::Step,
        genebag_io::Annotations,
        genebag_io::Cohort,
        genebag_io::Column,
        genebag_io::Contents,
        genebag_io::Format,
        genebag_io::Orientation,
        genebag_io::Source,
        genebag_io::Table,
        genebag_lda::Discriminant,
        genebag_lda::Error,
        genebag_lda::Lda,
        genebag_linalg::Eigen,
        genebag_linalg::Error,
        genebag_linalg::InnerProducts,
        genebag_linalg::Svd,
        genebag_metrics::Calibration,
        genebag_metrics::CalibrationBin,
        genebag_metrics::Confusion,
        genebag_metrics::Difference,
        genebag_metrics::Error,
        genebag_metrics::Interval,
        genebag_metrics::Mean,
        genebag_metrics::Metric,
        genebag_metrics::Separation,
        genebag_metrics::Sigmoid,
        genebag_metrics::Unit,
        genebag_metrics::Verdict,
        genebag_mica::DetailFilter,
        genebag_mica::Error,
        genebag_mica::Mica,
        genebag_mica::MicaModel,
        genebag_mica::Wavelet,
        genebag_pam::Classifier,
        genebag_pam::Error,
        genebag_pam::Path,
        genebag_pam::Priors,
        genebag_pipeline::Adaptation,
        genebag_pipeline::Adapting,
        genebag_pipeline::Error,
        genebag_pipeline::GeneSetOutcome,
        genebag_pipeline::Genes,
        genebag_pipeline::Method,
        genebag_pipeline::MethodOutcome,
        genebag_pipeline::MethodSettings,
        genebag_pipeline::Model,
        genebag_pipeline::Pipeline,
        genebag_pipeline::Predictions,
        genebag_pipeline::RankSettings,
        genebag_pipeline::RankedGene,
        genebag_pipeline::Rule,
        genebag_pipeline::Signature,
        genebag_pipeline::SignatureCovariate,
        genebag_pipeline::SignatureGene,
        genebag_pipeline::Training,
        genebag_prep::Error,
        genebag_prep::FittedPrep,
        genebag_prep::FittedStep,
        genebag_prep::Prep,
        genebag_prep::Scale,
        genebag_reduce::Components,
        genebag_reduce::Error,
        genebag_reduce::FastIca,
        genebag_reduce::Nmf,
        genebag_reduce::NmfBasis,
        genebag_reduce::Pca,
        genebag_reduce::Projection,
        genebag_report::Error,
        genebag_report::File,
        genebag_report::Section,
        genebag_select::Error,
        genebag_select::Filter,
        genebag_select::GeneRanking,
        genebag_stability::GeneTally,
        genebag_stability::Success,
        genebag_study::AddedValue,
        genebag_study::Basis,
        genebag_study::Batch,
        genebag_study::CohortMeasure,
        genebag_study::CohortPredictions,
        genebag_study::Comparison,
        genebag_study::Conclusion,
        genebag_study::Evaluation,
        genebag_study::GeneRow<'static>,
        genebag_study::Headline,
        genebag_study::Key,
        genebag_study::LearningRow,
        genebag_study::Output,
        genebag_study::Overview,
        genebag_study::Plan,
        genebag_study::Predicting,
        genebag_study::PredictionRow<'static>,
        genebag_study::ProfileResults,
        genebag_study::ProfileSettings,
        genebag_study::Results,
        genebag_study::Shard,
        genebag_study::Shards,
        genebag_study::SplitRow<'static>,
        genebag_study::StabilityRow,
        genebag_study::Study,
        genebag_study::Subgroup,
        genebag_study::SubgroupMeasure,
        genebag_study::SummaryRow,
        genebag_study::TopGenes,
        genebag_study::Trial,
        genebag_study::Truth,
        genebag_svm::Cost,
        genebag_svm::Error,
        genebag_svm::FittedSvm,
        genebag_svm::Kernel,
        genebag_svm::Solution,
        genebag_svm::Solutions,
        genebag_svm::Solver,
        genebag_svm::Svm,
        genebag_tsp::Classifier,
        genebag_tsp::Error,
        genebag_tsp::Pair,
        => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
    );
    // These hold a trait object or an `io::Error`, and neither is safe across an unwind.
    names.extend(has!(
        genebag_core::GeneSubset<'static>,
        genebag_core::SampleSubset<'static>,
        genebag_linalg::Centred<'static>,
        genebag_prep::Prepared<'static>,
        genebag_cohort::Error,
        genebag_io::Error,
        genebag_study::Control<'static>,
        genebag_study::Error,
        => Send + Sync + Unpin
    ));
    names.extend(has!(genebag_study::Progress<'static> => Sync));
    names
}

#[test]
fn every_released_type_keeps_its_auto_traits() {
    let checked = checked_types();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("api/released");
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let library = path.file_stem().unwrap().display().to_string().replace('-', "_");
        for name in fs::read_to_string(&path).unwrap().lines().filter_map(type_name) {
            let name = format!("{library}::{name}");
            let is_checked = checked.iter().any(|known| known.split('<').next() == Some(&name));
            assert!(is_checked, "add {name} to this test");
        }
    }
}

/// The type that a line of a listing defines.
fn type_name(line: &str) -> Option<&str> {
    let starts = ["pub struct ", "pub enum ", "pub type "];
    let rest = starts.iter().find_map(|start| line.strip_prefix(start))?;
    rest.split(|letter: char| !letter.is_alphanumeric()).next()
}
