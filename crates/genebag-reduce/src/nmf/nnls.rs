use genebag_core::Matrix;
use genebag_linalg::dot;

/// A slope or a pivot below this share of its scale is rounding noise.
const NOISE: f64 = 1e-13;

/// The w ≥ 0 that minimises wᵀ·gram·w − 2·wᵀ·target, by Lawson and Hanson's active-set method.
///
/// `gram` may be singular: a component that depends on the free ones stays at 0.
pub(super) fn solve(gram: &Matrix, target: &[f64]) -> Vec<f64> {
    let rank = target.len();
    let mut solution = vec![0.0; rank];
    let mut free: Vec<usize> = Vec::new();
    let mut refused: Vec<usize> = Vec::new();
    // Exact arithmetic ends after about `rank` rounds. The limit stops a cycle caused by rounding.
    for _ in 0..10 * rank {
        let steepest = (0..rank)
            .filter(|index| !free.contains(index) && !refused.contains(index))
            .map(|index| (index, target[index] - dot(gram.row(index), &solution)))
            .filter(|&(index, slope)| slope > NOISE * target[index].abs())
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((entering, _)) = steepest else { break };

        free.push(entering);
        let mut goal = solve_free(gram, target, &free);
        if !goal.as_ref().is_some_and(|goal| goal[free.len() - 1] > 0.0) {
            free.pop();
            refused.push(entering);
            continue;
        }
        refused.clear();
        while goal.is_some_and(|goal| walk(&mut solution, &mut free, &goal)) {
            goal = solve_free(gram, target, &free);
        }
    }
    solution
}

/// Moves the free entries toward `goal`. Returns whether one reached 0 on the way and was bound.
fn walk(solution: &mut [f64], free: &mut Vec<usize>, goal: &[f64]) -> bool {
    let blocking = free
        .iter()
        .zip(goal)
        .filter(|&(_, &goal)| goal <= 0.0)
        .map(|(&index, goal)| (index, solution[index] / (solution[index] - goal)))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let step = blocking.map_or(1.0, |(_, step)| step);
    for (&index, goal) in free.iter().zip(goal) {
        solution[index] = ((1.0 - step) * solution[index] + step * goal).max(0.0);
    }
    if let Some((index, _)) = blocking {
        solution[index] = 0.0;
    }
    free.retain(|&index| solution[index] > 0.0);
    blocking.is_some()
}

/// The unconstrained minimum over the `free` components, or `None` if they are dependent.
fn solve_free(gram: &Matrix, target: &[f64], free: &[usize]) -> Option<Vec<f64>> {
    let size = free.len();
    let mut system = Matrix::from_fn(size, size, |row, column| gram[(free[row], free[column])]);
    let mut values: Vec<f64> = free.iter().map(|&index| target[index]).collect();
    for pivot in 0..size {
        if system[(pivot, pivot)] <= NOISE * gram[(free[pivot], free[pivot])] {
            return None;
        }
        for row in pivot + 1..size {
            let factor = system[(pivot, row)] / system[(pivot, pivot)];
            for column in row..size {
                system[(row, column)] -= factor * system[(pivot, column)];
            }
            values[row] -= factor * values[pivot];
        }
    }
    for row in (0..size).rev() {
        let known = dot(&system.row(row)[row + 1..], &values[row + 1..]);
        values[row] = (values[row] - known) / system[(row, row)];
    }
    Some(values)
}
