//! A whole split: its fold, the inner folds that tune it, and its results.

use genebag_core::Need;
use genebag_prep::Prep;

use super::batches::{adjusted_values, waiting_scores};
use super::learner::{learning, solver, votes};
use super::purposes::{CLASSES, ELIMINATION, GRAM, MEMBERS, PREP};
use super::reduction::Reducing;
use super::steps::Sizes;
use crate::input::Input;
use crate::learner::PrepStage;
use crate::tuning::{INNER_FOLDS, MOST_KEPT_BAGS};
use crate::{Genes, Method, Pipeline};

/// Lists, labels and whatever else does not grow with a product of sizes.
const SMALL_ITEMS: f64 = 32_768.0;

impl Pipeline {
    /// What [`Self::evaluate_split`] takes, with or without probabilities.
    #[doc(hidden)]
    pub fn split_memory(&self, input: &Input, sizes: Sizes) -> Need {
        // With covariates, every gene set keeps its inner scores.
        let calibrated = |method: &Method, genes| {
            self.calibrates(method, genes) || !self.covariates().is_empty()
        };
        // The fold, an inner one and a learner's earlier stage each copy the values to centre them.
        let copies = if input.paired_groups().is_empty() { 0.0 } else { 3.0 };
        let centred = Need::values(copies * sizes.samples() * sizes.features).of(&PREP);
        split(self.methods(), &input.prep, sizes, calibrated) + centred
    }
}

pub(super) fn split(
    methods: &[Method],
    prep: &Prep,
    sizes: Sizes,
    calibrated: impl Fn(&Method, Genes) -> bool,
) -> Need {
    let (mut results, mut tuning, mut tunes) = (Need::default(), Need::default(), false);
    for method in methods {
        for &genes in method.genes() {
            let rules = method.rules().len() as f64;
            let class_probabilities =
                if calibrated(method, genes) { sizes.problems() } else { 0.0 };
            let numbers = sizes.problems() + class_probabilities + 2.0;
            // The outcome, and its record.
            results = results + Need::values(4.0 * rules * sizes.test * numbers);
            results = results + waiting_scores(method, sizes);
            let (candidates, scored) = (
                method.gene_sets.candidates(genes).len(),
                calibrated(method, genes) || method.moves_threshold(),
            );
            tunes |= scored || candidates > 1;
            tuning = tuning + tuning_totals(method, sizes, candidates, scored);
        }
    }
    let mut peak = results + fold(methods, prep, sizes);
    if tunes {
        let keeps_preps = methods.iter().any(Method::has_counts_and_all);
        let inner_splits = if keeps_preps { INNER_FOLDS * (INNER_FOLDS + 1) / 2 } else { 0 };
        let tuning = tuning + Need::values(inner_splits as f64 * sizes.fitted_prep(prep)).of(&PREP);
        // From one of five folds held out to two of three.
        for tested in [0.2, 0.4, 0.5, 0.67] {
            let (train, test) = ((1.0 - tested) * sizes.train, tested * sizes.train);
            let inner = Sizes { train: train.ceil(), test: test.ceil(), ..sizes };
            peak = peak.max(tuning + inner.prepared(prep) + fold(methods, prep, inner));
        }
    }
    sizes.prepared(prep) + peak + Need::values(SMALL_ITEMS + 20.0 * sizes.samples())
}

/// What `rank_genes` takes.
pub(crate) fn ranking_memory(method: &Method, prep: &Prep, sizes: Sizes) -> Need {
    // Each gene's id and class, and its row in a table.
    let listing = Need::values(SMALL_ITEMS + 40.0 * sizes.features);
    sizes.prepared(prep) + sizes.fitting_prep(prep).max(ranking(method, sizes)).max(listing)
}

/// The sizes with the most genes that the method may be handed.
pub(super) fn widest(method: &Method, sizes: Sizes) -> Sizes {
    let largest = method.gene_sets.largest().count().filter(|_| !method.kind.chooses_genes);
    let most = largest.unwrap_or(usize::MAX);
    sizes.with_features(method.selection.available(sizes.features as usize).min(most) as f64)
}

/// What one request gathers over the inner folds.
fn tuning_totals(method: &Method, sizes: Sizes, candidates: usize, scored: bool) -> Need {
    let searches = (1 + INNER_FOLDS) * if candidates > 1 { candidates } else { 0 };
    let confusions = Need::values(searches as f64 * (sizes.classes + 6.0).powi(2)).of(&CLASSES);
    // A search by deviance keeps every step's scores.
    let steps = method.gene_sets.path.steps.map_or(0, |steps| steps.count) as f64;
    let confusions = confusions + Need::values(steps * sizes.problems() * (sizes.train + 50.0));
    if !scored {
        return confusions;
    }
    let kept = if method.bags <= MOST_KEPT_BAGS { method.bags + 4 } else { 0 };
    let scores = kept as f64 * sizes.train * sizes.problems();
    confusions + Need::values(scores + votes(method, sizes, sizes.train)).of(&MEMBERS)
}

/// The methods take turns, and leave their inner products and decompositions to each other.
fn fold(methods: &[Method], prep: &Prep, sizes: Sizes) -> Need {
    let (mut products, mut kept, mut turn) =
        (Need::default(), Reducing::default(), Need::default());
    let (mut selecting, mut earlier_values) = (Need::default(), Need::default());
    let mut blending = Need::default();
    for method in methods {
        if method.kind.reads != PrepStage::Prepared {
            earlier_values = earlier_values.max(sizes.prepared(prep));
        }
        earlier_values = earlier_values.max(adjusted_values(method, prep, sizes));
        if method.genes() != [Genes::All] && !method.kind.chooses_genes {
            selecting = selecting.max(ranking(method, sizes));
        }
        blending = blending + blend_sums(method, sizes);
        let given = widest(method, sizes);
        let Some(reduction) = method.reduction else {
            products = products.max(own_products(method, given));
            turn = turn.max(learning(method, given));
            continue;
        };
        let memory = reduction.memory(given);
        if reduction.reads_products(given) {
            products = products.max(Need::values(given.products()));
        }
        kept.components = kept.components.max(memory.components);
        kept.filtered = kept.filtered.max(memory.filtered);
        let reduced = given.with_features(reduction.most_components(given));
        let learning = own_products(method, reduced) + learning(method, reduced);
        turn = turn.max(memory.reduced + memory.fitting.max(learning));
    }
    let fitting = products + kept.components + kept.filtered + blending + turn;
    earlier_values + sizes.fitting_prep(prep).max(selecting).max(fitting)
}

/// Every member's scores wait for the last count of a blend, and tuning has one for each cost.
fn blend_sums(method: &Method, sizes: Sizes) -> Need {
    if !method.genes().contains(&Genes::Blend) {
        return Need::default();
    }
    let members = 1.01 * method.bags as f64 + 8.0;
    Need::values(members * sizes.test * sizes.problems()).of(&MEMBERS)
}

fn own_products(method: &Method, sizes: Sizes) -> Need {
    Need::values(if method.kind.needs_gram { sizes.products() } else { 0.0 }).of(&GRAM)
}

fn ranking(method: &Method, sizes: Sizes) -> Need {
    let sizes = sizes.without_test();
    if method.selection.eliminates() {
        let working = solver(sizes, 0).max(sizes.summing_products());
        return Need::values(sizes.products() + working + 12.0 * sizes.features).of(&ELIMINATION);
    }
    let scores = 3.0 * (sizes.problems() + 2.0) * sizes.features;
    let moments = sizes.threads * (2.0 * sizes.classes + 16.0) * sizes.features.min(2048.0);
    Need::values(scores + moments).of(&CLASSES)
}
