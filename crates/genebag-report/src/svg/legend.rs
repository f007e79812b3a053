use super::{Canvas, Font, Stroke, Style};

const LINE_HEIGHT: f64 = 15.0;
const MARGIN: f64 = 10.0;

/// Names the series below a plot, in as many lines as it takes.
#[derive(Default)]
pub(crate) struct Legend {
    entries: Vec<(String, Option<Stroke>, Option<Style>)>,
}

impl Legend {
    pub(crate) fn mark(&mut self, name: impl Into<String>, style: Style) {
        self.entries.push((name.into(), None, Some(style)));
    }

    pub(crate) fn line(&mut self, name: impl Into<String>, stroke: Stroke) {
        self.entries.push((name.into(), Some(stroke), None));
    }

    pub(crate) fn marked_line(&mut self, name: impl Into<String>, style: Style) {
        self.entries.push((name.into(), Some(style.stroke()), Some(style)));
    }

    pub(crate) fn remark(&mut self, text: impl Into<String>) {
        self.entries.push((text.into(), None, None));
    }

    /// Returns where the legend ends.
    pub(crate) fn draw(&self, canvas: &mut Canvas, top: f64) -> f64 {
        if self.entries.is_empty() {
            return top;
        }
        let (mut x, mut y) = (MARGIN, top + LINE_HEIGHT / 2.0 + 2.0);
        for (name, stroke, mark) in &self.entries {
            let (key_width, font) = match (stroke, mark) {
                (Some(_), _) => (30.0, Font::SMALL),
                (None, Some(_)) => (13.0, Font::SMALL),
                (None, None) => (0.0, Font::TICK),
            };
            let name = font.fit(name, canvas.width() - 2.0 * MARGIN - key_width);
            let width = key_width + font.width(&name);
            if x > MARGIN && x + width > canvas.width() - MARGIN {
                (x, y) = (MARGIN, y + LINE_HEIGHT);
            }
            if let Some(stroke) = stroke {
                canvas.line([(x, y), (x + key_width - 4.0, y)], *stroke);
            }
            if let Some(style) = mark {
                canvas.mark((x + key_width / 2.0 - 2.0, y), 3.2, *style);
            }
            canvas.text((x + key_width, y), &name, font);
            x += width + 14.0;
        }
        y + LINE_HEIGHT / 2.0 + 2.0
    }
}
