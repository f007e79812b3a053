use anyhow::{Context, bail};
use genebag_io::Table;
use genebag_pipeline::{Genes, RankSettings, rank_genes};

use crate::args::Rank;
use crate::terminal;

pub(crate) fn run(args: &Rank) -> anyhow::Result<()> {
    let mut settings = RankSettings::default();
    settings.count = match args.genes {
        Genes::Count(count) => Some(count),
        Genes::All => None,
        other => bail!("`rank` takes a count or `all` for --genes, not `{other}`"),
    };
    settings.prep = Some(args.selecting.prep.clone());
    settings.filter = args.selecting.method(None)?.filter;
    let cohort = super::read_cohort(&args.data)?;
    let (ranking, notes) =
        rank_genes(&cohort, &settings).with_context(|| args.data.matrix.display().to_string())?;
    terminal::notes(&notes);

    let mut table = Table::with_header(&["rank", "gene", "score", "occurrence"]);
    for (gene, rank) in ranking.iter().zip(1..) {
        table.integer(rank).text(&gene.id).number(gene.score).integer(gene.occurrence).end_row();
    }
    terminal::print(table.as_bytes())
}
