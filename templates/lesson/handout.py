"""The lesson. Its prose is in tr.md and en.md, beside this file."""

from olcut import Lesson

# Any of seed, notes, held_out, phrase_threshold, token_threshold and draws can be set here,
# as in Lesson(seed=20270218). Options on the command line take precedence.
handout = Lesson()
