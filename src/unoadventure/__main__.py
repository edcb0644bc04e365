"""The spec's Program.cs: `python -m unoadventure`."""

import sys

from unoadventure.cli import main

if __name__ == "__main__":
    sys.exit(main())
