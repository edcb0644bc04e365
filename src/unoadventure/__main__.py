"""`python -m unoadventure` starts the commands in cli/. It is no part of the spec."""

import sys

from unoadventure.cli import main

if __name__ == "__main__":
    sys.exit(main())
