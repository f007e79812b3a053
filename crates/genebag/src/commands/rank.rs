use anyhow::{Context, bail};
use genebag_core::occurrences;
use genebag_io::Table;
use genebag_pipeline::{
    Error, GeneSetOutcome, Genes, Method, MethodSettings, choose_prep, control_probe_warning,
};

use crate::args::Rank;
use crate::terminal;

pub(crate) fn run(args: &Rank) -> anyhow::Result<()> {
    let keep = match args.genes {
        Genes::Count(count) => count,
        Genes::All => usize::MAX,
        other => bail!("`rank` takes a count or `all` for --genes, not `{other}`"),
    };
    let cohort = super::read_cohort(&args.data)?;
    let (data, labels) = (&cohort.dataset, &cohort.labels);
    let mut settings = MethodSettings::default();
    settings.filter.clone_from(&args.selecting.filter);
    settings.genes = Some(args.genes.to_string());
    let (method, notes) = Method::new(&settings, data.gene_ids(), labels.class_count())?;
    let (prep, note) = choose_prep(&args.selecting.prep, data.values())?;
    terminal::notes(notes.iter().chain(&note));
    let (fitted, prepared) = prep
        .fit(data.values())
        .map_err(|cause| Error::from(cause).with_ids(data.sample_ids(), data.gene_ids()))
        .with_context(|| args.data.matrix.display().to_string())?;
    let ranking = method.rank(&prepared, labels, keep)?;

    let kept = fitted.genes();
    let genes: Vec<usize> = ranking.genes().iter().take(keep).map(|&gene| kept[gene]).collect();
    if keep <= data.gene_ids().len() {
        terminal::notes(&GeneSetOutcome::shortfall_note(keep, kept.len()));
    }
    if genes.len() < kept.len() {
        terminal::notes(&control_probe_warning(genes.iter().map(|&gene| &data.gene_ids()[gene])));
    }
    let occurrences = occurrences(data.gene_ids());
    let mut table = Table::with_header(&["rank", "gene", "score", "occurrence"]);
    for (index, (&gene, &score)) in genes.iter().zip(ranking.scores()).enumerate() {
        table
            .integer(index + 1)
            .text(&data.gene_ids()[gene])
            .number(score)
            .integer(occurrences[gene])
            .end_row();
    }
    terminal::print(table.as_bytes())
}
