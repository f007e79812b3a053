//! The sections on how many genes it takes, and on which were selected.

use genebag_metrics::Metric;
use genebag_pipeline::{Genes, Method};
use genebag_study::{Key, ProfileResults};

use super::lookup::median_gene_count;
use crate::files::Kind;
use crate::page::Page;
use crate::words::{count, decimal, integer};
use crate::{Error, curves_figure, figures};

/// Whether a method has two points or more on the axis of gene counts.
pub(super) fn has_curve(method: &Method) -> bool {
    method.genes().iter().filter(|genes| genes.is_fixed()).count() > 1
}

pub(super) fn add_curves(page: &mut Page, profile: &ProfileResults) -> Result<(), Error> {
    let (method, headline) = (&profile.methods[0], profile.headline.key.genes);
    if !(has_curve(method) || headline.is_chosen() && method.selects(headline)) {
        return Ok(());
    }
    page.heading("Number of genes");
    if has_curve(method) {
        let advice = match headline {
            Genes::Blend => "Quote the blend, which picks no count.".into(),
            _ if headline.is_fixed() => {
                "Add tuned to --genes for an estimate that allows for the choice.".into()
            }
            _ => format!(
                "Quote the {headline} result, whose count was chosen from the training samples alone."
            ),
        };
        page.paragraph(format!(
            "The best point of a curve is no fair estimate, because it is picked by looking at the \
             test samples. {advice}"
        ));
        if !method.reads_prep() {
            page.paragraph(format!(
                "For {}, a count is half as many pairs, and all is 50 pairs. Beyond two classes, each \
                 class has that many. gene_count in summary.tsv says how many genes were used.",
                method.name()
            ));
        } else if method.chooses_genes() {
            page.paragraph(format!(
                "{} chooses its own genes, so each count is a limit, and all is the most that it \
                 takes. gene_count in summary.tsv says how many it used.",
                method.name()
            ));
        }
        let metrics =
            [Metric::SUCCESS, Metric::AUC, Metric::MEDIAN_MARGIN, Metric::EXTREMAL_MARGIN];
        let figure = curves_figure(profile, &metrics.map(|metric| metric.name))?;
        let caption = format!(
            "Results of {} on test samples; higher is better in every panel. The margins say how far \
             apart the classes' scores lie. Any spread is over repeats for success, and over splits \
             for the rest.",
            method.name()
        );
        page.figure(Kind::Curves, figure, caption);
    }
    let reading = match headline {
        Genes::Tuned if method.chooses_genes() => {
            "Far fewer may do as well; --genes smallest looks for a short panel."
        }
        Genes::Tuned => {
            "The chosen count is not a minimal signature: a tie goes to more genes, and far fewer \
             may do as well. --genes smallest looks for a short panel."
        }
        Genes::Smallest => "These are the fewest within one standard error of the best count.",
        _ => return Ok(()),
    };
    page.paragraph(format!("{} {reading}", chosen_counts(profile)));
    Ok(())
}

fn chosen_counts(profile: &ProfileResults) -> String {
    let mut sorted = profile.headline.gene_counts.clone();
    sorted.sort_unstable();
    match sorted[..] {
        [] => String::new(),
        [least, .., most] if least < most => format!(
            "Tuning chose from {} to {}, with a median of {}.",
            integer(least),
            count(most, "gene"),
            integer(median_gene_count(profile))
        ),
        [only, ..] => format!("Tuning chose {}.", count(only, "gene")),
    }
}

pub(super) fn add_selection(page: &mut Page, profile: &ProfileResults) {
    let Some(top) = profile.top_genes.as_ref().filter(|top| !top.ids.is_empty()) else { return };
    let set = match top.genes {
        Genes::Count(most) if !profile.methods[0].reads_prep() => {
            let each = if profile.class_names.len() > 2 { " for each class" } else { "" };
            format!("the genes of the best {}{each}", count(most / 2, "pair"))
        }
        Genes::Count(most) if profile.methods[0].chooses_genes() => {
            format!("the sets with a limit of {}", count(most, "gene"))
        }
        Genes::Count(number) => format!("sets of {}", count(number, "gene")),
        Genes::All => "the largest sets".into(),
        Genes::Blend => "the largest set of the blend".into(),
        chosen => format!("the {chosen} sets, whose varying sizes lower their stability"),
    };
    let mut text = match profile.split_count {
        1 => format!(
            "This is for {set}. With one split, there is no telling how stable the selection is."
        ),
        splits => format!(
            "This is for {set}. Each of the {} made its own selection.",
            count(splits, "training set")
        ),
    };
    let key = Key { genes: top.genes, ..profile.headline.key.clone() };
    if let Some(Ok(stability)) = profile.row(&key, Metric::GENE_STABILITY.name).map(|row| row.mean)
    {
        text += &format!(
            " The stability of these lists is {}, where 1 means the same list every time and 0 \
             lists drawn at random. A gene that is seldom selected is no reliable marker.",
            decimal(stability)
        );
    }
    page.heading("Selected genes");
    page.paragraph(text);
    let ids = if top.symbols.iter().any(Option::is_some) { ", with each symbol's id" } else { "" };
    let caption = format!(
        "The most often selected genes, with the share of splits that selected each. They were \
         picked on the samples shown, so the heat map looks convincing even on noise. genes.tsv \
         has the whole list{ids}."
    );
    let figure = figures::genes::draw(top, &profile.labels, &profile.class_names);
    page.figure(Kind::Genes, figure, caption);
}
