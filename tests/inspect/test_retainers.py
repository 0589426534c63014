"""The shortest path to an object, and the types that retain most."""

import re

from inspecting import InspectionTest


def distances(edges, without=None):
    """From object 0 to each that it leads to."""
    found = {} if without == 0 else {0: 0}
    queue = list(found)
    for number in queue:
        for target in edges[number]:
            if target != without and target not in found:
                found[target] = found[number] + 1
                queue.append(target)
    return found


class Retainers(InspectionTest):
    def types(self):
        rows = re.findall(r"^ +(\d+) +(\d+) +(\d+)  (\w+)$",
                          self.text("retainers.txt").replace(",", ""), re.MULTILINE)
        return {name: tuple(map(int, numbers)) for *numbers, name in rows}

    def steps(self, path):
        return re.findall(r"^    (.*) at 0x\w+$", self.text(path), re.MULTILINE)

    def test_a_path_has_names_and_takes_no_weak_edge(self):
        self.play("diamond")
        self.assertIn("\n  (registered roots)\n", self.text("path.txt"))
        self.assertEqual(self.steps("path.txt"), ["Top", ".right -> Right", ".right -> Own"])
        self.assertEqual(self.steps("retainers.txt"), ["Top", ".left -> Left", ".left -> Shared"])
        self.assertEqual(list(self.types().items())[:2],
                         [("Top", (1, 24, 5072)), ("Right", (1, 24, 4024))])
        self.assertIn('No live object has the type "Dead"', self.text("absent.txt"))

    def test_random_graphs_against_the_definitions(self):
        for seed in range(1, 21):
            lines = [line.split() for line in self.play("random_graph", str(seed)).splitlines()]
            edges = [[int(word) for word in words[1:]] for words in lines]
            live = distances(edges)
            expected = {}
            for name in {lines[number][0] for number in live}:
                members = [number for number in live if lines[number][0] == name]
                retained = set().union(*(live.keys() - distances(edges, member).keys()
                                         for member in members))
                expected[name] = len(members), 24 * len(members), 24 * len(retained)
            self.assertEqual(self.types(), expected, seed)
            if 30 in live:
                self.assertEqual(len(self.steps("path.txt")), live[30] + 1, seed)
            else:
                self.assertIn("(stacks)", self.text("path.txt"))

    def test_a_list_of_a_million(self):
        self.play("long_list", "1000000")
        self.assertEqual(self.types(), {"node": (1000000, 32000000, 32000000)})
        self.assertEqual(len(self.steps("retainers.txt")), 24)
        self.assertIn(f"... {500001 - 24} more steps", self.text("retainers.txt"))

    def test_the_option_answers_at_a_heaps_end(self):
        self.play("plain", why_alive=" node\r", says=r"(?s:.*a typical node, of 5,000\n.*)")
