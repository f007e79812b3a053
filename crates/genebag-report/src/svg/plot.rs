use super::{Area, Axis, Canvas, Font, Point, Stroke};

/// Two axes on an area of a canvas.
pub(crate) struct Plot {
    pub(crate) area: Area,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
}

impl Plot {
    /// The room that the ticks and the title of the horizontal axis take below the area.
    pub(crate) const FOOT: f64 = 36.0;

    /// A plot that fills `outer` but for the labels of its vertical axis.
    pub(crate) fn within(outer: Area, x: Axis, y: Axis) -> Self {
        let labels = Font::TICK.widest(y.ticks.iter().map(|tick| &tick.1), 70.0);
        let margin = labels + if y.title.is_empty() { 10.0 } else { 28.0 };
        let area = Area { left: outer.left + margin, width: outer.width - margin - 10.0, ..outer };
        Self { area, x, y }
    }

    /// The square from 0 to 1 of one column's width, with its diagonal.
    pub(crate) fn unit_square(canvas: &mut Canvas, x_title: &str, y_title: &str) -> Self {
        let outer = Area { left: 0.0, top: 8.0, width: canvas.width(), height: 0.0 };
        let mut plot = Self::within(outer, Axis::unit(x_title), Axis::unit(y_title));
        plot.area.height = plot.area.width;
        plot.draw_axes(canvas);
        canvas.line([plot.at((0.0, 0.0)), plot.at((1.0, 1.0))], Stroke::REFERENCE);
        plot
    }

    pub(crate) fn across(&self, x: f64) -> f64 {
        self.area.left + self.x.share(x) * self.area.width
    }

    pub(crate) fn down(&self, y: f64) -> f64 {
        self.area.bottom() - self.y.share(y) * self.area.height
    }

    pub(crate) fn at(&self, (x, y): (f64, f64)) -> Point {
        (self.across(x), self.down(y))
    }

    /// A line across the plot at one value.
    pub(crate) fn level(&self, canvas: &mut Canvas, y: f64, stroke: Stroke) {
        canvas.line([(self.area.left, self.down(y)), (self.area.right(), self.down(y))], stroke);
    }

    pub(crate) fn draw_axes(&self, canvas: &mut Canvas) {
        let area = self.area;
        for (value, label) in &self.y.ticks {
            self.level(canvas, *value, Stroke::GRID);
            canvas.text((area.left - 5.0, self.down(*value)), label, Font::TICK.ending());
        }
        canvas.line([(area.left, area.top), (area.left, area.bottom())], Stroke::AXIS);
        if !self.y.title.is_empty() {
            let labels = Font::TICK.widest(self.y.ticks.iter().map(|tick| &tick.1), 70.0);
            let at = (area.left - labels - 18.0, area.centre().1);
            canvas.text_within(at, area.height, &self.y.title, Font::LABEL.centred().upward());
        }
        self.draw_horizontal_axis(canvas);
    }

    /// From the right, a label that would touch the one before is left out.
    pub(crate) fn draw_horizontal_axis(&self, canvas: &mut Canvas) {
        let (area, bottom) = (self.area, self.area.bottom());
        canvas.line([(area.left, bottom), (area.right(), bottom)], Stroke::AXIS);
        let mut free_until = f64::INFINITY;
        for (value, label) in self.x.ticks.iter().rev() {
            let (x, half) = (self.across(*value), Font::TICK.width(label) / 2.0);
            canvas.line([(x, bottom), (x, bottom + 3.0)], Stroke::AXIS);
            if x + half <= free_until {
                canvas.text((x, bottom + 11.0), label, Font::TICK.centred());
                free_until = x - half - 3.0;
            }
        }
        if !self.x.title.is_empty() {
            let at = (area.centre().0, bottom + 27.0);
            canvas.text_within(at, area.width + 16.0, &self.x.title, Font::LABEL.centred());
        }
    }
}
