//! The filters. Each is one file here and one entry of [`Filter::ALL`].

mod between_within;
mod checked;
mod definition;
mod golub;
mod welch;

pub use definition::Filter;

impl Filter {
    /// Every filter.
    pub const ALL: &[Self] = &[Self::GOLUB, Self::WELCH, Self::BETWEEN_WITHIN];

    pub(crate) fn names() -> String {
        Self::ALL.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}
