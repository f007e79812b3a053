"""Run a command, and print its time and peak memory as JSON. Usage: usage.py COMMAND...

The peak memory of a process counts that of its parent at the start. This small parent therefore
stands between the command and the benchmarks, which hold large matrices. It sets a floor of 10 MB.
"""

import json
import resource
import subprocess
import sys
import time

BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def main() -> None:
    start = time.perf_counter()
    run = subprocess.run(sys.argv[1:], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if run.returncode != 0:
        raise SystemExit(f"{run.stderr}the command ended with status {run.returncode}")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    usage = {
        "seconds": seconds,
        "cpu_seconds": used.ru_utime + used.ru_stime,
        "peak_megabytes": used.ru_maxrss * BYTES_PER_RSS_UNIT / 1e6,
    }
    print(json.dumps(usage))


if __name__ == "__main__":
    main()
