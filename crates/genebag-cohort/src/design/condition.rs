//! One condition of `--where`.

use std::fmt;

use genebag_core::quoted;

use crate::annotations::Annotations;
use crate::column::Column;

const FORMS: &str = "write COLUMN=VALUE, as in split=train, or compare with !=, <, <=, > or >=, \
                     in quotes, as in 'age>=50'";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

/// A column, an operator and a value, such as `age>=50`.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub(super) column: String,
    pub(super) operator: Operator,
    pub(super) value: String,
    /// The text before the first `=`, where that ends in a part of the operator. A column of this
    /// name, such as `CD4>`, makes the condition an equality.
    literal_column: Option<String>,
}

impl Condition {
    /// `COLUMN=VALUE`, whatever the two hold.
    pub fn equality(column: &str, value: &str) -> Self {
        let (column, value) = (column.trim().into(), value.trim().into());
        Self { column, operator: Operator::Equal, value, literal_column: None }
    }

    /// Reads one.
    ///
    /// # Errors
    /// If it has no operator. The text says which forms there are.
    pub fn parse(text: &str) -> Result<Self, String> {
        let compared = |column, operator, value| Self { operator, ..Self::equality(column, value) };
        if let Some((left, value)) = text.split_once('=') {
            let left = left.trim();
            let operator = match left.chars().last() {
                Some('!') => Operator::Unequal,
                Some('<') => Operator::AtMost,
                Some('>') => Operator::AtLeast,
                _ => return Ok(Self::equality(left, value)),
            };
            let literal_column = Some(left.into());
            return Ok(Self {
                literal_column,
                ..compared(&left[..left.len() - 1], operator, value)
            });
        }
        let at = text.rfind(['<', '>']).filter(|_| !text.contains("<>")).ok_or(FORMS)?;
        let operator = if text[at..].starts_with('<') { Operator::Below } else { Operator::Above };
        Ok(compared(&text[..at], operator, &text[at + 1..]))
    }

    /// The column and the value, if the operator is `=`.
    pub fn as_equality(&self) -> Option<(&str, &str)> {
        (self.operator == Operator::Equal).then_some((&self.column, &self.value))
    }

    /// The names that its column may have.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        self.literal_column.iter().chain([&self.column]).map(String::as_str)
    }

    /// The condition as these annotations make it, and its column.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn resolve<'a>(&self, annotations: &'a Annotations) -> Result<(Self, &'a Column), String> {
        if let Some(column) =
            self.literal_column.as_ref().and_then(|it| annotations.require(it).ok())
        {
            return Ok((Self::equality(column.name(), &self.value), column));
        }
        let column = annotations.require(&self.column)?;
        Ok((Self { column: column.name().into(), ..self.clone() }, column))
    }

    pub(super) fn not_a_number(&self) -> String {
        format!(
            "--where {} compares column {} with {}, which is no number; give a plain number, or \
             choose values with = or !=",
            quoted(&self.to_string()),
            quoted(&self.column),
            quoted(&self.value)
        )
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.operator {
            Operator::Equal => "=",
            Operator::Unequal => "!=",
            Operator::Below => "<",
            Operator::AtMost => "<=",
            Operator::Above => ">",
            Operator::AtLeast => ">=",
        };
        write!(f, "{}{sign}{}", self.column, self.value)
    }
}
