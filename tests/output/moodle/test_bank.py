"""The files hold a category for each handout, and a question for each variant."""

import csv
from pathlib import Path

from report.output.moodle import bank
from tests.output.moodle.reading import questions_in
from tests.support import run_process, write

EXAM = """{{% set n = variant.random.randint(100, 9999) / 10 %}}
# {title}

@eq-rule

::: {{#exr-n points=3}}
{{{{ n }}}} + 1

::: {{.solution}}
{{% answer (n + 1) | number(1) %}}
:::
:::

::: {{#exr-c points=2}}
- [x] 11
- [ ] 22
- [ ] 33
- [ ] 44
:::
"""
SAME_FOR_ALL = "# Quiz\n\n::: {#exr-q}\nHow many?\n\n::: {.solution}\n{% answer 5 %}\n:::\n:::\n"


def test_a_course_gives_each_student_a_question_that_their_key_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("c/course.yml", "title: Course\nhandouts: [reading, quiz.md, exam, later.md]\n")
    for language, title in (("tr", "Sınav 1/2"), ("en", "Quiz")):
        write(f"c/reading/{language}.md", "# 1\n\n$$x = 1$$ {#eq-rule}\n")
        write(f"c/exam/{language}.md", EXAM.format(title=title))
    write("c/quiz.md", f"---\nlang: en\n---\n{SAME_FOR_ALL}")
    write("c/later.md", f"---\nlang: en\ndraft: true\n---\n{SAME_FOR_ALL}")
    write("roster.csv", "id,name\n7001,Zebra Bir\n7002,Zebra İki\n7003,Zebra Üç\n")
    done = run_process("build", "c", "--roster", "roster.csv", "--key", "key", "--format", "moodle")
    assert done.status == 0, done.err
    assert "Left out of Moodle, with no exercise: reading.\nHeld back as drafts: later." in done.out
    assert not list(Path("out").rglob("*.xml"))

    turkish, english = questions_in("tr"), questions_in("en")
    assert [own.category for own in turkish] == ["$course$/top/Sınav 1//2 (exam, Türkçe)"] * 3
    assert [own.category for own in english] == [
        *["$course$/top/Quiz (quiz, English)"] * 3,
        *["$course$/top/Quiz (exam, English)"] * 3,
    ]
    with Path("key/answers.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if not row["exercise"].startswith("later")]
    for question in (*turkish, *english):
        _, student, code = question.name.split(" · ")
        handout = "exam/" if "(exam" in question.category else "quiz/"
        own = [row for row in rows if row["variant"] == student and handout in row["exercise"]]
        assert {row["code"] for row in own} == {code}
        assert question.weights == {row["number"]: float(row["points"] or 1) for row in own}
        assert all(question.gaps[row["number"]].grade(row["answer"]) == 1 for row in own)
        assert code in question.text.words
        assert student not in question.text.source
        assert "Zebra" not in question.name + question.text.source + question.feedback.source
    assert "Equation 1" in english[-1].text.words
    assert english[-1].text.page.find("a") is None  # since Moodle has no such page


def test_the_same_source_gives_the_same_file(question):
    question(SAME_FOR_ALL.partition("\n")[2])
    first = Path("key/moodle-en.xml").read_bytes()
    assert question(SAME_FOR_ALL.partition("\n")[2]).name == "Title"
    assert Path("key/moodle-en.xml").read_bytes() == first


def test_a_file_past_the_limit_is_refused(notes, monkeypatch):
    monkeypatch.setattr(bank, "MAX_FILE_BYTES", 100)
    done = notes(SAME_FOR_ALL.partition("\n")[2], formats="moodle", options=["--key", "key"])
    assert done.status == 2
    assert "moodle-en.xml would be larger than the limit" in done.err
