"""Sizes beyond which input is refused. Each lies far above real test sets."""

MAX_FILE_BYTES = 500_000_000
MAX_LINE_CHARACTERS = 20_000_000
MAX_DOCUMENTS = 5_000_000
MAX_TAGS = 5_000
MAX_COLUMNS = 1_000
MAX_SYSTEMS = 100
MAX_SETS = 200
