//! What a file or an object holds, and which of its matrices is meant.

use genebag_core::{Note, quoted, some_quoted};

/// The kind of the note that a file holds one sample.
pub(crate) const ONE_SAMPLE: &str = "one-sample-file";

/// An assay is one matrix among several on the same samples and genes: a layer of an AnnData, or
/// a column such as `TPM` of a quantifier's file.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Holdings {
    /// Such as `a SummarizedExperiment`.
    pub what: String,
    /// The names that `--assay` takes. A plain matrix has none.
    pub assays: Vec<String>,
    /// The place of the one that was taken.
    pub taken: usize,
    /// Whether the values are known to add up over a gene's transcripts.
    pub(crate) are_additive: bool,
}

/// Which assay a caller wants.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish<'a> {
    /// That of `--assay`, which must exist.
    pub asked: Option<&'a str>,
    /// The one that a model was trained on, which is taken if it exists.
    pub of_model: Option<&'a str>,
}

impl Holdings {
    /// For what has only one matrix.
    pub(crate) fn plain(what: impl Into<String>) -> Self {
        Self { what: what.into(), ..Self::default() }
    }

    /// Takes the assay that is wished for, or else the counts, or else the first.
    ///
    /// # Errors
    /// If there is none of the name that is asked for, or none at all.
    pub fn choose(what: &str, assays: Vec<String>, wish: Wish<'_>) -> Result<Self, String> {
        if assays.is_empty() {
            return Err(format!("this is {what} without a matrix of values"));
        }
        let taken = match wish.asked {
            Some(asked) => place_of(asked, &assays).ok_or_else(|| {
                let (asked, all) = (quoted(asked), some_quoted(&assays));
                format!("there is no assay {asked}; the assays are {all}")
            })?,
            None => {
                let mut preferred = wish.of_model.into_iter().chain(["counts", "unstranded"]);
                preferred.find_map(|name| place_of(name, &assays)).unwrap_or(0)
            }
        };
        Ok(Self { assays, taken, ..Self::plain(what) })
    }

    /// The name of the assay that was taken.
    pub fn assay(&self) -> Option<&str> {
        self.assays.get(self.taken).map(String::as_str)
    }

    /// What a model should ask of new samples.
    pub(crate) fn assay_to_remember(&self) -> Option<&str> {
        self.assay().filter(|_| self.assays.len() > 1).map(own_name)
    }

    /// Says which was taken, where there was a choice that the user has not made.
    pub(crate) fn note(&self, wish: Wish<'_>) -> Option<Note> {
        self.unlike_model_warning(wish).or_else(|| {
            let took = self.took().filter(|_| wish.asked.is_none())?;
            let reason = wish.of_model.map_or("; --assay picks another", |_| ", as in training");
            Some(Note::info(took + reason).with_kind("chosen-assay"))
        })
    }

    /// Where the file lacks the model's assay, `--assay` is how a user says which stands for it.
    pub(crate) fn unlike_model_warning(&self, wish: Wish<'_>) -> Option<Note> {
        let (took, trained) = (self.took()?, wish.of_model?);
        let is_models = |assay: &str| own_name(assay).eq_ignore_ascii_case(trained);
        let is_meant = wish.asked.is_some() && !self.assays.iter().any(|it| is_models(it));
        (!is_models(self.assay()?) && !is_meant).then(|| {
            let text = format!(
                "{took}, but the model was trained on {}; pick the same measure with --assay",
                quoted(trained)
            );
            Note::warning(text).with_kind("other-assay")
        })
    }

    fn took(&self) -> Option<String> {
        let (own, all) = (quoted(self.assay()?), some_quoted(&self.assays));
        (self.assays.len() > 1).then(|| format!("took the assay {own} out of {all}"))
    }
}

/// Without the name of its object.
fn own_name(assay: &str) -> &str {
    assay.rsplit_once('/').map_or(assay, |(_, name)| name)
}

/// In the same letter case, or else in any.
pub(crate) fn place_of(wanted: &str, names: &[String]) -> Option<usize> {
    let exact = names.iter().position(|name| name == wanted);
    exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
}
