"""What the tests of points and choices share."""

import pytest

from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.variants import variant_of
from report.prose.editions import write_editions
from tests.support import write


@pytest.fixture
def editions(tmp_path):
    """Returns the students' editions and the key's."""

    def run(en, tr=None, *, variant="", codes=None):
        texts = {code: prose for code, prose in (("tr", tr), ("en", en)) if prose}
        for code, prose in texts.items():
            write(tmp_path / f"{code}.md", f"# Title\n\n{prose}")
        folder, drawn = Folder(tmp_path), variant_of(variant, 0)
        return write_editions(folder, Handout(), codes or list(texts), drawn, with_key=True)

    return run
