"""What users run today: read two CoNLL files and call seqeval."""

import sys
from pathlib import Path

from seqeval.metrics import f1_score


def read_tags(path):
    documents, tags = [], []
    with Path(path).open(encoding="utf-8") as file:
        for line in file:
            if columns := line.split():
                tags.append(columns[-1])
            elif tags:
                documents.append(tags)
                tags = []
    return [*documents, tags] if tags else documents


if __name__ == "__main__":
    print(f1_score(read_tags(sys.argv[1]), read_tags(sys.argv[2])))
