"""A cell runs once, and each language shows what its own code would have shown."""

from pathlib import Path

import pytest

from tests.prose.cells.support import in_both, said
from tests.support import cell, write

SETUP = cell(
    """import matplotlib.pyplot as plt, numpy as np, pandas as pd
from IPython.display import HTML, Latex, Markdown, Math
df = pd.DataFrame({
    "«Ad¦Name»": ["Ali", "Kız Kulesi", "Can"],
    "«Grup¦Group»": ["«Erkek¦Boy»", "«Kız¦Girl»", "«Kız¦Girl»"],
    "«Puan¦Score in the exam»": [70.5, 85.25, 60.0],
})
word, words = "«ortalama¦mean»", ["«elma¦apple»", "«armut¦pear»"]
x, n = 12.5, 3""",
    include="false",
) + cell("print(word, words)\ndf")

PRINTED = {
    "plain": 'print("«Ortalama:¦Mean:»", x, "«puan¦points»", sep="«, ¦; »")',
    "implicit concatenation": 'print(«"Sınıfın " "ortalaması"¦"The class\'s mean"», x)',
    "fields in another order": 'print(n, f"«{word} ile {x:.2f}¦{x:.2f} with {word}»")',
    "a field alone": 'print(f"{n}«¦ points»"); print(n)',
    "after unseen output": 'import os; os.write(1, b"13\\n"); print(f"{n}«¦ points»")',
    "padding": "print(f\"{'«Ad¦Full name»':<12}|{word:>9}|\", '«Yaş¦Age»'.center(9, '*'))",
    "keys in fields": "r = df.iloc[0]\n"
    "print(f\"«{r['Ad']}: {r['Grup']}¦{r['Group']}, {r['Name']}»\")",
    "format": 'print("«{} için {:.1f}¦{1:.1f} for {0}»".format(words, x))',
    "a template by name": 't = "«{a} ve {b}¦{b} and {a}»"\nprint(t.format(a=word, b=n))',
    "percent": 'print("«Başarı %%%.1f, %s¦Success %.1f%%, %s»" % (x, word))',
    "sums": 's = "«Toplam¦Total»" + ": " + str(n)\nfor w in words: s += " " + w\nprint(s)',
    "methods": 'print(word.upper(), ", ".join(w.title() for w in words))',
    "split": 'for w in "«bir iki¦one two»".split(): print(w, n)',
    "several lines": 'print("""«Bir\n  iki¦One and\n  two»""")',
    "a dict": 'print({"«kedi¦cat»": 1, "«köpek¦dog»": [word]})',
    "a set and an array": "print({word}, np.array(words))",
    "a set in a list": "print([word, {words[0]}, [[[[words]]]]])",
    "a counter": "from collections import Counter\nCounter(words * 2)",
    "a record": "from dataclasses import dataclass\n@dataclass\nclass A: a: str\nprint(A(word))",
    "an object's own text": """class A:
    def __repr__(self): return f"«Öğrenci¦Student»({word!r})"
print(A(), [A(), word])""",
    "a log": """import logging
log = logging.Logger("a"); log.addHandler(logging.StreamHandler())
log.warning("«%d satır eksik¦%d rows are missing»", n)""",
    "other processes": """from multiprocessing import Pool
def tell(k): print(f"«{k}. iş¦job {k}»"); return "«bitti¦done»"
with Pool(1) as pool: print(pool.map(tell, [1, 2]))""",
    "json": "import json\nprint(json.dumps({word: n}, indent=1))",
    "a frame": "print(df)\nprint(df.to_string(index=False))\nprint(f'{df.T}')",
    "a series": 'df.groupby("«Grup¦Group»")["«Puan¦Score in the exam»"].mean()',
    "named aggregates": 'print(df.groupby("«Grup¦Group»")'
    '.agg(**{"«Kaç¦Size»": ("«Ad¦Name»", "size")}))',
    "a filter": 'print(df[df["«Grup¦Group»"] == "«Kız¦Girl»"])',
    "a query": "print(df.query(\"«Grup == 'Kız'¦Group == 'Girl'»\"))",
    "categories": 'print(pd.cut(pd.Series([1, 9]), 1, labels=["«az¦few»"]).to_frame())',
    "columns": "df.columns",
    "the last string": '"«Bitti¦It\'s done»"',
    "write": 'import sys\n_ = sys.stdout.write(f"«{n} kişi¦{n} people»\\n")',
    "an exception": 'try: raise ValueError(f"«{n} az¦{n} is few»")\n'
    'except ValueError as e: print("«Hata¦Error»:", e)',
    "a docstring": 'def f():\n    """«Toplar.¦Adds.»"""\nprint(f.__doc__)',
    "a branch not taken": 'print("«Geçti¦Passed»" if x > 5 else "«Kaldı¦Failed»")',
    "a result that is compared": 'r = "«iyi¦good»" if n else "«kötü¦bad»"\n'
    'if r == "«iyi¦good»": print(r)',
    "a function": 'def tell(what, k=n): print(f"{what}: {k}")\ntell("«Sayı¦Count»")',
    "a captured cell": '%%capture c\nt = f"«{n} kez¦{n} times»"\n```\n```{python}\nprint(t)',
    "a rule": 't = "«Sonuç¦Upshot»"\nprint(t, "=" * len(t) != "")',
    "one word in two ways": 'print("«Not¦Grade»"); print("«Not¦Note»"); print("Not")',
    "one letter in two ways": 'print("«E¦M»", "«E¦Y»", "E")',
    "no chain": 'print("«a¦b»", "«b¦c»", ["«on¦ten»", "«ten¦skin»"])',
    "inside data": 'print("«Ali¦Alice»"); print("Alim, Kız Kulesi, ortalama hız", df.iloc[0, 0])',
    "the same numbers": 'print("«Eşik 0,5 ve %5¦5% and 0.5»", 0.5, "0,5", '
    '"«1.000 kez¦1,000 times»")',
}
DISPLAYED = {
    "a frame": 'df.set_index(["«Grup¦Group»", "«Ad¦Name»"]).rename_axis(columns="«Ölçü¦Measure»")',
    "a styler": 'df.style.set_caption("«Notlar¦Marks»")'
    '.format("«{:.1f} puan¦{:.1f} points»", subset=["«Puan¦Score in the exam»"])',
    "a table": "from olcut import Cell, Table\n"
    'Table(["«Ne¦What»", "n"], [[word, Cell(n, note=word)]])',
    "a caption that reads as data": 'df.style.set_caption("«Ali¦Can»")',
    "a caption with markup": 'df.style.set_caption("«<b>Not</b>lar¦<b>Marks</b>»")',
    "markdown": 'Markdown(f"«**Sonuç**: {word} $n = {n}$¦$n = {n}$ is the *{word}*»")',
    "html": 'HTML(f"<p><b>«Sonuç¦Result»</b> {word}</p>")',
    "maths": 'Math(rf"\\text{{«Ortalama¦Mean»}} = {n}")',
    "latex": 'Latex(r"«Burada¦Here» $a = b$")',
    "a markdown magic": "%%markdown\n«Bir *söz*¦A *word*»",
    "as is": '#| output: asis\nprint(f"- «{n} öğrenci¦{n} students»")',
    "an error": '#| error: true\nassert n > 5, "«çok az¦too few»"',
    "a warning": '#| warning: true\nimport warnings\nwarnings.warn(f"«{n} az¦only {n}»")',
}
DRAWN = {
    "labels": """fig, ax = plt.subplots()
ax.plot([0.5, 1], label="«Ölçüm¦Measured»"); ax.legend(title=word)
ax.set(title=f"«{n} ölçüm¦{n} readings»", xlabel="«Not¦Grade»", ylabel="«Not¦Note»")
ax.annotate("«tepe¦peak»", (1, 1)); fig.suptitle("«Üst¦Top»")
fig.colorbar(ax.imshow([[1, 2]]), label="«Isı¦Heat»");""",
    "categories": 'plt.bar(words, [1, 2]); plt.yticks([1, 2], ["«az¦low»", "«çok¦high»"]);',
    "numbers as names": 'plt.bar(["«0,5¦0.5»", "«%5¦5%»"], [1, 2]);',
    "a box plot": 'df.boxplot(column="«Puan¦Score in the exam»", by="«Grup¦Group»");',
    "a histogram": """plt.hist([[1], [2]], label=words); plt.legend(); plt.title(words[0])
plt.figure(); plt.stackplot([1, 2], [1, 2], labels=["«Alt¦Low»"]); plt.legend();""",
    "a title that reads as data": """df.set_index(df.iloc[:, 0].values.astype("U")).plot.bar()
plt.title("«Ali¦Can»");""",
    "pandas": 'df.plot.bar(x="«Grup¦Group»", y="«Puan¦Score in the exam»");',
    "groups": 'df.groupby(["«Grup¦Group»", "«Ad¦Name»"]).size().plot.barh();',
    "templates": """_, (a, b) = plt.subplots(1, 2)
a.pie([1, 3], labels=words, autopct="«%%%.1f¦%.1f%%»")
b.bar_label(b.bar([1, 2], [3, 4]), fmt="«{:.0f} kişi¦{:.0f} people»")
b.yaxis.set_major_formatter(lambda y, _: f"«{y:g} bin¦{y:g}k»")""",
    "a table": 'plt.table([[word, n]], colLabels=["«Ne¦What»", "«Kaç¦How many»"]);',
    "a helper": """def show(column, title):
    df[column].plot(legend=True); plt.title(title)
for c, t in [("«Puan¦Score in the exam»", "«Sınav¦Exam»")]: show(c, t)""",
}
PROSE = {
    "a name": "{{ word }} {{ words[1] }} {{ word | upper }} {{ 'a ' ~ word }} {{ word.title() }}",
    "lists": "{{ words | listed }} {{ words | join('-') }} "
    "{% for w in words %}{{ w }} {% endfor %}",
    "a set name": "{% set t = word | capitalize %}{{ t }} {{ word if n else '' }} $\\val{word}$",
    "keys": "{{ df['«Grup¦Group»'][1] }} {% if word == '«ortalama¦mean»' %}!{% endif %}",
    "python": '`{python} f"{word}: {n}"` `{python} words` `{python} words | listed` '
    '`{python} (df["«Grup¦Group»"] == "«Kız¦Girl»").sum()` `{python} df.columns[0].upper()`',
}
KINDS = {"printed": PRINTED, "displayed": DISPLAYED, "drawn": DRAWN}
CASES = {f"{kind}: {name}": cell(code) for kind in KINDS for name, code in KINDS[kind].items()}
CASES |= {f"in prose: {name}": prose for name, prose in PROSE.items()}


@pytest.mark.parametrize("case", CASES)
def test_each_language_shows_what_its_own_code_would(notes, case):
    english, turkish = in_both(f"{SETUP}\n{CASES[case]}")
    assert notes(english, turkish).err == ""
    together = {code: said(code) for code in ("en", "tr")}
    for code, other in (("en", "tr"), ("tr", "en")):
        write(f"h/{code}.md", f"---\ntitle: Title\n---\n{english if code == 'en' else turkish}\n")
        Path(f"h/{other}.md").unlink()
        assert notes().err == ""
        assert together[code] == said(code)
