//! How Python and R write an argument and a call.

/// Whose arguments the messages name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Python.
    Python,
    /// R.
    R,
}

impl Language {
    /// As in `cv="loo"`. Without values it only names the argument.
    pub(super) fn argument(self, name: &str, values: &[String]) -> String {
        let literals = Vec::from_iter(values.iter().map(|value| literal(value))).join(", ");
        match (self, values.len()) {
            (_, 0 | 1) => self.assign(name, &literals),
            (Self::Python, _) => self.assign(name, &format!("[{literals}]")),
            (Self::R, _) => self.assign(name, &format!("c({literals})")),
        }
    }

    pub(super) fn switch(self, name: &str) -> String {
        self.assign(name, if self == Self::Python { "True" } else { "TRUE" })
    }

    pub(super) fn assign(self, name: &str, code: &str) -> String {
        match self {
            Self::Python => format!("{name}={code}"),
            Self::R => format!("{name} = {code}").trim_end().into(),
        }
    }

    /// The function that does a command's work, if there is one.
    pub(super) fn function(self, command: &str) -> Option<String> {
        let is_offered =
            ["evaluate", "fit", "predict", "adapt", "inspect", "show"].contains(&command);
        is_offered.then(|| match (self, command) {
            (Self::Python, _) => format!("genebag.{command}"),
            (Self::R, "predict") => "predict".into(),
            (Self::R, "show") => "coef".into(),
            (Self::R, _) => format!("genebag::{command}"),
        })
    }
}

/// Both languages read JSON's strings, and a number that prints as it was given.
fn literal(value: &str) -> String {
    match value.parse::<f64>() {
        Ok(number) if number.is_finite() && number.to_string() == value => value.into(),
        _ => serde_json::Value::from(value).to_string(),
    }
}
