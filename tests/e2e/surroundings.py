"""How the build was configured, and which other programs this machine has."""

import json
import pty
import subprocess
import unittest
from pathlib import Path

from support import BUILD

OPTIONS = {option["name"]: option["value"]
           for option in json.loads((BUILD / "meson-info" / "intro-buildoptions.json").read_text("utf-8"))}
IS_SANITISED = OPTIONS["b_sanitize"] not in ("none", [])
SYSTEM_PYTHON = Path("/usr/bin/python3")


def system_python_has(module):
    command = [SYSTEM_PYTHON, "-c", f"import {module}"]
    return SYSTEM_PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def open_terminal():
    """Both ends of one. A chroot may have none, and then the test is skipped."""
    try:
        return pty.openpty()
    except OSError as error:
        raise unittest.SkipTest(f"no terminal can be opened: {error}") from error
