//! Messages name options as the command does. Here they get a language's own spelling.

use clap::{Arg, Command};

use super::arguments::{self, is_switch, name_of};
use super::language::Language;

/// Between them, these have every flag that a message may name.
const COMMANDS: [&str; 3] = ["evaluate", "fit", "predict"];

/// Each argument of a command, with its `name`, the `group` that it belongs to, and its `help`.
pub fn describe(command: &str, language: Language) -> serde_json::Value {
    let speller = Speller::new(language);
    arguments::describe(command, |help| speller.message(help))
}

pub(super) struct Speller {
    pub(super) language: Language,
    flags: Vec<Arg>,
}

/// One option as a message gives it, with all its values if it is repeated.
struct Mention<'a> {
    flag: &'a Arg,
    values: Vec<String>,
}

impl Speller {
    pub(super) fn new(language: Language) -> Self {
        let (all, mut flags) = (arguments::commands(), Vec::new());
        for command in COMMANDS.iter().filter_map(|name| all.find_subcommand(name)) {
            flags.extend(arguments::flags(command).cloned());
        }
        Self { language, flags }
    }

    /// Text in backticks is a user's own and stays, unless it is a command or an option to type.
    pub(super) fn message(&self, message: &str) -> String {
        let (mut respelt, mut rest) = (String::new(), message);
        while let Some(next) = rest.chars().next() {
            let starts_word = respelt.is_empty() || respelt.ends_with([' ', '(', '\n']);
            if let Some((quoted, after)) = rest.strip_prefix('`').and_then(|it| it.split_once('`'))
            {
                respelt += &format!("`{}`", self.code(quoted).as_deref().unwrap_or(quoted));
                rest = after;
            } else if let Some((mention, after)) = self.mention(rest).filter(|_| starts_word) {
                respelt += &format!("`{}`", self.spell(&mention));
                rest = after;
            } else {
                respelt.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        respelt
    }

    /// Options alone, as the arguments of a call.
    pub(super) fn options(&self, mut text: &str) -> Option<String> {
        let mut spelt = Vec::new();
        while !text.is_empty() {
            let (mention, rest) = self.mention(text)?;
            spelt.push(self.spell(&mention));
            text = rest.trim_start();
        }
        Some(spelt.join(", "))
    }

    fn code(&self, quoted: &str) -> Option<String> {
        match quoted.strip_prefix("genebag ") {
            Some(line) => Some(self.language.function(line.split(' ').next()?)? + "()"),
            None => self.options(quoted),
        }
    }

    fn spell(&self, Mention { flag, values }: &Mention<'_>) -> String {
        match is_switch(flag) {
            true => self.language.switch(&name_of(flag)),
            false => self.language.argument(&name_of(flag), values),
        }
    }

    /// The option at the start of `text`, and what follows it.
    fn mention<'a, 't>(&'a self, text: &'t str) -> Option<(Mention<'a>, &'t str)> {
        let named = text.strip_prefix("--")?;
        let is_part = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
        let long = named.split(|c| !is_part(c)).next()?;
        let flag = self.flags.iter().find(|flag| flag.get_long() == Some(long))?;
        let rest = &named[long.len()..];
        let Some((value, rest)) = value_at_start(flag, rest) else {
            return Some((Mention { flag, values: Vec::new() }, rest));
        };
        let again = rest.strip_prefix(' ').and_then(|rest| self.mention(rest));
        match again.filter(|(other, _)| other.flag == flag && !other.values.is_empty()) {
            Some((other, rest)) => {
                Some((Mention { flag, values: [vec![value], other.values].concat() }, rest))
            }
            None => Some((Mention { flag, values: vec![value] }, rest)),
        }
    }
}

/// The word after a flag is its value if a shell's quotes say so, or else if the flag takes it and
/// does not take just any word.
fn value_at_start<'t>(flag: &Arg, text: &'t str) -> Option<(String, &'t str)> {
    let text = text.strip_prefix([' ', '=']).filter(|_| !is_switch(flag))?;
    if text.starts_with('\'') {
        return in_shell_quotes(text);
    }
    let word = text.split([' ', '\n']).next()?.trim_end_matches(['.', ',', ';', ':', ')']);
    let (rest, is_bare) = (&text[word.len()..], !word.contains('`'));
    (is_bare && takes(flag, word) && !takes(flag, "~")).then(|| (word.into(), rest))
}

fn in_shell_quotes(text: &str) -> Option<(String, &str)> {
    const INNER_QUOTE: &str = r"\''";
    let (mut value, mut rest) = (String::new(), text.strip_prefix('\'')?);
    loop {
        let (part, after) = rest.split_once('\'')?;
        value += part;
        let Some(more) = after.strip_prefix(INNER_QUOTE) else { return Some((value, after)) };
        value.push('\'');
        rest = more;
    }
}

fn takes(flag: &Arg, value: &str) -> bool {
    let alone = Arg::new("value").value_parser(flag.get_value_parser().clone());
    Command::new("genebag").arg(alone).try_get_matches_from(["genebag", "--", value]).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_python(message: &str) -> String {
        Speller::new(Language::Python).message(message)
    }

    #[test]
    fn a_value_joins_its_argument_and_prose_does_not() {
        for (message, respelt) in [
            ("use --cv kfold:5x10, which keeps", r#"use `cv="kfold:5x10"`, which keeps"#),
            ("give --genes a smaller count", "give `genes=` a smaller count"),
            ("as with --genes 30.", "as with `genes=30`."),
            ("--label names the one", "`label=` names the one"),
            ("pass --fill-missing to", "pass `fill_missing=True` to"),
            ("(--coef0), x--y or -- é", "(`coef0=`), x--y or -- é"),
            ("as `genebag adapt MODEL.ron --out NEW` does", "as `genebag.adapt()` does"),
            ("`--genes blend` on `--x` and `a --cv`", r#"`genes="blend"` on `--x` and `a --cv`"#),
        ] {
            assert_eq!(in_python(message), respelt);
        }
    }

    #[test]
    fn a_cure_can_be_pasted_into_a_call() {
        let cure = r#"--exclude 'A*' --exclude 'it'\''s "x"' --paired --group-pattern '^(\d)_'"#;
        let spelt = |language| Speller::new(language).options(cure).unwrap();
        assert_eq!(
            spelt(Language::Python),
            r#"exclude=["A*", "it's \"x\""], paired=True, group_pattern="^(\\d)_""#
        );
        assert_eq!(
            spelt(Language::R),
            r#"exclude = c("A*", "it's \"x\""), paired = TRUE, group_pattern = "^(\\d)_""#
        );
    }
}
