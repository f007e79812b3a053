//! Compares two methods by how steady their success is, and by how alike their gene lists are.
//! The numbers are made up.

use std::error::Error;

use genebag_stability::{GeneTally, Success, delta_a, delta_r};

const GENES: usize = 1000;

/// Nogueira's index of the genes that a method selected in each split.
fn list_stability(lists: &[[usize; 4]]) -> Result<f64, Box<dyn Error>> {
    let mut tally = GeneTally::new(GENES);
    for list in lists {
        tally.add(list)?;
    }
    Ok(tally.nogueira()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    // The success rate (accuracy) over repeated splits, on each of two data sets.
    let single = [Success { mean: 0.82, sd: 0.09 }, Success { mean: 0.91, sd: 0.06 }];
    let bagged = [Success { mean: 0.85, sd: 0.05 }, Success { mean: 0.93, sd: 0.03 }];
    println!("δa, where 1 is a success rate that never varies:");
    println!("  single {:.3}, bagged {:.3}", delta_a(&single)?, delta_a(&bagged)?);
    println!("δr, which is below 0 for a method that beats its reference:");
    println!("  bagged against single {:.3}", delta_r(&bagged, &single)?);

    let steady = [[3, 7, 42, 99], [3, 7, 42, 512], [3, 7, 42, 99]];
    let erratic = [[3, 18, 260, 731], [7, 42, 333, 904], [3, 55, 128, 640]];
    println!("Nogueira's index, where 1 is the same genes in every split and 0 is chance:");
    println!("  steady {:.3}, erratic {:.3}", list_stability(&steady)?, list_stability(&erratic)?);
    Ok(())
}
