//! The few lines that a finished run prints.

use genebag_core::{Measure, of_class};
use genebag_metrics::{Interval, Metric, Unit};
use genebag_pipeline::Rule;
use genebag_study::{Key, ProfileResults, Results, StabilityRow};

/// The metrics that a run's summary has room for, each with its name there.
const SHOWN: [(Metric, &str); 14] = [
    (Metric::SUCCESS, "success"),
    (Metric::BALANCED_ACCURACY, "balanced accuracy"),
    (Metric::SENSITIVITY, "sensitivity"),
    (Metric::SPECIFICITY, "specificity"),
    (Metric::CLASS_SENSITIVITY, "sensitivity"),
    (Metric::MAJORITY_SUCCESS, "always the larger class"),
    (Metric::AUC, "AUC"),
    (Metric::SUCCESS_632_PLUS, "success, .632+"),
    (Metric::PPV, "positive predictive value"),
    (Metric::NPV, "negative predictive value"),
    (Metric::SHARE_CONFIDENT, "confident calls"),
    (Metric::SUCCESS_CONFIDENT, "success among those"),
    (Metric::BATCH_ALONE, "the batch alone"),
    (Metric::AUC_WITHIN_BATCH, "AUC within batches"),
];

pub(crate) fn of(results: &Results) -> String {
    let mut parts: Vec<String> = results
        .profiles
        .iter()
        .map(|own| profile(own, results.permutations, results.profiles.len() == 1))
        .collect();
    if let [first, _, ..] = &results.profiles[..] {
        parts.push(stability(&results.stability, first));
    }
    parts.join("\n")
}

fn percent(rate: Measure) -> String {
    rate.map_or("NA".into(), |rate| format!("{:.1}%", 100.0 * rate))
}

fn decimal(value: Measure) -> String {
    value.map_or("NA".into(), |value| format!("{value:.3}"))
}

pub(crate) fn estimate(metric: &str, value: Measure, interval: Option<Interval>) -> String {
    let is_rate = Metric::named(metric).is_some_and(|metric| metric.unit == Unit::Rate);
    let show = if is_rate { percent } else { decimal };
    show(value)
        + &interval
            .map_or(String::new(), |it| format!(" ({} to {})", show(Ok(it.low)), show(Ok(it.high))))
}

fn significance(p: f64, permutations: usize) -> String {
    let value = if p < 1e-4 { "< 0.0001".into() } else { format!("= {p:.4}") };
    format!("  p {value} ({permutations} permutations)")
}

fn caution(results: &ProfileResults) -> String {
    let inflating = results.audit.iter().filter(|finding| finding.inflates);
    match inflating.map(|finding| finding.kind).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        kinds => format!("This result may be too good ({kinds}); see the warnings.\n"),
    }
}

fn shown_name(name: &str, class_count: usize) -> Option<String> {
    let metric = Metric::named(name)?;
    let (_, shown) = SHOWN.iter().find(|(own, _)| *own == metric)?;
    if class_count > 2 && metric.needs_two_classes() {
        return None;
    }
    Some(metric.class_in(name).map_or(shown.to_string(), |class| format!("{shown}, {class}")))
}

fn profile(results: &ProfileResults, permutations: usize, with_curve: bool) -> String {
    let sizes = results.labels.class_sizes();
    let classes: Vec<String> =
        sizes.iter().zip(&results.class_names).map(|(size, name)| of_class(size, name)).collect();
    let mut text = format!(
        "{}: {} samples ({}), {} genes",
        results.name,
        results.labels.len(),
        classes.join(", "),
        results.gene_count
    );
    if let [_, positive] = &results.class_names[..] {
        text += &format!("; the positive class is {positive}");
    }
    let key = &results.headline.key;
    text += &format!("\nValidation: {}\n\nResult for {key} (95% intervals)\n", results.validation);
    let mut rows = Vec::new();
    for row in results.summary.iter().filter(|row| row.key == *key) {
        let Some(name) = shown_name(&row.metric, sizes.len()) else { continue };
        let p_value = row.p_value.map_or(String::new(), |p| significance(p, permutations));
        rows.push(vec![name, estimate(&row.metric, row.mean, row.interval) + &p_value]);
    }
    text += &aligned(&rows);
    text += &format!("\n{}\n", results.verdict);
    text += &caution(results);
    text += &added_value(results);
    text += &learning_curve(results);
    if with_curve {
        text += &curve(results);
    }
    if results.methods.len() > 1 {
        let row = |key: Key| {
            Some(vec![
                key.to_string(),
                results
                    .row(&key, Metric::SUCCESS.name)
                    .map(|row| estimate(Metric::SUCCESS.name, row.mean, row.interval))?,
            ])
        };
        text += &format!(
            "\nSuccess by method\n{}",
            aligned(&results.methods.iter().map(Key::leading).filter_map(row).collect::<Vec<_>>())
        );
    }
    text
}

fn added_value(results: &ProfileResults) -> String {
    let Some(added) = &results.added_value else { return String::new() };
    let row = |key: &Key| {
        let row = results.row(key, Metric::AUC.name)?;
        Some(vec![key.method.clone(), estimate(&row.metric, row.mean, row.interval)])
    };
    let keys = [&added.clinical, &results.headline.key, &added.combined];
    let rows: Vec<_> = keys.into_iter().filter_map(row).collect();
    format!("\nAUC with and without the covariates\n{}{}\n", aligned(&rows), added.statement())
}

fn learning_curve(results: &ProfileResults) -> String {
    if results.learning_curve.is_empty() {
        return String::new();
    }
    let mut rows = vec![["samples", "balanced accuracy", "AUC"].map(String::from).to_vec()];
    for size in results.learning_curve.chunk_by(|a, b| a.training_samples == b.training_samples) {
        let mut cells = vec![size[0].training_samples.to_string()];
        for metric in [Metric::BALANCED_ACCURACY, Metric::AUC] {
            let row = size.iter().find(|row| row.metric == metric.name);
            cells.extend(row.map(|row| estimate(metric.name, row.mean, None)));
        }
        rows.push(cells);
    }
    format!("\nResult by number of training samples\n{}", aligned(&rows))
}

fn curve(results: &ProfileResults) -> String {
    let method = &results.methods[0];
    let rules: Vec<Rule> = [Rule::Single, Rule::Vote, Rule::Avg]
        .into_iter()
        .filter(|rule| method.rules().contains(rule))
        .collect();
    if method.genes().len() * rules.len() == 1 {
        return String::new();
    }
    let mut rows = vec![
        ["genes"]
            .into_iter()
            .chain(rules.iter().map(|rule| rule.name()))
            .map(String::from)
            .collect(),
    ];
    for &genes in method.genes() {
        let success = |&rule: &Rule| {
            results
                .row(&Key { method: method.name().into(), genes, rule }, Metric::SUCCESS.name)
                .map(|row| percent(row.mean))
        };
        rows.push(
            [genes.to_string()].into_iter().chain(rules.iter().filter_map(success)).collect(),
        );
    }
    let caution =
        if method.genes().len() > 1 { " (its best point is no fair estimate)" } else { "" };
    format!("\nSuccess by number of genes{caution}\n{}", aligned(&rows))
}

fn stability(rows: &[StabilityRow], first: &ProfileResults) -> String {
    let leading: Vec<Key> = first.methods.iter().map(Key::leading).collect();
    let mut table = vec![["", "delta_a", "delta_r", "mean success"].map(String::from).to_vec()];
    for row in rows.iter().filter(|row| leading.contains(&row.key)) {
        table.push(vec![
            row.key.to_string(),
            decimal(row.delta_a),
            decimal(row.delta_r),
            percent(row.mean_success),
        ]);
    }
    let reference = rows
        .first()
        .map_or(String::new(), |row| format!(" (delta_r against {})", row.reference.method));
    format!("Stability across the profiles{reference}\n{}", aligned(&table))
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells: String = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("  {cell:0$}", width(column).min(200)))
            .collect();
        cells.trim_end().to_string() + "\n"
    };
    rows.iter().map(line).collect()
}
