"""Snapshots and paths, with JavaScript's names."""

import json
from pathlib import Path

from shell import ShellTest
from snapshot import Snapshot

LEAK = str(Path(__file__).resolve().parents[2] / "examples/js/leak.js")
CLASSES = "class A {}; class B extends A {};"


class SnapshotTest(ShellTest):
    def take(self, code: str, *options: str) -> Snapshot:
        self.assertEqual(self.output("--heap-snapshot", "s", *options, "-e", code), "")
        return Snapshot(self.folder / "s")

    def test_objects_go_by_their_constructors(self):
        taken = self.take(CLASSES + """
            function Old() {}
            class Bag extends Map {}
            var all = [new A, new B, new Old, new Bag, {}, [], Object.create(null), /a/, new Date,
                       new TypeError, new Uint8Array(1), (function* () {})(), [].values(),
                       Promise.resolve(), new Proxy(new A, {}), Object.create(new B),
                       Symbol(), 1n]""")
        self.assertEqual([taken.globals["all"][i].name for i in range(18)],
                         ["A", "B", "Old", "Bag", "Object", "Array", "Object", "RegExp", "Date",
                          "TypeError", "Uint8Array", "Generator", "Array Iterator", "Promise",
                          "Proxy", "B", "Symbol", "BigInt"])
        self.assertEqual(len(taken.named("A")), 2)
        self.assertEqual({node.type for node in taken.named("(shape)")}, {"native"})

    def test_naming_runs_no_script(self):
        taken = self.take("""
            const loud = () => print("ran");
            class Sly { static get name() { loud() } }
            var trap = new Proxy({}, new Proxy({}, {get: loud}));
            var all = [Object.create(trap), Object.create({get constructor() { loud() }}),
                       new Sly]""")
        self.assertEqual([taken.globals["all"][i].name for i in range(3)],
                         ["Object", "Object", "Sly"])

    def test_functions_and_strings(self):
        held = self.take("""
            var word = "abcdefghijklmnopqrstuvwxyz", deep = word;
            for (let i = 0; i < 20000; i++) deep += "+tail";
            var all = [function f() {}, {["com" + "puted"]() {}}.computed, Math.max, () => {},
                       word + word.toUpperCase(), word.repeat(3).slice(20, 70),
                       deep]""").globals["all"]
        word = "abcdefghijklmnopqrstuvwxyz"
        self.assertEqual([(held[i].type, held[i].name) for i in range(6)],
                         [("closure", name) for name in ("f", "computed", "max", "(anonymous)")]
                         + [("string", word + word.upper()), ("string", (word * 3)[20:70])])
        self.assertIn("+tail+tail", held[6].name)

    def test_properties_and_elements(self):
        top = self.take(CLASSES + """
            class Box { #secret = new B; get size() {} set size(n) {} [Symbol("tag")] = new A }
            var box = new Box, wide = {}, table = {gone: 1, kept: new B}, sparse = [], queue = [];
            for (const key of "abcdefghijklm") wide[key] = key == "a" ? new A : new B;
            delete table.gone;
            sparse[4e9] = new A;
            for (let i = 0; i < 100; i++) queue.push("item " + i);
            for (let i = 0; i < 30; i++) queue.shift();
            var map = new Map([[0, 0], ["k", new A], [7, new B], [new A, new B]]),
                set = new Set([1, new B]);
            map.delete(0);
            var buffer = new Uint8Array(1e6), bound = print.bind(new A)""").globals
        box = top["box"]
        self.assertEqual([box["#secret"].name, box["Symbol(tag)"].name], ["B", "A"])
        for name in "get size", "set size":
            self.assertEqual(box["__proto__"][name].name, name)
        self.assertEqual([top["wide"]["a"].name, top["wide"]["m"].name], ["A", "B"])
        self.assertEqual([top["table"]["kept"].name, top["sparse"][4000000000].name], ["B", "A"])
        self.assertEqual([top["queue"][i].name for i in range(70)],
                         [f"item {i}" for i in range(30, 100)])
        self.assertEqual([top["map"][name].name
                          for name in ('get("k")', "get(7)", "keys()[2]", "values()[2]")],
                         ["A", "B", "A", "B"])
        self.assertEqual([top["set"][1].name, top["bound"].follow("bound this").name], ["B", "A"])
        self.assertAlmostEqual(top["buffer"].follow("buffer").size, 1e6, delta=100)

    def test_variables(self):
        for tier in "off", "eager":
            taken = self.take(CLASSES + """
                let one = new A; const two = new B;
                function make(outer) {
                    for (let each = new B; ; ) return () => [outer, each, this];
                }
                for (var i = 0, made; i < 5000; i++) made = make.call(new Date, new A);
                var evaled = (function (given) {
                    return eval("let own = new B; () => given + own")
                })(new A)
                """, "--jit", tier)
            (lexicals,) = taken.named("(global scope)")
            self.assertEqual([lexicals.variable("one").name, lexicals.variable("two").name],
                             ["A", "B"])
            inner = taken.globals["made"].follow("scope")
            outer = inner.follow("outer")
            self.assertEqual([inner.variable("each").name, outer.variable("outer").name,
                              outer.variable("this").name], ["B", "A", "Date"])
            inner = taken.globals["evaled"].follow("scope")
            self.assertEqual([inner.variable("own").name,
                              inner.follow("outer").variable("given").name],
                             ["B", "A"])

    def test_module_variables(self):
        self.write("data.mjs", "export const shared = new Date")
        self.write("main.mjs",
                   "import './data.mjs'; const hidden = new Map; export const peek = () => hidden")
        for name, step in ("Date", "variable shared -> Date"), ("Map", "variable hidden -> Map"):
            self.assertIn(step, self.tnjs(f"--why-alive={name}", "main.mjs")[2])

    def test_hostile_names_stay_text(self):
        names = ['"],\\\n', "</script>", "%s%n", "\x1b[2J", "é😀", "x" * 100]
        code = f"""var all = {json.dumps(names + [chr(0) + chr(0xd800), "😀" * 999])}.map(name =>
                       Object.assign(new ({{[name]: class {{}}}})[name], {{[name]: [name]}}))"""
        held = self.take(code).globals["all"]
        for i, name in enumerate(names + ["\ufffd\ufffd"]):
            self.assertEqual((held[i].name, held[i][name][0].name), (name, name))
        self.assertEqual(set(held[7].name), {"😀"})
        status, _, errors = self.tnjs("--why-alive", "--heap-report", "-e",
                                      code + "; all.push(all[3])")
        self.assertEqual(status, 0)
        self.assertNotIn("\x1b", errors)

    def test_ids_last_between_snapshots_on_demand(self):
        self.output("-m", "-e", """
            import {writeHeapSnapshot} from "tnjs:system";
            class Kept {}
            globalThis.all = Array.from({length: 200}, () => new Kept);
            writeHeapSnapshot("first");
            all = all.filter((_, i) => i % 2);
            for (let i = 0; i < 1e5; i++) globalThis.junk = [i];
            all.push(new Kept);
            writeHeapSnapshot("second")""")
        first, second = (Snapshot(self.folder / name) for name in ("first", "second"))
        before, after = first.globals["all"], second.globals["all"]
        self.assertEqual([before[i].id for i in range(1, 200, 2)],
                         [after[i].id for i in range(100)])
        self.assertNotIn(after[100].id, {node.id for node in first.nodes})
        self.assert_fails(["-m", "-e",
                           "import * as s from 'tnjs:system'; s.writeHeapSnapshot('no/s')"],
                          "Cannot write 'no/s': No such file")

    def test_the_snapshot_at_the_limit_has_what_filled_it(self):
        fillers = ["new Hog", "[new Hog, new ArrayBuffer(1e5)]",
                   "[new Hog, 'a'.repeat(1e4).split('')]",
                   "new Map([[i, new Hog]])", "[new Hog, eval(`(a => () => a + ${i})({})`)]"]
        for number, filler in enumerate(fillers):
            for limit in "2M", "3300K":
                with self.subTest(filler=filler, limit=limit):
                    stem = f"s{number}{limit}"
                    self.assert_fails(["--memory-limit", limit, "--heap-snapshot", stem, "-e", f"""
                        class Hog {{}}
                        (() => {{ for (let i = 0, list; ; i++)
                            list = {{list, item: {filler}}} }})()"""],
                                      "Out of memory")
                    counts = [len(Snapshot(path).named("Hog"))
                              for path in self.folder.glob(f"{stem}*")]
                    self.assertGreater(max(counts), 3)

    def test_under_stress(self):
        for variable, value in ("TENURE_GC_STRESS", "7"), ("TENURE_GC_STRESS_SLICES", "1"):
            self.environment[variable] = value
            taken = self.take(CLASSES + """
                var all = [];
                for (let i = 0; i < 100; i++)
                    all.push({b: new B, f: () => i, m: new Map([["k" + i, [i]]])})
                """, "--jit", "eager", "--trace", "t", "--profile-period", "64")
            self.assertEqual(len(taken.named("B")), 100)
            del self.environment[variable]

    def test_the_path_to_the_examples_leak(self):
        self.write("leak.js", Path(LEAK).read_text().replace("50000", "500"))
        status, _, errors = self.tnjs("--why-alive", "leak.js")
        self.assertEqual(status, 0)
        self.assertRegex(errors, r"(?s)variable settings -> Emitter.*\.#listeners -> Map.*"
                         r'\.get\("currency"\) -> Array.*-> function onCurrency.*'
                         r"variable order -> Order.*\.items -> Array.*\] -> Item")
