use genebag_bagging::{Decision, Rule};
use genebag_core::Seed;

fn vote_avg_win_max(scores: &[f64]) -> [f64; 4] {
    let decision = Decision::from_scores(scores).unwrap();
    [Rule::Vote, Rule::Avg, Rule::Win, Rule::Max].map(|rule| decision.score(rule).unwrap())
}

/// Equations 2 and 3, term by term.
fn plain(scores: &[f64]) -> [f64; 4] {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let sign = |score: f64| if score > 0.0 { 1.0 } else { -1.0 };
    let mut vote = mean(&scores.iter().map(|&score| sign(score)).collect::<Vec<_>>());
    if vote == 0.0 {
        vote = sign(mean(scores)) / (2 * scores.len()) as f64;
    }
    let winners: Vec<f64> = scores.iter().copied().filter(|&s| sign(s) == sign(vote)).collect();
    let largest = winners.iter().map(|score| score.abs()).fold(0.0, f64::max);
    [vote, mean(scores), mean(&winners), sign(vote) * largest]
}

#[test]
fn the_average_can_differ_from_the_majority() {
    let scores = [1.0, 2.0, 6.0, -13.0];
    assert_eq!(vote_avg_win_max(&scores), [0.5, -1.0, 3.0, 6.0]);
    let decision = Decision::from_scores(&scores).unwrap();
    assert_eq!((decision.share_positive(), decision.score(Rule::Single)), (0.75, None));
}

#[test]
fn a_tied_vote_follows_the_average_and_zero_is_negative() {
    assert_eq!(vote_avg_win_max(&[3.0, -1.0]), [0.25, 1.0, 3.0, 3.0]);
    assert_eq!(vote_avg_win_max(&[1.0, -3.0]), [-0.25, -1.0, -3.0, -3.0]);
    assert_eq!(vote_avg_win_max(&[1.0, -1.0]), [-0.25, 0.0, -1.0, -1.0]);
    assert_eq!(vote_avg_win_max(&[0.0]), [-1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn every_rule_matches_its_equation_and_changes_sign_with_the_scores() {
    let mut draws = Seed::new(1).draws();
    for case in 0..2000 {
        let scores: Vec<f64> = (0..=case % 103).map(|_| draws.normal()).collect();
        let found = vote_avg_win_max(&scores);
        assert!(found.iter().zip(plain(&scores)).all(|(a, b)| (a - b).abs() < 1e-13));
        let negated: Vec<f64> = scores.iter().map(|score| -score).collect();
        assert_eq!(vote_avg_win_max(&negated), found.map(|score| -score));

        let whole: Vec<f64> = scores.iter().map(|score| score.round()).collect();
        let [vote, _, win, max] = vote_avg_win_max(&whole);
        assert_eq!(vote_avg_win_max(&whole), plain(&whole));
        assert_eq!([win > 0.0, max > 0.0], [vote > 0.0; 2]);
    }
}

#[test]
fn rules_are_read_and_written() {
    assert!(Rule::ALL.iter().map(Rule::to_string).eq(["single", "vote", "avg", "win", "max"]));
    assert!(Rule::ALL.iter().all(|&rule| rule.name().to_uppercase().parse() == Ok(rule)));
    let message = "mean".parse::<Rule>().unwrap_err().to_string();
    assert_eq!(message, "`mean` is not a rule; use one of single, vote, avg, win, max");
}
