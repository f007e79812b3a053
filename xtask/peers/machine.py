"""Print the peers' versions and the hardware."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info

PEERS = ["scikit-learn", "polars", "PyWavelets", "numpy", "scipy"]


def processor() -> str:
    details = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return name[1] if name else platform.machine()


def main() -> None:
    peers = ", ".join(f"{peer} {version(peer)}" for peer in PEERS)
    print(f"Python {platform.python_version()}, {peers}")
    for pool in threadpool_info():
        print(f"{pool['internal_api']} {pool['version']}, kernels for {pool.get('architecture')}")
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    vectors = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    print(f"{processor()} ({vectors}), {os.cpu_count()} cores, {memory:.0f} GiB")
    print(f"{platform.system()}, with a load of {os.getloadavg()[0]:.1f} at the start")


if __name__ == "__main__":
    main()
