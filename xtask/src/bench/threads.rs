//! The whole process on two threads against one.

use std::fs;

use anyhow::ensure;

use super::programs::Programs;
use super::ratio::Times;
use super::timing::median;
use super::work::Work;

pub(super) fn compare(programs: &Programs, work: &Work) -> anyhow::Result<Times> {
    work.print_command(2);
    // In turns, so that a change in the machine's speed falls on both.
    let turn = |_| anyhow::Ok([work.run(programs, 1)?, work.run(programs, 2)?]);
    let turns = (0..work.repeats).map(turn).collect::<Result<Vec<_>, _>>()?;
    println!("  the last of {} runs: {}", turns.len(), turns[turns.len() - 1][1]);

    for entry in fs::read_dir(Work::results(1))? {
        let name = entry?.file_name();
        let [one, two] = [1, 2].map(|threads| fs::read(Work::results(threads).join(&name)));
        ensure!(one? == two?, "{} differs between 1 and 2 threads", name.display());
    }
    println!("  every file has the same bytes as on 1 thread");
    Ok(Times {
        genebag: median(turns.iter().map(|[_, two]| two.seconds)),
        peer: median(turns.iter().map(|[one, _]| one.seconds)),
        peer_name: "1 thread",
    })
}
