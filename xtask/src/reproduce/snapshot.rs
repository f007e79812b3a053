//! Compares tables with their insta snapshots in xtask/snapshots.

use std::panic;

use insta::{Comparator, Settings, Snapshot};

use crate::root;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Review {
    Check,
    Accept,
}

/// Tells insta what to do with a table that differs, whatever the environment says.
///
/// # Safety
/// No other thread may be running.
pub(super) unsafe fn configure(review: Review) {
    let update = match review {
        Review::Check => "new",
        Review::Accept => "always",
    };
    // SAFETY: the caller has no other thread that could read the environment.
    unsafe { std::env::set_var("INSTA_UPDATE", update) };
}

/// Whether the snapshot now matches. If not, insta has printed the diff and left a `.snap.new` file.
pub(super) fn review(name: &str, description: &str, text: &str, review: Review) -> bool {
    let mut settings = Settings::new();
    settings.set_snapshot_path(root().join("xtask/snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.set_description(description);
    if review == Review::Check {
        settings.set_comparator(Box::new(LastDigit));
    }
    // insta fails by a panic, whose message would only repeat the diff.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let assert = || settings.bind(|| insta::assert_snapshot!(name, text));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(assert));
    panic::set_hook(hook);
    outcome.is_ok()
}

/// Whether two texts are the same but for spacing, and for 1 in the last digit of rounded numbers.
///
/// However coarse the rounding, a value on its edge can fall to the other side on another CPU.
pub(super) fn agree(old: &str, new: &str) -> bool {
    let (old, new): (Vec<_>, Vec<_>) =
        (old.split_whitespace().collect(), new.split_whitespace().collect());
    let word_agrees = |(old, new): (&&str, &&str)| match (rounded(old), rounded(new)) {
        (Some(old), Some(new)) => {
            old.decimals == new.decimals && (old.units - new.units).abs() <= 1
        }
        _ => old == new,
    };
    old.len() == new.len() && old.iter().zip(&new).all(word_agrees)
}

struct Rounded {
    /// The number in units of its last digit.
    units: i64,
    decimals: usize,
}

/// A number with decimals, or a whole percentage. Other whole numbers are counts, and exact.
fn rounded(word: &str) -> Option<Rounded> {
    let (whole, decimals) = word.split_once('.').or_else(|| Some((word.strip_suffix('%')?, "")))?;
    Some(Rounded { units: format!("{whole}{decimals}").parse().ok()?, decimals: decimals.len() })
}

#[derive(Clone)]
struct LastDigit;

impl Comparator for LastDigit {
    fn matches(&self, old: &Snapshot, new: &Snapshot) -> bool {
        let texts = old.as_text().zip(new.as_text());
        texts.is_some_and(|(old, new)| agree(&old.to_string(), &new.to_string()))
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::agree;

    const ROW: &str = "16 genes  79.9  0.000  -0.021  55%  holds";

    #[test]
    fn a_value_on_a_rounding_edge_is_no_drift() {
        assert!(agree(ROW, "16 genes  80.0  -0.001  -0.020  56%  holds"));
        assert!(agree(ROW, "16 genes  79.8  +0.001  -0.022  54%  holds"));
    }

    #[test]
    fn any_other_change_is_drift() {
        for (old, new) in [
            ("16", "17"),
            ("79.9", "80.1"),
            ("79.9", "7.99"),
            ("79.9", "NA"),
            ("-0.021", "0.021"),
            ("55%", "57%"),
            ("holds", "does not hold"),
            ("  holds", ""),
        ] {
            assert!(!agree(ROW, &ROW.replace(old, new)), "{old} to {new}");
        }
    }
}
