//! Which of an object's several matrices is meant.

use genebag_core::{Note, quoted, some_quoted};

/// The place of the assay that is `asked` for, or else of the counts, or else 0. The note says
/// which was taken where there was a choice.
///
/// # Errors
/// If there is none of that name, or none at all.
#[doc(hidden)]
pub fn choose_assay(
    names: &[String],
    asked: Option<&str>,
) -> Result<(usize, Option<Note>), String> {
    if names.is_empty() {
        return Err("the object holds no matrix of values".into());
    }
    let find = |wanted: &str| {
        let exact = names.iter().position(|name| name == wanted);
        exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
    };
    if let Some(asked) = asked {
        let absent = || {
            format!("there is no assay {}; the assays are {}", quoted(asked), some_quoted(names))
        };
        return Ok((find(asked).ok_or_else(absent)?, None));
    }
    let place = find("counts").or_else(|| find("unstranded")).unwrap_or(0);
    let (own, all) = (quoted(&names[place]), some_quoted(names));
    let text = format!("took the assay {own} out of {all}; --assay picks another");
    Ok((place, (names.len() > 1).then(|| Note::info(text).with_kind("chosen-assay"))))
}
