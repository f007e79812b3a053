use anyhow::Context;
use genebag_pipeline::{Signature, SignatureCovariate, SignatureGene};
use genebag_study::signature_table;
use serde_json::{Value, json};

use crate::args::Show;
use crate::{model_file, terminal};

pub(crate) fn run(args: &Show) -> anyhow::Result<()> {
    let model = model_file::open(&args.model)?;
    let signature = model.signature().with_context(|| args.model.display().to_string())?;
    if args.json {
        terminal::print(format!("{:#}\n", as_json(&signature)).as_bytes())?;
    } else {
        terminal::print(signature_table(&signature).as_bytes())?;
    }
    // Last, so that a long table does not push the words off the screen.
    terminal::message(signature.explanation.join("\n"));
    Ok(())
}

pub(crate) fn as_json(signature: &Signature) -> Value {
    let mut object = json!({
        "method": signature.method,
        "rule": signature.rule,
        "prep": signature.prep,
        "classes": signature.class_names,
        "class_sizes": signature.class_sizes,
        "references": signature.references,
        "needs_all_genes": signature.needs_all_genes,
        "gives_scores": signature.gives_scores,
        "explanation": signature.explanation,
        "intercept": null,
        "genes": Value::from_iter(signature.genes.iter().map(gene_as_json)),
    });
    if !signature.covariates.is_empty() {
        object["covariates"] = signature.covariates.iter().map(covariate_as_json).collect();
    }
    match signature.intercepts[..] {
        [] => {}
        [intercept] => object["intercept"] = intercept.into(),
        ref each => {
            let by_class = signature.class_names.iter().cloned().zip(each.iter().copied());
            object["intercept"] = by_class.collect();
        }
    }
    object
}

fn covariate_as_json(row: &SignatureCovariate) -> Value {
    json!({
        "covariate": row.column,
        "category": row.category,
        "weight": row.weight,
        "mean": row.mean,
        "sd": row.sd,
    })
}

fn gene_as_json(row: &SignatureGene) -> Value {
    let mut object = json!({
        "gene": row.gene,
        "weight": row.weight,
        "mean": row.mean,
        "sd": row.sd,
        "occurrence": row.occurrence,
    });
    let optional = [
        ("class", json!(row.class)),
        ("other_gene", json!(row.other_gene)),
        ("other_occurrence", json!(row.other_occurrence)),
        ("symbol", json!(row.symbol)),
        ("other_symbol", json!(row.other_symbol)),
        ("batch", json!(row.batch)),
    ];
    for (name, value) in optional.into_iter().filter(|(_, value)| !value.is_null()) {
        object[name] = value;
    }
    object
}
