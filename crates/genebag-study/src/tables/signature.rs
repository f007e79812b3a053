//! The table that `genebag show` prints.

use genebag_io::Table;
use genebag_pipeline::{Signature, SignatureGene};

/// The columns `gene`, `weight`, `mean`, `sd` and `occurrence`, and those others that apply: `class`
/// beyond two classes, `other_gene` for pairs, `symbol` where a gene has one, and `batch` for a
/// model that knows batches. A model's clinical columns follow its genes, with `covariate` and
/// `category`.
pub fn signature_table(signature: &Signature) -> Table {
    let has = |is_there: fn(&SignatureGene) -> bool| signature.genes.iter().any(is_there);
    let has_classes = signature.class_names.len() > 2;
    let has_pairs = has(|row| row.other_gene.is_some());
    let has_symbols = has(|row| row.symbol.is_some() || row.other_symbol.is_some());

    let mut header = vec!["gene", "weight", "mean", "sd", "occurrence"];
    header.extend(has_classes.then_some("class"));
    if has_pairs {
        header.extend(["other_gene", "other_occurrence"]);
    }
    header.extend(has_symbols.then_some("symbol"));
    header.extend((has_symbols && has_pairs).then_some("other_symbol"));
    header.extend(has(|row| row.batch.is_some()).then_some("batch"));
    let gene_columns = header.len();
    if !signature.covariates.is_empty() {
        header.extend(["covariate", "category"]);
    }

    let mut table = Table::with_header(&header);
    for row in &signature.genes {
        table.text(&row.gene).number(row.weight).number(row.mean).number(row.sd);
        table.integer(row.occurrence);
        if has_classes {
            table.text(row.class.as_deref().unwrap_or("NA"));
        }
        if let Some((gene, occurrence)) = row.other_gene.as_ref().zip(row.other_occurrence) {
            table.text(gene).integer(occurrence);
        }
        if has_symbols {
            table.text(row.symbol.as_deref().unwrap_or("NA"));
        }
        if has_symbols && has_pairs {
            table.text(row.other_symbol.as_deref().unwrap_or("NA"));
        }
        if let Some(batch) = &row.batch {
            table.text(batch);
        }
        for _ in gene_columns..header.len() {
            table.text("NA");
        }
        table.end_row();
    }
    for row in &signature.covariates {
        table.text("NA").number(row.weight).number(row.mean).number(row.sd);
        for _ in 4..gene_columns {
            table.text("NA");
        }
        table.text(&row.column).text(row.category.as_deref().unwrap_or("NA")).end_row();
    }
    table
}
