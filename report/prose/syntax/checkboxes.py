"""The boxes that open a task or a choice: `[x]` and `[ ]`."""

import re

CHECKBOX = re.compile(r"\[([ xX])\][ \t]+")
# A tick that is typed a little wrongly gives an answer away as well.
TICK = r"\[ ?[xX✓✔✗*] ?\]|[☑☒✅]"
BLANK = r"\[ *\]|☐"
