"""What a course's pages say of its handouts: their order, titles and languages."""

from report.handout.course import read_course
from report.output.plan import Sheet, plan_build
from tests.support import write


def test_a_frame_lists_the_course_in_order_and_only_the_keys_has_drafts(tmp_path):
    write(tmp_path / "course.yml", "title: C\nhandouts: [b.md, secret.md, a.md]\n")
    for name, more in (("b", ""), ("secret", "draft: true\n"), ("a", "")):
        write(tmp_path / f"{name}.md", f"---\ntitle: On {name}\n{more}---\n")
    plan = plan_build(None, tmp_path, read_course(tmp_path))

    students = plan.frame(Sheet("", "a"), with_drafts=False)
    assert students.handouts == [("b", {"en": "On b"}), ("a", {"en": "On a"})]
    assert students.neighbours == {"prev": ("b", {"en": "On b"})}
    key = plan.frame(Sheet("", "secret"), with_drafts=True)
    assert [handout.folder for handout in key.neighbours.values()] == ["b", "a"]
