//! The samples that meet the conditions of `--where`, and why the others do not.

use genebag_core::{Note, counted, quoted, some_quoted};

use super::condition::{Condition, Operator};
use super::numbers::{number, numbers_in};
use crate::annotations::Annotations;
use crate::column::Column;
use crate::spelling::is_unknown;

/// Samples that were read and take no part, for one reason.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Follows "Left out:".
    pub reason: String,
    /// How many.
    pub samples: usize,
}

impl LeftOut {
    /// Nothing, if there are no such samples.
    pub fn some(samples: usize, reason: String) -> Option<Self> {
        (samples > 0).then_some(Self { reason, samples })
    }
}

/// What some conditions make of a cohort.
#[doc(hidden)]
#[derive(Debug)]
pub struct Selection {
    /// For each sample, whether it meets them all.
    pub keep: Vec<bool>,
    /// A sample counts for the first condition that it fails.
    pub left_out: Vec<LeftOut>,
    /// What there is to say.
    pub notes: Vec<Note>,
}

/// A condition, or all those with `=` on one column, of which a sample needs to meet one.
struct Requirement<'a> {
    column: &'a Column,
    alternatives: Vec<String>,
    is_equality: bool,
    met: Vec<bool>,
}

impl Selection {
    /// There is at least one condition.
    ///
    /// # Errors
    /// If one cannot be judged, or no sample is left. The text names the column.
    pub fn new(annotations: &Annotations, conditions: &[Condition]) -> Result<Self, String> {
        let mut notes = Vec::new();
        let requirements = requirements(annotations, conditions, &mut notes)?;
        let samples = requirements.first().map_or(0, |first| first.met.len());
        let (mut keep, mut left_out) = (vec![true; samples], Vec::new());
        for Requirement { column, alternatives, met, .. } in &requirements {
            let (mut failing, mut lacking) = (0, 0);
            for sample in 0..samples {
                if keep[sample] && !met[sample] {
                    keep[sample] = false;
                    match column.values()[sample] {
                        Some(_) => failing += 1,
                        None => lacking += 1,
                    }
                }
            }
            left_out.extend(LeftOut::some(failing, format!("not {}", alternatives.join(" or "))));
            left_out.extend(LeftOut::some(lacking, format!("no value for {}", column.name())));
        }
        let kept = keep.iter().filter(|&&passes| passes).count();
        if kept == 0 {
            return Err(format!(
                "no sample meets all the --where conditions at once: {}; leave one out",
                some_quoted(requirements.iter().flat_map(|it| &it.alternatives))
            ));
        }
        let text = format!("--where keeps {kept} of {}", counted(samples, "sample"));
        notes.push(Note::info(text).with_kind("filtered-samples"));
        Ok(Self { keep, left_out, notes })
    }
}

fn requirements<'a>(
    annotations: &'a Annotations,
    conditions: &[Condition],
    notes: &mut Vec<Note>,
) -> Result<Vec<Requirement<'a>>, String> {
    let mut requirements: Vec<Requirement<'a>> = Vec::new();
    for condition in conditions {
        let (condition, column) = condition.resolve(annotations)?;
        let met = meets(&condition, column, notes)?;
        if !met.contains(&true) {
            return Err(none_meets(&condition, column));
        }
        let is_equality = condition.operator == Operator::Equal;
        let adds_to = |earlier: &&mut Requirement<'a>| {
            is_equality && earlier.is_equality && earlier.column.name() == column.name()
        };
        if let Some(earlier) = requirements.iter_mut().find(adds_to) {
            earlier.alternatives.push(condition.to_string());
            earlier.met.iter_mut().zip(met).for_each(|(earlier, own)| *earlier |= own);
        } else {
            let alternatives = vec![condition.to_string()];
            requirements.push(Requirement { column, alternatives, is_equality, met });
        }
    }
    Ok(requirements)
}

/// A missing value meets no condition.
fn meets(
    condition: &Condition,
    column: &Column,
    notes: &mut Vec<Note>,
) -> Result<Vec<bool>, String> {
    let cells = column.values().iter().map(Option::as_deref);
    let compare: fn(&f64, &f64) -> bool = match condition.operator {
        Operator::Equal => {
            let level = column.level(&condition.value)?;
            return Ok(cells.map(|cell| cell == Some(level)).collect());
        }
        Operator::Unequal => {
            let level = column.level(&condition.value);
            if let Some(problem) = level.as_ref().err().filter(|_| !is_unknown(&condition.value)) {
                let text = format!("--where {}: {problem}", quoted(&condition.to_string()));
                notes.push(Note::warning(text).with_kind("where-excludes-nothing"));
            }
            let level = level.ok();
            return Ok(cells.map(|cell| cell.is_some() && cell != level).collect());
        }
        Operator::Below => f64::lt,
        Operator::AtMost => f64::le,
        Operator::Above => f64::gt,
        Operator::AtLeast => f64::ge,
    };
    let limit = number(&condition.value).ok_or_else(|| condition.not_a_number())?;
    let numbers = numbers_in(column).map_err(|problem| {
        format!("--where {} compares numbers, and {problem}", quoted(&condition.to_string()))
    })?;
    Ok(numbers.iter().map(|own| own.is_some_and(|own| compare(&own, &limit))).collect())
}

fn none_meets(condition: &Condition, column: &Column) -> String {
    let numbers: Vec<f64> = numbers_in(column).unwrap_or_default().into_iter().flatten().collect();
    let extreme = |pick: fn(f64, f64) -> f64| numbers.iter().copied().reduce(pick);
    let holds = match (extreme(f64::min).zip(extreme(f64::max)), &column.levels()[..]) {
        (_, []) => "is empty".into(),
        (Some((low, high)), _) if low < high => format!("runs from {low} to {high}"),
        (_, [(only, _), ..]) => format!("holds only {}", quoted(only)),
    };
    format!(
        "no sample meets --where {}: column {} {holds}",
        quoted(&condition.to_string()),
        quoted(column.name())
    )
}
