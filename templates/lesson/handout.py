"""The lesson. Its prose is in tr.md and en.md, beside this file."""

from collections import Counter, defaultdict
from collections.abc import Callable

from olcut import Lesson


# A tagger of your own. Each training note is (tokens, tags), and the tag "O" is outside.
def learn(train: list[tuple[list[str], list[str]]]) -> Callable[[list[str]], list[str]]:
    """Return a tagger that gives each word the tag that it had most often."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens, tags in train:
        for token, tag in zip(tokens, tags, strict=True):
            seen[token][tag] += 1
    commonest = {token: counts.most_common(1)[0][0] for token, counts in seen.items()}
    return lambda tokens: [commonest.get(token, "O") for token in tokens]


# A metric of your own. It takes one note's tags, and returns (right, out of).
def marked(gold: list[str], predicted: list[str]) -> tuple[int, int]:
    """Count the tokens that gold marks, and those of them that the system marks too."""
    found = [tag != "O" for wanted, tag in zip(gold, predicted, strict=True) if wanted != "O"]
    return sum(found), len(found)


# Any of seed, notes, held_out, phrase_threshold, token_threshold and draws can be set here,
# as in Lesson(seed=20270218). Options on the command line take precedence.
handout = Lesson()

# To add a section on the tagger and the metric above, remove the # before the next line.
# handout = Lesson(systems={"E": learn}, metrics={"marked": marked})
