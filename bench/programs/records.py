"""Build records, round-trip them through JSON, index them, and parse generated source."""

import ast
import json
from typing import Any

records: list[dict[str, Any]] = [
    {
        "id": i,
        "name": "u%d" % i,
        "tags": ["t%d" % (i * k % 97) for k in range(5)],
        "pos": (i * 0.5, i * 1.5),
    }
    for i in range(50000)
]
for _ in range(2):
    records = json.loads(json.dumps(records))
    index: dict[str, list[tuple[int, str]]] = {}
    for record in records:
        for tag in record["tags"]:
            index.setdefault(tag, []).append((record["id"], record["name"] + tag))

FUNCTION = "def f%d(a, b):\n    return [a * %d + x for x in b if x > a]\n"
source = "".join(FUNCTION % (i, i) for i in range(3000))
print(len(index), sum(1 for _ in ast.walk(ast.parse(source))))
