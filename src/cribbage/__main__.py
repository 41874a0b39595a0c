"""Run the command line as ``python -m cribbage``."""

import sys

from cribbage.cli import main

if __name__ == "__main__":
    sys.exit(main())
