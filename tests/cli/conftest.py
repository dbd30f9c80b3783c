import re
import subprocess

import pytest


@pytest.fixture
def preview(start):
    def serve(source):
        process = start("preview", source, "--port", "0", stdout=subprocess.PIPE)
        return process, re.search(r"http://\S+", process.stdout.readline().decode())[0]

    return serve
