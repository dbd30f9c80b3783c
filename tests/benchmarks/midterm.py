"""A midterm of two pages in two languages, as a lecturer might write it."""

from tests.support import cell, write

_DRAWS = """\
import statistics

draw = variant.random
marks = sorted(draw.sample(range(35, 100), 7))
mean, median, sd = statistics.mean(marks), statistics.median(marks), statistics.stdev(marks)
spread = marks[-1] - marks[0]
passed = {"day": draw.randint(30, 60), "evening": draw.randint(15, 29)}
failed = {"day": draw.randint(5, 14), "evening": draw.randint(15, 25)}
total = sum(passed.values()) + sum(failed.values())
p_passed = sum(passed.values()) / total
p_day = passed["day"] / sum(passed.values())
mu, sigma, n = draw.randrange(160, 180), draw.randint(6, 12), draw.choice([16, 25, 36, 49, 64])
height = mu + draw.randint(4, 15)
z = (height - mu) / sigma
error = sigma / n**0.5
low, high = mu - 1.96 * error, mu + 1.96 * error
tosses, chance = draw.randint(5, 9), draw.choice([0.2, 0.3, 0.4])
expected, no_hit = tosses * chance, (1 - chance) ** tosses"""

_PLOT = """\
from matplotlib import pyplot

pyplot.figure(figsize=(5, 1.6))
pyplot.bar(range(1, 8), marks);"""

_TURKISH = r"""---
title: İstatistiğe giriş, ara sınav
institute: İstatistik Bölümü
---

DRAWS

Süre 75 dakikadır. Hesap makinesi kullanabilirsiniz. Ara adımlarınızı gösterin; yalnızca sonucu
yazılan cevaplara puan verilmez.

::: {#exr-marks points=20 space=2cm}
Yedi öğrencinin notları şöyledir: {{ marks | listed }}.

(a) Ortalamayı, yani $\bar x$ değerini bulun.
(b) Açıklığı bulun.
(c) Örneklemin standart sapmasını, yani $s$ değerini hesaplayın.

::: {.solution}
(a) Notların toplamı öğrenci sayısına bölünür: {% answer mean | number(1) %}.
(b) En büyük nottan en küçüğü çıkarılır: {% answer spread %}.
(c) $s^2 = \frac{1}{n - 1} \sum_i (x_i - \bar x)^2$ olduğundan sonuç {% answer sd | number(2) %}.
:::
:::

PLOT

::: {#exr-robust points=10}
Aşağıdakilerden hangisi uç bir değerden **en az** etkilenir?

- [x] Ortanca
- [ ] Ortalama
- [ ] Açıklık
- [ ] Standart sapma
:::

::: {#exr-table points=20 space=2cm}
Tablo, bir dersi alan öğrencilerin sonuçlarını gösteriyor. Rastgele bir öğrenci seçiliyor.

| Program | Geçti | Kaldı |
|---|--:|--:|
| Gündüz | {{ passed.day }} | {{ failed.day }} |
| Akşam | {{ passed.evening }} | {{ failed.evening }} |

(a) Bu öğrencinin dersi geçmiş olma olasılığı nedir?
(b) Geçtiği biliniyorsa, gündüz programında olma olasılığı nedir?

::: {.solution}
(a) Geçenler, öğrenci sayısına ({{ total }}) bölünür: {% answer p_passed | number(3) %}.
(b) $P(A \mid B) = P(A \cap B) / P(B)$ olduğundan sonuç {% answer p_day | number(3) %}.
:::
:::

::: {#exr-normal points=25 space=3cm}
Bir toplulukta boylar, ortalaması $\mu = \val{mu}$ ve standart sapması $\sigma = \val{sigma}$
santimetre olan normal dağılıma uyuyor.

(a) Boyu {{ height }} cm olan birinin standart puanı nedir?
(b) $n = \val{n}$ kişilik bir örneklemde ortalamanın standart hatası nedir?

::: {.solution}
$$ z = \frac{x - \mu}{\sigma} = \frac{\val{height} - \val{mu}}{\val{sigma}} $$

(a) Standart puan {% answer z | number(2) %} olur.
(b) Standart hata $\sigma / \sqrt{n}$, yani {% answer error | number(2) %} olur.
:::
:::

::: {#exr-binomial points=15 space=3cm}
Bir okçu, birbirinden bağımsız {{ tosses }} atışın her birinde hedefi $p = \val{chance}$
olasılıkla vuruyor. İsabet sayısının dağılımı şöyledir:

$$ P(X = k) = \binom{\val{tosses}}{k} p^k (1 - p)^{\val{tosses} - k} $$

(a) Beklenen isabet sayısı nedir?
(b) Hiç isabet olmaması olasılığı nedir?

::: {.solution}
(a) $E[X] = np$, yani {% answer expected | number(1) %}.
(b) Formülde $k = 0$ alınır: {% answer no_hit | number(3) %}.
:::
:::

::: {#exr-interval points=10}
Ortalamanın güven aralığı {{ low | number(1) }} ile {{ high | number(1) }} arasındadır.
Hangileri bu aralığı daraltır?

- [x] Daha büyük bir örneklem almak
- [x] Güven düzeyini düşürmek
- [ ] Her ölçüme aynı sayıyı eklemek
- [ ] Daha değişken bir topluluktan örneklem almak
:::
"""

_ENGLISH = r"""---
title: An introduction to statistics, midterm
institute: Department of Statistics
---

DRAWS

You have 75 minutes, and may use a calculator. Show your working, since an answer that gives only
the result earns no points.

::: {#exr-marks points=20 space=2cm}
Seven students have these marks: {{ marks | listed }}.

(a) Find the mean, $\bar x$.
(b) Find the range.
(c) Work out the sample's standard deviation, $s$.

::: {.solution}
(a) Divide the sum of the marks by the number of students: {% answer mean | number(1) %}.
(b) Take the lowest mark from the highest: {% answer spread %}.
(c) Since $s^2 = \frac{1}{n - 1} \sum_i (x_i - \bar x)^2$, it is {% answer sd | number(2) %}.
:::
:::

PLOT

::: {#exr-robust points=10}
Which of these is **least** moved by an outlier?

- [x] The median
- [ ] The mean
- [ ] The range
- [ ] The standard deviation
:::

::: {#exr-table points=20 space=2cm}
The table shows the results of the students on a course. A student is chosen at random.

| Programme | Passed | Failed |
|---|--:|--:|
| Day | {{ passed.day }} | {{ failed.day }} |
| Evening | {{ passed.evening }} | {{ failed.evening }} |

(a) What is the probability that this student passed?
(b) Given that they passed, what is the probability that they study by day?

::: {.solution}
(a) Divide those who passed by all students ({{ total }}): {% answer p_passed | number(3) %}.
(b) Since $P(A \mid B) = P(A \cap B) / P(B)$, it is {% answer p_day | number(3) %}.
:::
:::

::: {#exr-normal points=25 space=3cm}
Heights in a population are normal, with the mean $\mu = \val{mu}$ and the standard deviation
$\sigma = \val{sigma}$ centimetres.

(a) What is the standard score of someone who is {{ height }} cm tall?
(b) What is the standard error of the mean in a sample of $n = \val{n}$ people?

::: {.solution}
$$ z = \frac{x - \mu}{\sigma} = \frac{\val{height} - \val{mu}}{\val{sigma}} $$

(a) The standard score is {% answer z | number(2) %}.
(b) The standard error is $\sigma / \sqrt{n}$, which is {% answer error | number(2) %}.
:::
:::

::: {#exr-binomial points=15 space=3cm}
An archer hits the target with the probability $p = \val{chance}$ in each of {{ tosses }}
independent shots. The number of hits has this distribution:

$$ P(X = k) = \binom{\val{tosses}}{k} p^k (1 - p)^{\val{tosses} - k} $$

(a) What is the expected number of hits?
(b) What is the probability of no hit at all?

::: {.solution}
(a) $E[X] = np$, which is {% answer expected | number(1) %}.
(b) Put $k = 0$ in the formula: {% answer no_hit | number(3) %}.
:::
:::

::: {#exr-interval points=10}
A confidence interval for the mean runs from {{ low | number(1) }} to {{ high | number(1) }}.
Which of these would narrow it?

- [x] Taking a larger sample
- [x] Lowering the confidence level
- [ ] Adding the same number to each measurement
- [ ] Sampling from a population that varies more
:::
"""


def write_midterm(folder, *, with_figure=False):
    for language, prose in (("tr", _TURKISH), ("en", _ENGLISH)):
        plot = cell(_PLOT, echo="false", label="fig-marks", fig_cap="A") if with_figure else ""
        text = prose.replace("DRAWS", cell(_DRAWS, include="false")).replace("PLOT", plot)
        write(folder / f"{language}.md", text)
    return folder
