"""The page in headless Chromium, after its scripts have run."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote

from reporting import PATIENCE_SECONDS, ReportTest
from traces import (MIB, as_text, blocks, generations, leaking_program, memory, pause, process,
                    resident, sites, span, types, with_wrong_types)

BROWSER = [
    os.environ.get("CHROMIUM", "chromium"), "--headless", "--disable-gpu", "--disable-quic",
    "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND", "--enable-logging=stderr",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),  # it does not start as root otherwise
]
PROBE = Path(__file__).with_name("probe.js").read_text()

SMALL = [
    process(),
    memory(0, heap=MIB, gc=3 * MIB), memory(900_000, heap=2 * MIB, gc=8 * MIB),
    resident(0, 5 * MIB), resident(900_000, 12 * MIB),
    generations(0, "objects #1", MIB, 0, 2 * MIB),
    pause(100_000, 200), pause(200_000, 300),
    pause(700_000, 45_600, "full collection", cause="growth", before=4 * MIB, after=MIB),
    span(300_000, 700_000, "optimize", "fib (a.js:3)"),
    blocks(1, "zz", "99"), blocks(2, "ssod.", "909  "),
    types(1, "objects #1", {"Stale": MIB}), types(2, "objects #1", {"A": 480, "B": 4800}),
    types(2, "objects #2", {"C": 48}),
    sites(1, (1, 1, ["stale"])), sites(2, (9 * MIB, 1024, ["churn"]), (MIB, 2048, ["keep", "m"])),
]


class Page(ReportTest):
    def ask(self, page, expression, width=1200):
        """Evaluates `expression` with probe.js. The console must stay empty."""
        path = self.write("page.html", f"{page}<script>{PROBE}answer({expression})</script>")
        done = subprocess.run(
            [*BROWSER, f"--user-data-dir={self.folder}/profile", f"--window-size={width},900",
             "--dump-dom", path.as_uri()], capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(re.findall(r".*:CONSOLE.*", done.stderr), [])
        found = re.search(r'<body data-answer="(.*?)"', done.stdout)
        self.assertTrue(found, done.stderr)
        return json.loads(unquote(found[1]))

    def test_figures_tables_and_tips(self):
        self.assertEqual(self.ask(self.page(as_text(SMALL)), """{
            figures: texts("#figures .value"),
            empty: texts(".empty, .note"),
            memory: point("pointermove", "#memory svg").slice(1),
            generations: point("pointermove", "#generations svg").slice(1),
            pause: point("pointermove", "#timeline .pauses[stroke*=red]"),
            span: point("pointermove", "#timeline .spans").slice(0, 5),
            bin: point("pointermove", "#histogram .bin[fill*=red]"),
            marks: texts(".mark-label"),
            worst: rows("#worst").map((row) => row.at(-1)),
            cell: point("pointermove", "#blocks .cells[fill*=rust]"),
            blocks: texts("#blocks .legend > span"),
            types: rows("#types"),
            sites: rows("#sites"),
        }"""), {
            "figures": ["12 MiB", "10 MiB", "3", "300 µs", "45.6 ms", "45.6 ms"],
            "empty": [],
            "memory": ["gc", "3 MiB", "heap", "1 MiB", "total", "4 MiB", "RSS", "5 MiB"],
            "generations": ["generation 0", "1 MiB", "generation 2", "2 MiB", "total", "3 MiB",
                            "RSS", "5 MiB"],
            "pause": ["full collection", "pause", "45.6 ms", "at", "700.00 ms", "heap",
                      "objects #1", "cause", "growth", "size", "4 MiB → 1 MiB", "promoted", "0 B"],
            "span": ["optimize", "of", "fib (a.js:3)", "took", "700 ms"],
            "bin": ["40 ms to 50 ms", "full collection", "1", "of all pauses", "33%"],
            "marks": ["median 300 µs", "p99 45.6 ms", "worst 45.6 ms"],
            "worst": ["45.6 ms", "300 µs", "200 µs"],
            "cell": ["generation 2", "address", "0x7f0000020000", "size", "64 KiB", "in use",
                     "about 100%"],
            "blocks": ["small heap blocks 128 KiB, 50% used", "generation 2 64 KiB, 100% used",
                       "free but resident 64 KiB", "free and returned 64 KiB"],
            "types": [["B", "100", "48 B", "4.69 KiB"], ["A", "10", "48 B", "480 B"]],
            "sites": [["keepm", "gc", "1 MiB", "2 KiB"], ["churn", "gc", "9 MiB", "1 KiB"]],
        })

    def test_controls(self):
        results = self.ask(self.page(as_text(SMALL)), """[
            () => { point("pointerdown", "#memory .rss", 0.95, 0);
                    point("pointerup", "#memory .rss", 1, 0);
                    return point("pointermove", "#generations svg").at(-1); },
            () => { all("#zoom button")[0].click();
                    return point("pointermove", "#generations svg").at(-1); },
            () => { all("#memory .legend button")[1].click(); return all("#memory .area").length; },
            () => { const [slider] = all("#blocks input");
                    slider.value = 0;
                    slider.dispatchEvent(new Event("input"));
                    return texts("#blocks .legend > span"); },
            () => { const [heaps] = all("#types select");
                    heaps.selectedIndex = 1;
                    heaps.dispatchEvent(new Event("change"));
                    return rows("#types")[0][0]; },
            () => { all("#sites th button")[0].click(); return rows("#sites")[0][0]; },
            () => { all("#worst td button")[2].click();
                    return point("pointermove", "#timeline .pauses[stroke*=blue]")[2]; },
        ].map((step) => step())""")
        self.assertEqual(
            results, ["12 MiB", "5 MiB", 1, ["zones 128 KiB, 100% used"], "C", "churn", "200 µs"])

    def test_what_a_trace_lacks_is_said(self):
        question = 'all(".empty").map((text) => text.parentNode.id)'
        lacking = ["generations", "timeline", "histogram", "worst", "blocks", "types", "sites"]
        malloc_only = as_text([process(), memory(0, heap=MIB), resident(0, 2 * MIB)])
        self.assertEqual(self.ask(self.page(malloc_only), question), lacking)

        killed = self.page(as_text([process()])[:-20], "truncated")
        empty, notes = self.ask(killed, f'[{question}, texts(".note")]')
        self.assertEqual(empty, ["memory", *lacking])
        self.assertIn("truncated", notes[0])

    def test_names_stay_text_in_a_narrow_window(self):
        name = "</script><!--<script>\"'&amp;<img src=x onerror=alert(1)>\u2028\0@TRACE@\\"
        long_name = "a" + "😀" * 100_000
        events = [*leaking_program(100), process(name), span(5, 900_000, name, name),
                  pause(9, 90_000, heap=name, cause=name), sites(2e6, (1, 1, [name, name])),
                  types(9, name, {name: 99 * MIB, long_name: 2, "W" * 400: 1})]
        shown = name.replace("\0", "␀")
        self.assertEqual(self.ask(self.page(as_text(events)), """[
            texts("h1")[0], texts(".lane title").at(-1), ...rows("#worst")[0].slice(1, 3),
            ...texts("#sites .name"), ...rows("#types").slice(0, 2).map((row) => row[0]),
            all("img").length,
        ]""", width=500), [shown] * 7 + ["a" + "😀" * 99 + "…", 0])

    def test_values_of_the_wrong_type_and_at_the_extremes(self):
        events = [*with_wrong_types(SMALL), pause(0, 0), pause(4e15, 4e15),
                  memory(1, heap=2**53, gc=2**53), blocks(9e6, "s?<", "x9-")]
        self.assertEqual(self.ask(self.page(as_text(events)), 'all("svg").length'), 5)
        self.assertEqual(self.ask(self.page(as_text([pause(0, 0)])), 'all(".bin").length'), 1)

    def test_the_page_refers_to_no_other_file(self):
        self.assertNotRegex(self.page(as_text(SMALL)), r"\b(src|href)=|url\(|@import")
