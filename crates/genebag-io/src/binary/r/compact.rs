//! The vectors that R 3.5 and later store by a rule in place of their elements (ALTREP).

use super::builder::Builder;
use super::tree::{Id, NULL, Value};

/// `class` starts with the rule's name, and `state` is what the rule needs.
pub(super) fn value(class: Id, state: Id, builder: &mut Builder) -> Value {
    let name = first_of(class, builder);
    let rule = match &builder.nodes[name].value {
        Value::Symbol(rule) => rule.clone(),
        _ => String::new(),
    };
    let inner = first_of(state, builder);
    match (rule.as_str(), &builder.nodes[state].value) {
        ("compact_intseq" | "compact_realseq", Value::Doubles(numbers)) => {
            match numbers.borrow()[..] {
                [length, first, step] => Value::Sequence { length: length as usize, first, step },
                _ => Value::Other("ALTREP"),
            }
        }
        ("deferred_string", _) => Value::AsText(inner),
        // These only remember that a vector is sorted.
        _ if rule.starts_with("wrap_") => builder.take_value(inner),
        _ => Value::Other("ALTREP"),
    }
}

fn first_of(id: Id, builder: &Builder) -> Id {
    let first = match &builder.nodes[id].value {
        Value::Fields(fields) => fields.first().map(|&(_, first)| first),
        Value::List(items) => items.first().copied(),
        _ => None,
    };
    first.unwrap_or(NULL)
}
