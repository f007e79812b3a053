"""The Python and the R in the manual run, and print what it quotes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[3]
PROGRAMS = {"python": sys.executable, "r": "Rscript"}


@pytest.mark.parametrize(
    ("page", "language"),
    [
        ("README.md", "python"),
        ("README.md", "r"),
        ("docs/start/python.md", "python"),
        ("docs/start/r.md", "r"),
    ],
)
def test_a_page_runs(page, language, command):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL)
    code = "".join(body for own, body in blocks if own == language)
    assert "evaluate(" in code
    command("example demo")
    Path("script").write_text(code)
    done = subprocess.run(
        [PROGRAMS[language], "script"], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    for quoted in [body for own, body in blocks if own == "text"]:
        assert quoted.split() == done.stdout.split()[: len(quoted.split())]
