"""The ``genebag`` command that pip installs."""

import signal
import sys

from genebag import _native


def main() -> int:
    # Python's own handler would wait until the command returns.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["genebag", *sys.argv[1:]])
