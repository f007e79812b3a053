//! The fields and words of a study in format 1. The first release refuses all others, so nothing
//! here ever changes.

use serde::Deserialize;

const MATRIX_FORMATS: &str = "gct res geo soft arff orange libsvm text csv tsv xlsx";
const PREP_STEPS: &str =
    "auto none clip floor vary log2 log10 log-cpm quantile rank sample-z gene-z";
const SCHEMES: &str = "kfold holdout loo bootstrap column by file";
const REDUCTIONS: &str = "pca ica nmf mica";
const LEARNERS: &str = "svm lda dlda";
const FILTERS: &str = "golub welch bw rfe";
const GENE_SETS: &str = "all tuned";
const KERNELS: &str = "linear poly rbf";

/// Whether the study in this text needs nothing that came later.
pub(super) fn holds(text: &str) -> bool {
    ron::from_str(text).is_ok_and(|study: Study| {
        study.cv.as_deref().is_none_or(is_scheme)
            && study.profiles.iter().all(Profile::has_known_words)
            && study.methods.iter().all(Method::has_known_words)
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields only have to be known")]
struct Study {
    version: u32,
    profiles: Vec<Profile>,
    methods: Vec<Method>,
    cv: Option<String>,
    permutations: usize,
    seed: u64,
    reference: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields only have to be known")]
struct Profile {
    name: Option<String>,
    matrix: String,
    samples: Option<String>,
    label: Option<String>,
    positive: Option<String>,
    group: Option<String>,
    batch: Option<String>,
    r#where: Vec<String>,
    exclude: Vec<String>,
    samples_in: Option<String>,
    encoding: Option<String>,
    worksheet: Option<String>,
    format: Option<String>,
    prep: String,
    cv: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "some fields only have to be known")]
struct Method {
    name: Option<String>,
    method: String,
    filter: Option<String>,
    genes: Option<String>,
    gene_list: Vec<String>,
    kernel: String,
    c: f64,
    tune_c: bool,
    gamma: Option<f64>,
    degree: u32,
    coef0: f64,
    bags: usize,
    balanced_bootstrap: bool,
    class_weights: bool,
    tune_threshold: bool,
    components: Option<usize>,
    variance: Option<f64>,
    mica_levels: usize,
    mica_finest: usize,
}

impl Profile {
    fn has_known_words(&self) -> bool {
        self.prep.split(',').all(|step| is_among(PREP_STEPS, before('=', step)))
            && self.cv.as_deref().is_none_or(is_scheme)
            && self.format.as_deref().is_none_or(|format| is_among(MATRIX_FORMATS, format))
    }
}

impl Method {
    fn has_known_words(&self) -> bool {
        let (reduction, learner) = self.method.split_once('-').unzip();
        let is_gene_set = |it: &str| is_among(GENE_SETS, it) || it.trim().parse::<usize>().is_ok();
        reduction.is_none_or(|reduction| is_among(REDUCTIONS, reduction))
            && is_among(LEARNERS, learner.unwrap_or(&self.method))
            && self.filter.as_deref().is_none_or(|filter| is_among(FILTERS, filter))
            && self.genes.as_deref().is_none_or(|list| list.split(',').all(is_gene_set))
            && is_among(KERNELS, &self.kernel)
    }
}

fn is_scheme(scheme: &str) -> bool {
    is_among(SCHEMES, before(':', scheme))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word.trim()))
}

fn before(separator: char, text: &str) -> &str {
    text.split_once(separator).map_or(text, |(start, _)| start)
}

#[cfg(test)]
mod tests {
    use crate::Study;
    use crate::settings::Format;

    fn format(profile: &str, method: &str) -> Format {
        let text = format!("(profiles: [(matrix: \"m\", {profile})], methods: [({method})])");
        Study::from_ron(&text).unwrap().format()
    }

    #[test]
    fn a_field_or_a_word_that_came_later_needs_format_2() {
        let old = r#"prep: "Clip=1:2, log2", cv: "by:site", format: "csv", where: ["a=b"]"#;
        assert_eq!(
            format(old, r#"method: "PCA-lda", genes: "4, all", filter: "rfe""#),
            Format::One
        );
        for profile in [
            "zeros_missing: true",
            r#"prep: "negate,gene-z""#,
            r#"cv: "new:2""#,
            r#"format: "h5ad""#,
        ] {
            assert_eq!(format(profile, ""), Format::Two, "{profile}");
        }
        for field in ["method", "filter", "genes", "kernel"] {
            assert_eq!(format("", &format!("{field}: \"new\"")), Format::Two, "{field}");
        }
    }
}
