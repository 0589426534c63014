"""The compatibility check accepts what only adds, and names each kind of break."""

from tree import TreeTest

HEADER = """
#define TN_LIMIT 7
#define TN_TWICE(x) (2 * (x))
typedef enum tn_kind { TN_FIRST, TN_SECOND } tn_kind;
typedef struct tn_mark { char *cursor; } tn_mark;
typedef struct tn_heap_options { long size; int flags; } tn_heap_options;
extern void tn_one(int);
"""

HELP = """Usage
  -s, --stats  (TENURE_STATS, default 0)
  --cages {off, on or required}  (TENURE_CAGES, default on)
  --limit SIZE  hold at most SIZE
"""


class Compat(TreeTest):
    def setUp(self):
        super().setUp()
        self.write("include/tenure/a.h", HEADER)
        self.link("void tn_one(void) {}")
        for program in ("tenure", "tnjs"):
            self.write(f"bin/{program}", f"#!/bin/sh\necho '{HELP}'").chmod(0o755)
        self.assert_passes(self.check("--record"))

    def link(self, code, major=1):
        self.write("lib/code.c", code)
        self.shell(f"cd lib && gcc -shared code.c -Wl,-soname,lib.so.{major} -o libtenure.so &&"
                   "cp libtenure.so libtenure-malloc.so && cp libtenure.so libtenure-js.so")

    def edit(self, name, changes):
        text = (self.tree / name).read_text()
        for old, new in changes.items():
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.write(name, text)

    def check(self, *arguments):
        return self.run_script("check/compat.py", ".", *arguments)

    def test_additions(self):
        self.edit("include/tenure/a.h", {"flags;": "flags; long more;", "SECOND": "SECOND, TN_NEW"})
        self.edit("bin/tenure", {"off, on": "off, auto, on", "default 0": "default 1"})
        self.link("void tn_one(void) {} void tn_two(void) {}")
        result = self.check()
        self.assert_passes(result)
        self.assertIn("yet to be recorded: tn_two", result.stdout)
        self.assert_passes(self.check("--record"))
        self.assertEqual(self.check().stdout, "")

    def test_libraries(self):
        self.link("void tn_two(void) {}", major=2)
        self.assert_fails(self.check(), "libtenure: tn_one is gone", "libtenure-js: SONAME was")

    def test_declarations_and_constants(self):
        self.edit("include/tenure/a.h", {"(int)": "(long)", "LIMIT 7": "LIMIT 8", "E(x)": "E(x, y)",
                                         "TN_FIRST": "TN_NEW, TN_FIRST"})
        self.assert_fails(self.check(), "tn_one was 'void (int)'", "TN_LIMIT was '7'",
                          "TN_TWICE was", "TN_SECOND was '1', and is '2'")

    def test_layouts(self):
        self.edit("include/tenure/a.h", {"cursor;": "cursor, *more;", "long size": "long a, size"})
        self.assert_fails(self.check(), "tn_mark was '8 bytes'", "tn_heap_options.size was '0 ")

    def test_field_in_padding(self):
        self.edit("include/tenure/a.h", {"flags;": "flags, more;"})
        self.assert_fails(self.check(), "tn_heap_options.more is new, and lies within the 16 bytes")

    def test_flags(self):
        self.edit("bin/tenure", {"TENURE_STATS": "TENURE_COUNTS", "off, on": "on"})
        self.edit("bin/tnjs", {"-s, ": "", "--limit SIZE": "--limit"})
        self.assert_fails(self.check(), "tenure --stats was 'TENURE_STATS'", "--cages off is gone",
                          "tnjs -s is gone", "tnjs --limit VALUE is gone")

    def test_a_break_is_recorded_only_by_force(self):
        self.link("void tn_two(void) {}")
        self.assert_fails(self.check("--record"), "tn_one is gone")
        self.assert_fails(self.check(), "tn_one is gone")
        self.assert_passes(self.check("--record", "--force"))
        self.assert_passes(self.check())

    def test_lost_record(self):
        (self.tree / "tests/compat/recorded/layouts.txt").unlink()
        self.assert_fails(self.check(), "layouts: nothing is recorded")
