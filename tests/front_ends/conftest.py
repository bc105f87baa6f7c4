import os
import subprocess

import pytest
from support import program


@pytest.fixture
def desktop(tmp_path):
    """The environment of a user with a screen and an empty home folder."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1024x768x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        display = screen.stdout.readline().strip()
        path = os.pathsep.join([os.environ["PATH"], "/usr/games"])
        yield os.environ | {"DISPLAY": f":{display}", "HOME": str(tmp_path), "PATH": path}
        screen.terminate()
