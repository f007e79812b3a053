use genebag_core::Note;

/// Something about a cohort that can mislead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Names the check, such as `replicates`. A program can rely on this where the text may change.
    pub kind: &'static str,
    /// Whether it can make a result better than the truth.
    pub inflates: bool,
    /// The ids of the samples in which it was seen; empty if it is not about some of them.
    pub samples: Vec<String>,
    /// Likewise, the ids of the genes.
    pub genes: Vec<String>,
    pub(crate) is_warning: bool,
    seen: String,
    advice: String,
    /// Each option's flag without its hyphens, and its value if it takes one.
    cure: Vec<(&'static str, Option<String>)>,
}

impl Finding {
    /// What was seen, whether it can inflate the result, and what to do.
    pub fn text(&self) -> String {
        let effect = if self.inflates { ". This can inflate the result" } else { "" };
        let advice = match self.option() {
            Some(option) => format!("{} {option}", self.advice),
            None => self.advice.clone(),
        };
        format!("{}{effect}; {advice}", self.seen)
    }

    /// The command's options that cure it, quoted for a shell. `None` if no option can.
    pub fn option(&self) -> Option<String> {
        let words: Vec<String> =
            self.cure.iter().map(|(flag, value)| spelled(flag, value.as_deref())).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    /// The finding as a message.
    pub fn note(&self) -> Note {
        let note = if self.is_warning { Note::warning } else { Note::info };
        note(self.text()).with_kind(self.kind)
    }

    /// A warning. Where there is a cure, `advice` leads up to it. The check fills in the kind.
    pub(crate) fn new(seen: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            kind: "",
            inflates: false,
            samples: Vec::new(),
            genes: Vec::new(),
            is_warning: true,
            seen: seen.into(),
            advice: advice.into(),
            cure: Vec::new(),
        }
    }

    pub(crate) fn inflating(self) -> Self {
        Self { inflates: true, ..self }
    }

    pub(crate) fn in_samples(self, samples: Vec<String>) -> Self {
        Self { samples, ..self }
    }

    pub(crate) fn in_genes(self, genes: Vec<String>) -> Self {
        Self { genes, ..self }
    }

    /// Adds the option once for each value.
    pub(crate) fn cured_by(
        mut self,
        flag: &'static str,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.cure.extend(values.into_iter().map(|value| (flag, Some(value.into()))));
        self
    }

    pub(crate) fn cured_by_switch(mut self, flag: &'static str) -> Self {
        self.cure.push((flag, None));
        self
    }
}

fn spelled(flag: &str, value: Option<&str>) -> String {
    let Some(value) = value else { return format!("--{flag}") };
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    // Prep steps are ours and need no quotes, unless they name genes, which are the user's text.
    let is_ours = flag == "prep" && !value.contains("reference=");
    let word = if is_ours { value.into() } else { format!("'{}'", value.replace('\'', r"'\''")) };
    format!("--{flag}{separator}{word}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_each_value_back_as_it_was() {
        for value in ["a,b=1", "PSA [ng/mL]", "it's $(rm x) `y`", r"^(.+?)(?:\.\d+)?$", "α;β"] {
            assert_eq!(
                shlex::split(&spelled("exclude", Some(value))).unwrap(),
                ["--exclude", value]
            );
        }
        assert_eq!(spelled("positive", Some("-1")), "--positive='-1'");
    }
}
