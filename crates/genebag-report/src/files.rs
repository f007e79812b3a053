//! The files of a report and their names.

pub(crate) const PAGE: &str = "report.html";
/// Long enough to recognise a profile, and far from any file system's limit.
const LONGEST_STEM: usize = 40;

/// One file of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Its name, with no folder.
    pub name: String,
    /// Its content.
    pub text: String,
}

/// The kinds of figure, each of which is one file.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Pca,
    PcaByBatch,
    Curves,
    Roc,
    Calibration,
    Confusion,
    DecisionCurve,
    Confidence,
    Scores,
    Genes,
    Methods,
    MethodCurves,
    Bagging,
    Subgroups,
    Covariates,
    LearningCurve,
    Profiles,
    Stability,
}

impl Kind {
    const OF_PROFILE: [Self; 16] = [
        Self::Pca,
        Self::PcaByBatch,
        Self::Curves,
        Self::Roc,
        Self::Calibration,
        Self::Confusion,
        Self::DecisionCurve,
        Self::Confidence,
        Self::Scores,
        Self::Genes,
        Self::Methods,
        Self::MethodCurves,
        Self::Bagging,
        Self::Subgroups,
        Self::Covariates,
        Self::LearningCurve,
    ];

    pub(crate) fn file_name(self, prefix: &str) -> String {
        let stem = match self {
            Self::Pca => "pca",
            Self::PcaByBatch => "pca-batch",
            Self::Curves => "curves",
            Self::Roc => "roc",
            Self::Calibration => "calibration",
            Self::Confusion => "confusion",
            Self::DecisionCurve => "decision-curve",
            Self::Confidence => "confidence",
            Self::Scores => "scores",
            Self::Genes => "genes",
            Self::Methods => "methods",
            Self::MethodCurves => "method-curves",
            Self::Bagging => "bagging",
            Self::Subgroups => "subgroups",
            Self::Covariates => "covariates",
            Self::LearningCurve => "learning",
            Self::Profiles => "profiles",
            Self::Stability => "stability",
        };
        format!("{prefix}{stem}.svg")
    }
}

/// What the names of one among several profiles' figures start with. The number keeps apart names
/// that have the same safe form.
pub(crate) fn profile_prefix(index: usize, name: &str) -> String {
    let safe = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut stem = safe.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    stem.truncate(LONGEST_STEM);
    let numbered = format!("{}-{}", index + 1, stem.to_ascii_lowercase());
    format!("{}-", numbered.trim_end_matches('-'))
}

/// Every name that [`study_files`](crate::study_files) may use for profiles of these names.
///
/// The names are distinct and safe on any file system, whatever the profiles are called.
pub fn study_file_names(profiles: &[&str]) -> Vec<String> {
    let mut names = vec![PAGE.to_string()];
    if let [_] = profiles {
        names.extend(Kind::OF_PROFILE.map(|kind| kind.file_name("")));
        return names;
    }
    names.extend([Kind::Profiles, Kind::Stability].map(|kind| kind.file_name("")));
    for (index, name) in profiles.iter().enumerate() {
        let prefix = profile_prefix(index, name);
        names.extend(Kind::OF_PROFILE.map(|kind| kind.file_name(&prefix)));
    }
    names
}

/// Every name that [`prediction_files`](crate::prediction_files) may use.
pub fn prediction_file_names() -> Vec<String> {
    let figures = [
        Kind::Scores,
        Kind::Confusion,
        Kind::Roc,
        Kind::Calibration,
        Kind::DecisionCurve,
        Kind::Confidence,
        Kind::Subgroups,
    ];
    [PAGE.to_string()].into_iter().chain(figures.map(|kind| kind.file_name(""))).collect()
}
