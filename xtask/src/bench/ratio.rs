//! A row's result, and the table of all rows.

use std::fmt;

/// The seconds that each side takes for the whole of a row's work.
pub(super) struct Times {
    pub(super) genebag: f64,
    pub(super) peer: f64,
    pub(super) peer_name: &'static str,
}

impl Times {
    pub(super) fn print_per_fit(&self, fits: usize) {
        let [genebag, peer] = [self.genebag, self.peer].map(|seconds| 1e6 * seconds / fits as f64);
        println!("  {fits} SVMs, each in {genebag:.2} µs against {peer:.1} µs");
    }
}

pub(super) struct Ratio {
    pub(super) times: Times,
    pub(super) target: f64,
}

impl Ratio {
    fn value(&self) -> f64 {
        self.times.peer / self.times.genebag
    }

    fn verdict(&self) -> &'static str {
        if self.value() >= self.target { "reached" } else { "missed" }
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Times { genebag, peer, peer_name } = self.times;
        write!(f, "{genebag:.3} s against {peer:.3} s for {peer_name}: {:.2} times", self.value())
    }
}

pub(super) fn print_table(rows: &[(String, Ratio)]) {
    println!(
        "\n{:<14} {:<18} {:>10} {:>10} {:>8} {:>7}",
        "row", "peer", "peer, s", "genebag, s", "ratio", "target"
    );
    for (name, ratio) in rows {
        let Times { genebag, peer, peer_name } = ratio.times;
        println!(
            "{name:<14} {peer_name:<18} {peer:>10.3} {genebag:>10.3} {:>8.2} {:>7}  {}",
            ratio.value(),
            ratio.target,
            ratio.verdict()
        );
    }
}
