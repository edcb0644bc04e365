"""Commands for the user to copy."""

import shlex
import subprocess
import sys


def command_line(*words: str) -> str:
    """Quote the words for the user's shell. Windows' cmd reads no single quotes."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
