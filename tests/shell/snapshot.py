"""Reads a .heapsnapshot."""

import json
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(eq=False)
class Node:
    type: str
    name: str
    id: int
    size: int
    edges: list[tuple[str, str | int, "Node"]] = field(default_factory=list, repr=False)

    def follow(self, name: str | int, kind: str | None = None) -> "Node":
        (found,) = [to for its_kind, its_name, to in self.edges
                    if its_name == name and kind in (None, its_kind)]
        return found

    def __getitem__(self, name: str | int) -> "Node":
        """A property or an element."""
        return self.follow(name, "element" if isinstance(name, int) else "property")

    def variable(self, name: str) -> "Node":
        return self.follow(name, "context")


class Snapshot:
    def __init__(self, path: Path) -> None:
        data = json.loads(path.read_bytes())
        meta, strings = data["snapshot"]["meta"], data["strings"]

        def rows(part: str) -> list[dict[str, int]]:
            fields, numbers = meta[f"{part}_fields"], data[f"{part}s"]
            assert len(numbers) == len(fields) * data["snapshot"][f"{part}_count"]
            return [dict(zip(fields, numbers[at:at + len(fields)]))
                    for at in range(0, len(numbers), len(fields))]

        node_rows, edges = rows("node"), iter(rows("edge"))
        self.nodes = [Node(meta["node_types"][0][row["type"]], strings[row["name"]], row["id"],
                           row["self_size"]) for row in node_rows]
        for node, row in zip(self.nodes, node_rows):
            for _ in range(row["edge_count"]):
                edge = next(edges)
                kind, name = meta["edge_types"][0][edge["type"]], edge["name_or_index"]
                node.edges.append((kind, name if kind == "element" else strings[name],
                                   self.nodes[edge["to_node"] // len(meta["node_fields"])]))
        assert next(edges, None) is None

    def named(self, name: str) -> list[Node]:
        """Objects other than functions and strings."""
        return [node for node in self.nodes
                if node.name == name and node.type not in ("closure", "string")]

    @property
    def globals(self) -> Node:
        (found,) = self.named("globalThis")
        return found
