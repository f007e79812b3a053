/// Whether all of `text` fits `pattern`, in which `*` is any run of characters and `?` any one.
/// The case of ASCII letters is ignored.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    // Only the latest star ever needs to take more, so the time is at most quadratic.
    let mut star = None;
    loop {
        let wanted = pattern.next();
        if wanted == Some('*') {
            star = Some((pattern.clone(), text.clone()));
            continue;
        }
        match (wanted, text.next()) {
            (None, None) => return true,
            (Some(wanted), Some(found)) if wanted == '?' || wanted.eq_ignore_ascii_case(&found) => {
            }
            _ => {
                let Some((after_star, untaken)) = &mut star else { return false };
                if untaken.next().is_none() {
                    return false;
                }
                (pattern, text) = (after_star.clone(), untaken.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn wildcards_cover_the_whole_id() {
        for (pattern, text) in
            [("AFFX-*", "affx-BioB"), ("*_at", "1_at_at"), ("?é*", "éé"), ("*", "")]
        {
            assert!(matches(pattern, text), "{pattern} {text}");
        }
        for (pattern, text) in [("AFFX", "AFFX-1"), ("*_at", "1_at2"), ("a?", "a"), ("", "a")] {
            assert!(!matches(pattern, text), "{pattern} {text}");
        }
    }
}
