//! What holds for any problem, on either side of the size at which the method changes.

use genebag_core::{Matrix, Samples};
use genebag_svm::{Kernel, Solver};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::optimality::{audit, decisions, largest_difference};
use crate::simulation::{bounds, gram, kernels, samples};

#[derive(Clone, Debug)]
struct Case {
    seed: u64,
    count: usize,
    genes: usize,
    kernel: Kernel,
    cost: f64,
    /// Whole numbers give ties and identical samples.
    rounded: bool,
}

impl Case {
    fn build(&self) -> (Matrix, Vec<bool>, Matrix) {
        let (mut values, positive) = samples(self.seed, self.count, self.genes);
        if self.rounded {
            values.as_mut_slice().iter_mut().for_each(|value| *value = value.round());
        }
        (values, positive, bounds(self.seed, self.count, 5, self.cost))
    }
}

prop_compose! {
    fn cases()(
        seed: u64,
        count in prop_oneof![2..40_usize, 2..200_usize, 200..330_usize],
        genes in select(vec![1, 2, 3, 8, 30, 100, 400]),
        kernel in 0..3_usize,
        cost in select(vec![1e-4, 0.01, 0.1, 1.0, 100.0]),
        rounded: bool,
    ) -> Case {
        Case { seed, count, genes, kernel: kernels(genes)[kernel], cost, rounded }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_member_meets_the_kkt_conditions(case in cases()) {
        let (values, positive, bounds) = case.build();
        let gram = gram(case.kernel, &values);
        let all = Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
        prop_assert_eq!(all.unconverged(), 0);
        let audit = audit(&gram, &positive, &bounds, &all);
        prop_assert!(audit.kkt_violation <= 1e-6, "{audit:?}");
    }

    #[test]
    fn counts_equal_duplicated_rows(case in cases()) {
        let (values, positive, bounds) = case.build();
        let solver = Solver::new().with_tolerance(1e-9);
        let all = solver.solve_many(&gram(case.kernel, &values), &positive, &bounds).unwrap();

        let copies = |i: usize| vec![i; (bounds[(3, i)] / case.cost).round() as usize];
        let rows: Vec<usize> = (0..case.count).flat_map(copies).collect();
        let drawn = values.pick_samples(&rows).unwrap().to_matrix();
        let labels: Vec<bool> = rows.iter().map(|&i| positive[i]).collect();
        let costs = vec![case.cost; rows.len()];
        let one = solver.solve(&gram(case.kernel, &drawn), &labels, &costs).unwrap();

        let against_drawn = case.kernel.matrix(&values, &drawn).unwrap();
        let expected: Vec<f64> = against_drawn.iter_rows().map(|row| one.decision(row).unwrap()).collect();
        let found = decisions(&gram(case.kernel, &values), &all, 3);
        prop_assert!(largest_difference(&found, &expected) < 1e-5);
    }

    #[test]
    fn what_a_thread_solved_before_changes_no_bit(case in cases(), earlier in cases()) {
        let solve = |case: &Case| {
            let (values, positive, bounds) = case.build();
            Solver::new().solve_many(&gram(case.kernel, &values), &positive, &bounds).unwrap()
        };
        let on_a_new_thread = std::thread::scope(|scope| scope.spawn(|| solve(&case)).join());
        solve(&earlier);
        prop_assert!(solve(&case) == on_a_new_thread.unwrap());
    }

    #[test]
    fn the_order_of_the_members_changes_no_fit(case in cases()) {
        let (values, positive, bounds) = case.build();
        let gram = gram(case.kernel, &values);
        let reversed = Matrix::from_fn(6, case.count, |member, i| bounds[(5 - member, i)]);
        let solver = Solver::new().with_tolerance(1e-9);
        let forward = solver.solve_many(&gram, &positive, &bounds).unwrap();
        let backward = solver.solve_many(&gram, &positive, &reversed).unwrap();
        prop_assert_eq!(backward.unconverged(), 0);
        for member in 0..6 {
            let expected = decisions(&gram, &forward, member);
            let found = decisions(&gram, &backward, 5 - member);
            prop_assert!(largest_difference(&found, &expected) < 1e-5);
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    for (count, genes, bags) in [(31, 8, 3000), (300, 8, 40), (300, 500, 40)] {
        let (values, positive) = samples(1, count, genes);
        let (gram, bounds) = (gram(Kernel::Linear, &values), bounds(1, count, bags, 1.0));
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Solver::new().solve_many(&gram, &positive, &bounds).unwrap())
        });
        assert!(one == two && one == five);
    }
}
