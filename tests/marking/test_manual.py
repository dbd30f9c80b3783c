"""The opening of docs/exams.md: the starter's exam, from the roster to the marks."""

from tests.support import ROOT, unpacked
from tests.walkthrough import follow


def test_the_manual_leads_from_the_roster_to_the_marks(tmp_path):
    opening = (ROOT / "docs/exams.md").read_text(encoding="utf-8").partition("\n## ")[0]
    follow(opening, tmp_path)
    marks = (tmp_path / "marks/marks.csv").read_text().split()
    assert marks == ["id,1a,1b,2,3,total", "2027001,4,2,2,2,10", "2027002,4,0,2,0,6"]
    assert (tmp_path / "key/print/sheets.pdf").is_file()
    assert (tmp_path / "key/moodle-tr.xml").is_file()
    assert not any(b"Student Two" in data for data in unpacked(tmp_path / "out"))
