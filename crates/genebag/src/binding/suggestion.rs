//! The call of `evaluate` that `inspect` suggests.

use genebag_io::Held;
use genebag_study::ProfileSettings;

use super::language::Language;

/// An object appears under the name of its argument.
pub(super) fn call(profile: &ProfileSettings, language: Language, held: &Held) -> String {
    let mut options: Vec<(&str, Vec<String>)> = Vec::new();
    for (name, value) in profile.options() {
        let value = value.display().to_string();
        match options.iter_mut().find(|(own, _)| *own == name) {
            Some((_, values)) => values.push(value),
            None => options.push((name, vec![value])),
        }
    }
    let mut words = vec!["data".to_owned()];
    for (name, values) in options {
        let is_object = held.has(values[0].as_ref()) || held.has_column(name);
        words.push(match &values[..] {
            _ if is_object => language.assign(name, name),
            [on] if on == "true" => language.switch(name),
            _ => language.argument(name, &values),
        });
    }
    format!("{}({})", language.function("evaluate").unwrap_or_default(), words.join(", "))
}
