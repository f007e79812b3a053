"""Progress, Ctrl-C and forks."""

import multiprocessing
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import genebag

ENDLESS = "genebag.evaluate('matrix.tsv', 'sheet.tsv', permutations=100000, progress=True)"


def test_long_work_shows_progress_and_ctrl_c_stops_it(files):
    script = f"""
import signal, genebag
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    {ENDLESS}
except KeyboardInterrupt:
    print(genebag.inspect('matrix.tsv')['samples'])
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe) as child:
        try:
            assert child.stderr.read(13) == b"\revaluating: "
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"24\n"
        finally:
            child.kill()


def test_the_command_ends_with_the_codes_of_the_binary():
    program = Path(sys.executable).with_name("genebag")
    for line, code in [("--version", 0), ("inspect absent.tsv", 1), ("inspect --what", 2)]:
        done = subprocess.run([program, *line.split()], capture_output=True, check=False)
        assert done.returncode == code


def scores(_):
    options = {"genes": 4, "bags": 3}
    results = genebag.evaluate("matrix.tsv", "sheet.tsv", cv="kfold:3x1", **options)
    model = genebag.fit("matrix.tsv", "sheet.tsv", **options)
    return list(results.predictions["score"]) + list(genebag.show(model)["weight"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_does_not_hang_after_its_parent_has_worked(files):
    expected = scores(None)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(scores, range(2)).get(timeout=120) == [expected] * 2
