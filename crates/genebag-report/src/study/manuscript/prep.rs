use crate::words::list;

/// The sentence for a list of prep steps such as `log2,gene-z`.
pub(super) fn in_words(steps: &str) -> String {
    if steps == "none" {
        return "The values were not preprocessed.".into();
    }
    format!("The values were {} ({steps}).", list(steps.split(',').map(step)))
}

fn step(text: &str) -> String {
    let (name, numbers) = text.split_once('=').unwrap_or((text, ""));
    let (first, second) = numbers.split_once(':').unwrap_or_default();
    match name {
        "clip" => format!("clipped to the range from {first} to {second}"),
        "vary" => format!("kept for genes with max/min > {first} and max − min > {second}"),
        "floor" => "raised to a positive floor".into(),
        "log2" | "log10" => format!("{name}-transformed"),
        "log-cpm" => "converted to log2(counts per million + 1)".into(),
        "quantile" => "quantile-normalised".into(),
        "rank" => "replaced by their ranks within each sample".into(),
        "sample-z" => "standardised per sample".into(),
        "gene-z" => "standardised per gene".into(),
        _ => format!("transformed by {text}"),
    }
}
