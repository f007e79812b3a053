"""Time adelie's logistic elastic-net paths. Usage: enet_adelie.py TASK VALUES

The files and the output are those of enet.R.
"""

import json
import sys
import time
from pathlib import Path

import adelie
import numpy as np


def main() -> None:
    task = json.loads(Path(sys.argv[1]).read_text())
    all_values = np.fromfile(sys.argv[2], dtype="<f8").reshape(-1, task["genes"])
    alpha = task["alpha"]
    seconds = [0.0] * task["repeats"]
    objectives = []
    for samples in task["fits"]:
        values = all_values[samples]
        values = np.asfortranarray((values - values.mean(axis=0)) / values.std(axis=0, ddof=1))
        classes = np.array(task["classes"], dtype=float)[samples]
        for index in range(task["repeats"]):
            start = time.perf_counter()
            fit = adelie.grpnet(
                values,
                adelie.glm.binomial(classes),
                alpha=alpha,
                lmda_path_size=100,
                min_ratio=0.01,
                early_exit=False,
                n_threads=1,
                progress_bar=False,
            )
            seconds[index] += time.perf_counter() - start
        weights = fit.betas.toarray()
        scores = weights @ values.T + fit.intercepts[:, None]
        loss = (np.logaddexp(0, scores) - classes * scores).mean(axis=1)
        penalty = (alpha * np.abs(weights) + (1 - alpha) / 2 * weights**2).sum(axis=1)
        objectives.append((loss + fit.lmdas * penalty).tolist())
    print(json.dumps({"seconds": seconds, "objectives": objectives}))


if __name__ == "__main__":
    main()
