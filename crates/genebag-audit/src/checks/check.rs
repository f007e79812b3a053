use crate::data::Data;
use crate::finding::Finding;

/// One thing to look for.
pub(crate) struct Check {
    pub(crate) kind: &'static str,
    /// It is skipped after a finding of one of these kinds, of which it would only be an echo.
    pub(crate) explained_by: &'static [&'static str],
    pub(super) look: fn(&Data<'_>) -> Option<Finding>,
}

impl Check {
    pub(super) const fn new(kind: &'static str, look: fn(&Data<'_>) -> Option<Finding>) -> Self {
        Self { kind, explained_by: &[], look }
    }

    pub(super) const fn unless(self, explained_by: &'static [&'static str]) -> Self {
        Self { explained_by, ..self }
    }

    pub(crate) fn run(&self, data: &Data<'_>) -> Option<Finding> {
        let mut finding = (self.look)(data)?;
        finding.kind = self.kind;
        Some(finding)
    }
}
