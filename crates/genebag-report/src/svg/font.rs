use super::{GREY, INK};

/// How a label is set. At a figure's own size, 10 units are 7.5 points.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub(super) size: f64,
    pub(super) colour: &'static str,
    pub(super) anchor: &'static str,
    pub(super) bold: bool,
    pub(super) upward: bool,
}

impl Font {
    pub(crate) const LABEL: Self =
        Self { size: 11.0, colour: INK, anchor: "start", bold: false, upward: false };
    pub(crate) const SMALL: Self = Self { size: 10.0, ..Self::LABEL };
    pub(crate) const TICK: Self = Self { colour: GREY, ..Self::SMALL };
    pub(crate) const TINY: Self = Self { size: 8.0, ..Self::TICK };

    pub(crate) const fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub(crate) const fn ending(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(crate) const fn upward(self) -> Self {
        Self { upward: true, ..self }
    }

    pub(crate) const fn coloured(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    /// A generous estimate from Helvetica's metrics, since the viewer picks the font.
    pub(crate) fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    /// The width of the longest text, up to a limit.
    pub(crate) fn widest(self, texts: impl IntoIterator<Item: AsRef<str>>, limit: f64) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max).min(limit)
    }

    /// Cuts the middle out of a text that is too wide: ids tend to differ at their ends.
    pub(crate) fn fit(self, text: &str, room: f64) -> String {
        if self.width(text) <= room + 0.01 {
            return text.into();
        }
        let half = (room - self.advance('…')) / 2.0;
        let add = |used: &mut f64, letter: char| {
            *used += self.advance(letter);
            (*used <= half).then_some(letter)
        };
        let end: Vec<char> = text.chars().rev().scan(0.0, add).collect();
        text.chars().scan(0.0, add).chain(['…']).chain(end.into_iter().rev()).collect()
    }

    fn advance(self, letter: char) -> f64 {
        let ems = match letter {
            'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '/' | '\'' => 0.28,
            'r' | '-' | '(' | ')' => 0.34,
            'm' | 'M' | '%' => 0.87,
            'w' | 'A'..='V' | 'X'..='Z' | '&' => 0.73,
            'W' | '@' | '…' => 1.02,
            ' '..='~' | '−' | '±' => 0.57,
            '\u{2e80}'.. => 1.1,
            _ => 0.72,
        };
        ems * self.size * if self.bold { 1.08 } else { 1.0 }
    }
}
