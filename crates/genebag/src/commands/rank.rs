use anyhow::{Context, bail};
use genebag_audit::Analysis;
use genebag_io::Table;
use genebag_pipeline::{Genes, RankSettings, rank_genes};

use crate::args::Rank;
use crate::job::Job;
use crate::terminal;

pub(crate) fn run(args: &Rank, job: &Job<'_>) -> anyhow::Result<()> {
    let mut settings = RankSettings::default();
    settings.count = match args.genes {
        Genes::Count(count) => Some(count),
        Genes::All => None,
        other => bail!("`rank` takes a count or `all` for --genes, not `{other}`"),
    };
    settings.prep = Some(args.selecting.prep.clone());
    settings.filter = args.selecting.filter()?;
    let cohort = super::read_cohort(&args.data, &args.selecting.prep, Analysis::default(), job)?;
    let (ranking, notes) = rank_genes(&cohort, &settings).with_context(|| args.data.in_words())?;
    job.notes(&notes);

    let names_classes = cohort.class_names.len() > 2;
    let mut header = vec!["rank", "gene", "score", "occurrence"];
    header.extend(names_classes.then_some("class"));
    let has_symbols = !cohort.gene_symbols.is_empty();
    header.extend(has_symbols.then_some("symbol"));
    let mut table = Table::with_header(&header);
    for (gene, rank) in ranking.iter().zip(1..) {
        table.integer(rank).text(&gene.id).number(gene.score).integer(gene.occurrence);
        if names_classes {
            table.text(gene.class.as_deref().unwrap_or("NA"));
        }
        if has_symbols {
            table.text(gene.symbol.as_deref().unwrap_or("NA"));
        }
        table.end_row();
    }
    terminal::print(table.as_bytes())
}
