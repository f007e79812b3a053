//! A table of the command as typed columns, so that a data frame has the file's exact numbers.

use std::collections::HashMap;

use genebag_io::Table;

/// These stay text also where they look like numbers, as the sample `007` and the class `1` do.
const TEXTS: &str = "batch call category class column covariate gene genes method metric note \
                     other_gene other_genes other_method other_rule other_symbol profile role rule \
                     sample symbol test truth value";
const INTEGERS: &str = "count n occurrence other_occurrence repeat split training_samples";

/// One column's values.
#[derive(Debug, PartialEq)]
pub enum Cells {
    /// NaN is missing.
    Numbers(Vec<f64>),
    /// None is missing.
    Integers(Vec<i32>),
    /// `true`, `false` or missing.
    Flags(Vec<Option<bool>>),
    /// Each cell is a place among the `levels`, or -1 if it is missing.
    Texts {
        /// One for each row.
        codes: Vec<i32>,
        /// The distinct texts.
        levels: Vec<String>,
    },
}

/// Each column's name and values.
///
/// # Errors
/// If the text is no table.
pub fn columns(text: &[u8]) -> Result<Vec<(String, Cells)>, csv::Error> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(text);
    let names: Vec<String> = reader.headers()?.iter().map(String::from).collect();
    let has_covariates = names.iter().any(|name| name == "covariate");
    let mut columns = Vec::from_iter(names.iter().map(|name| Column::new(name, has_covariates)));
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row)? {
        columns.iter_mut().zip(&row).for_each(|(column, cell)| column.push(cell));
    }
    let cells = names.iter().zip(columns).map(|(name, column)| column.finish(name));
    Ok(names.iter().cloned().zip(cells).collect())
}

enum Column {
    Numbers(Vec<f64>),
    Texts { codes: Vec<i32>, levels: Vec<String>, places: HashMap<String, i32>, may_lack: bool },
}

impl Column {
    /// A sample or a gene may be named `NA`. Only a covariate's row has no gene.
    fn new(name: &str, has_covariates: bool) -> Self {
        if !is_among(name, TEXTS) && name != "confident" {
            return Self::Numbers(Vec::new());
        }
        let may_lack = name != "sample" && (name != "gene" || has_covariates);
        Self::Texts { codes: Vec::new(), levels: Vec::new(), places: HashMap::new(), may_lack }
    }

    fn push(&mut self, cell: &str) {
        match self {
            Self::Numbers(numbers) => {
                debug_assert!(cell == "NA" || cell.parse::<f64>().is_ok(), "list {cell}'s column");
                numbers.push(cell.parse().unwrap_or(f64::NAN));
            }
            Self::Texts { codes, may_lack: true, .. } if cell == "NA" => codes.push(-1),
            Self::Texts { codes, levels, places, .. } => {
                // Most cells repeat the one above.
                let above =
                    codes.last().filter(|&&code| code >= 0 && levels[code as usize] == cell);
                let code = above.or_else(|| places.get(cell)).copied().unwrap_or_else(|| {
                    places.insert(cell.into(), levels.len() as i32);
                    levels.push(cell.into());
                    levels.len() as i32 - 1
                });
                codes.push(code);
            }
        }
    }

    fn finish(self, name: &str) -> Cells {
        match self {
            Self::Numbers(all) if is_among(name, INTEGERS) && !all.iter().any(|it| it.is_nan()) => {
                Cells::Integers(all.into_iter().map(|number| number as i32).collect())
            }
            Self::Numbers(all) => Cells::Numbers(all),
            Self::Texts { codes, levels, .. } if name == "confident" => {
                let flag = |code: i32| levels.get(usize::try_from(code).ok()?)?.parse().ok();
                Cells::Flags(codes.into_iter().map(flag).collect())
            }
            Self::Texts { codes, levels, .. } => {
                let levels = levels.iter().map(|level| Table::unguarded(level).into()).collect();
                Cells::Texts { codes, levels }
            }
        }
    }
}

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_comes_back_as_it_was_written_and_numbers_to_the_bit() {
        let ids = ["007", "=1+1", "NA", "a\t\"b\""];
        let mut table = Table::with_header(&["sample", "truth", "n", "score", "confident"]);
        for (id, flag) in ids.iter().zip(["true", "false", "NA", "true"]) {
            table.text(id).text("NA").integer(3).number(0.1 + 0.2).text(flag).end_row();
        }
        let cells = Vec::from_iter(columns(table.as_bytes()).unwrap().into_iter().map(|it| it.1));
        let expected = [
            Cells::Texts { codes: vec![0, 1, 2, 3], levels: ids.map(String::from).into() },
            Cells::Texts { codes: vec![-1; 4], levels: Vec::new() },
            Cells::Integers(vec![3; 4]),
            Cells::Numbers(vec![0.1 + 0.2; 4]),
            Cells::Flags(vec![Some(true), Some(false), None, Some(true)]),
        ];
        assert_eq!(cells, expected);
    }
}
