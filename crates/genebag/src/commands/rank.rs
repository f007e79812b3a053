use anyhow::{Context, ensure};
use genebag_io::Table;
use genebag_pipeline::{Genes, Training, rank_genes};

use crate::args::Rank;
use crate::terminal;

pub(crate) fn run(args: &Rank) -> anyhow::Result<()> {
    let genes = args.genes;
    ensure!(
        matches!(genes, Genes::Count(_) | Genes::All),
        "`rank` takes a count or `all` for --genes, not `{genes}`"
    );
    let mut training = Training::default();
    training.prep.clone_from(&args.selecting.prep);
    training.method = args.selecting.method(Some(genes.to_string()))?;
    let cohort = super::read_cohort(&args.data)?;
    let (ranking, notes) =
        rank_genes(&cohort, &training).with_context(|| args.data.matrix.display().to_string())?;
    terminal::notes(&notes);

    let mut table = Table::with_header(&["rank", "gene", "score", "occurrence"]);
    for (gene, rank) in ranking.iter().zip(1..) {
        table.integer(rank).text(&gene.id).number(gene.score).integer(gene.occurrence).end_row();
    }
    terminal::print(table.as_bytes())
}
