//! The genes of a whole cohort, in the order in which a filter selects them.

use genebag_cohort::Cohort;
use genebag_core::{Note, Stop, check_memory, occurrences};

use crate::memory::{Sizes, ranking_memory};
use crate::{Error, GeneSetOutcome, Genes, Method, MethodSettings, columns, prep_for};

/// One gene of a ranking.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankedGene {
    /// Its id.
    pub id: String,
    /// Which of the genes with this id it is, from 1.
    pub occurrence: usize,
    /// Its symbol, if the cohort has one beside the id.
    pub symbol: Option<String>,
    /// The filter's score.
    pub score: f64,
    /// Beyond two classes, the class that a signed score sets against the rest.
    pub class: Option<String>,
}

/// How to rank. By default all genes are listed, after the `auto` prep, by the default filter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankSettings {
    /// Prep steps, `none` or `auto`.
    pub prep: Option<String>,
    /// One of [`Method::filter_names`].
    pub filter: Option<String>,
    /// How many genes to list.
    pub count: Option<usize>,
}

/// The genes in the order in which a filter selects them, and notes on the ranking.
///
/// The ranking uses every sample, so it cannot tell how well those genes classify.
///
/// # Errors
/// If a setting is not valid, or the data do not suit it.
pub fn rank_genes(
    cohort: &Cohort,
    settings: &RankSettings,
) -> Result<(Vec<RankedGene>, Vec<Note>), Error> {
    cohort.check()?;
    let (data, ids) = (&cohort.dataset, cohort.dataset.gene_ids());
    let keep = settings.count.unwrap_or(usize::MAX);
    let method = MethodSettings {
        filter: settings.filter.clone(),
        genes: Some(settings.count.map_or(Genes::All, Genes::Count).to_string()),
        ..MethodSettings::default()
    };
    let (method, mut notes) = Method::new(&method, ids, cohort.labels.class_count())?;
    let (prep, note) = prep_for(settings.prep.as_deref().unwrap_or("auto"), data)?;
    notes.extend(note);
    check_memory("ranking the genes", rayon::current_num_threads(), |threads| {
        let (samples, classes) = (cohort.labels.len(), cohort.labels.class_count());
        ranking_memory(&method, &prep, Sizes::new(samples, 0, ids.len(), classes, threads))
    })?;
    prep.check_variation(data.values())?;
    let (fitted, prepared) = prep
        .fit_in_groups(data.values(), &columns::paired_groups(cohort), &Stop::new())
        .map_err(|cause| Error::from(cause).with_ids(data.sample_ids(), ids))?;
    let ranking = method.rank(&prepared, &cohort.labels, keep)?;

    let (kept, occurrences) = (fitted.genes(), occurrences(ids));
    let mut genes = Vec::new();
    for (place, &gene) in ranking.genes().iter().enumerate().take(keep) {
        genes.push(RankedGene {
            id: ids[kept[gene]].clone(),
            occurrence: occurrences[kept[gene]],
            symbol: cohort.gene_symbols.get(&ids[kept[gene]]).cloned(),
            score: ranking.scores()[place],
            class: ranking.classes().map(|classes| cohort.class_names[classes[place]].clone()),
        });
    }
    if cohort.class_names.len() > 2 && ranking.classes().is_none() {
        let text = format!(
            "{} scores a gene for all classes at once, so it names no class; --filter golub and \
             --filter welch give each class's markers",
            method.selection.filter_name()
        );
        notes.push(Note::info(text).with_kind("unsigned-scores"));
    }
    if keep <= ids.len() {
        notes.extend(GeneSetOutcome::shortfall_note(keep, kept.len()));
    }
    Ok((genes, notes))
}
