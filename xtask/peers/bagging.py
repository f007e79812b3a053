"""Time single and bagged linear SVMs in scikit-learn, and compare their scores with genebag's.

Prints JSON. Imports and reading files are not timed. As in genebag, preprocessing and the ranking
of genes run once per split, and each ensemble scores the test samples once.
"""

import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.ensemble import BaggingClassifier
from sklearn.svm import SVC

from preprocessing import Values, prepared
from profiles import Profile, argument_parser


@dataclass
class Seconds:
    other_seconds: float = 0.0
    bagging_seconds: float = 0.0


def golub_order(train: Values, positive: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Pairs of the i-th highest and the i-th lowest score, the larger in size first."""
    inside, outside = train[positive], train[~positive]
    scores = (inside.mean(0) - outside.mean(0)) / (inside.std(0, ddof=1) + outside.std(0, ddof=1))
    by_size = np.argsort(-np.abs(scores).astype(np.float32), kind="stable")
    is_up = scores[by_size] > 0
    pair = np.where(is_up, np.cumsum(is_up), np.cumsum(~is_up))
    return by_size[np.argsort(pair, kind="stable")]


def differences(scores: pd.DataFrame, results: Path, bags: tuple[int, int]) -> dict[str, float]:
    """How far the scores are from genebag's.

    The two sides draw different bags, so the bagged scores are measured against the standard error
    of a difference between two means of members.
    """
    table = pd.read_csv(results / "predictions.tsv", sep="\t", dtype={"genes": str, "sample": str})
    genebag = table.pivot(index=["split", "genes", "sample"], columns="rule", values="score")
    squares = (scores[["single", "avg"]] - genebag.loc[scores.index, ["single", "avg"]]) ** 2
    mean_squares = squares.mean(skipna=False)
    expected = scores["variance"].mean() * sum(1 / count for count in bags)
    return {
        "single_difference": float(np.sqrt(mean_squares["single"])),
        "bagged_difference": float(np.sqrt(mean_squares["avg"] / expected)),
    }


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--genes", required=True, help="counts and `all`, with commas")
    parser.add_argument("--bags", type=int, required=True)
    parser.add_argument("--genebag-bags", type=int, required=True, help="the bags of `results`")
    arguments = parser.parse_args()
    profile = Profile.read(arguments.matrix, arguments.samples)
    splits = profile.read_splits(arguments.results)
    positive = profile.labels == max(profile.labels, key=str.lower)

    seconds, scores = Seconds(), []
    svm = SVC(kernel="linear", C=1.0)
    for number, (train, test) in enumerate(splits[: arguments.splits], 1):
        start = time.perf_counter()
        halves = prepared((profile.values[train], profile.values[test]), arguments.prep)
        order = None if arguments.genes == "all" else golub_order(halves[0], positive[train])
        seconds.other_seconds += time.perf_counter() - start

        for genes in arguments.genes.split(","):
            start = time.perf_counter()
            seen, unseen = halves
            if order is not None and genes != "all":
                seen, unseen = (half.take(order[: int(genes)], axis=1) for half in halves)
            single = svm.fit(seen, positive[train]).decision_function(unseen)
            seconds.other_seconds += time.perf_counter() - start

            start = time.perf_counter()
            ensemble = BaggingClassifier(svm, arguments.bags, random_state=number)
            average = ensemble.fit(seen, positive[train]).decision_function(unseen)
            seconds.bagging_seconds += time.perf_counter() - start

            members = [unseen @ member.coef_[0] + member.intercept_ for member in ensemble]
            columns = {"single": single, "avg": average, "variance": np.var(members, 0, ddof=1)}
            index = pd.MultiIndex.from_product([[number], [genes], profile.ids[test]])
            scores.append(pd.DataFrame(columns, index))

    bags = (arguments.bags, arguments.genebag_bags)
    agreement = differences(pd.concat(scores), arguments.results, bags)
    print(json.dumps({"splits": len(splits)} | asdict(seconds) | agreement))


if __name__ == "__main__":
    main()
