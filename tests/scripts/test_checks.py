"""Each check passes a clean tree, and names a fault that is planted in it."""

import json
import re
import shutil

from tree import ROOT, TreeTest


class Layers(TreeTest):
    def setUp(self):
        super().setUp()
        for layer in ("pool", "heap", "zone"):
            self.write(f"src/{layer}/{layer}.h", f"void tn_{layer}(void);\n")
            self.write(f"src/{layer}/{layer}.c", f"void tn_{layer}(void) {{}}\n")
            self.write(f"include/tenure/{layer}.h", "#include <stddef.h>\n")
        self.write("js/runtime/runtime.h", "void js_runtime(void);\n")
        self.write("js/runtime/runtime.c", "void js_runtime(void) {}\n")
        self.write("include/tenure/js.h", "")

    def check(self):
        self.shell(
            "for source in src/*/*.c; do object=build/CMakeFiles/tenure_core.dir/$source.o;"
            "mkdir -p ${object%/*}; gcc -Isrc -c $source -o $object; done"
        )
        for source in self.tree.glob("js/*/*.c"):
            folder = f"build/js/CMakeFiles/tenure_js.dir/{source.parent.name}"
            self.shell(f"mkdir -p {folder}; gcc -Iinclude -c {source} -o {folder}/{source.name}.o")
        return self.run_script("check/layers.py", "build")

    def test_downward(self):
        self.write("src/heap/use.c", '#include "pool/pool.h"\nvoid use(void) { tn_pool(); }\n')
        self.write("examples/use.c", "#include <tenure/heap.h>\n")
        self.write("js/api/use.h", '#include "runtime/runtime.h"\n#include <tenure/js.h>\n')
        self.write("js/text/use.c", "#include <tenure/heap.h>\n")
        self.write("cli/tnjs/main.c", "#include <tenure/js.h>\n")
        self.assert_passes(self.check())

    def test_includes(self):
        planted = {
            "src/pool/up.h": ('"heap/heap.h"', "src/heap/heap.h"),
            "src/pool/public.h": ("<tenure/heap.h>", "include/tenure/heap.h"),
            "src/zone/sibling.h": ("<heap/heap.h>", "src/heap/heap.h"),
            "src/zone/relative.h": ('"../heap/heap.h"', "src/heap/heap.h"),
            "include/tenure/heap.h": ('"pool/pool.h"', "src/pool/pool.h"),
            "examples/inside.c": ('"../src/pool/pool.h"', "src/pool/pool.h"),
            "src/zone/engine.h": ("<tenure/js.h>", "include/tenure/js.h"),
            "js/syntax/up.h": ('"runtime/runtime.h"', "js/runtime/runtime.h"),
            "js/api/inside.h": ('"pool/pool.h"', "src/pool/pool.h"),
            "cli/tnjs/inside.c": ('"../../js/runtime/runtime.h"', "js/runtime/runtime.h"),
        }
        for path, (name, _) in planted.items():
            self.write(path, f"#  include {name}\n")
        messages = (f"{path}: includes {found}" for path, (_, found) in planted.items())
        self.assert_fails(self.check(), *messages)

    def test_call_without_an_include(self):
        self.write("src/zone/use.c", "void tn_heap(void);\nvoid use(void) { tn_heap(); }\n")
        self.write("js/text/use.c", "void js_runtime(void);\nvoid up(void) { js_runtime(); }\n")
        self.assert_fails(
            self.check(),
            "src/zone/use.c: uses tn_heap from src/heap/heap.c",
            "js/text/use.c: uses js_runtime from js/runtime/runtime.c",
        )

    def test_unknown_layer(self):
        self.write("src/extra/extra.h", "")
        self.write("js/extra/extra.h", "")
        self.assert_fails(self.check(), "src/extra/extra.h: belongs to no", "js/extra/extra.h: bel")


class Exports(TreeTest):
    def check(self, core, link=""):
        self.write("include/tenure/a.h", "TN_API __attribute__((cold)) void *\ntn_one(void);\n")
        self.write("core.c", core)
        listed = re.sub("#.*", "", (ROOT / "scripts/check/drop-in-symbols.txt").read_text())
        self.write("preload.c", "".join(f"void {name}(void) {{}}\n" for name in listed.split()))
        self.shell(
            "mkdir -p lib && gcc -fno-builtin -fPIC -c core.c preload.c &&"
            f"ar rc lib/libtenure.a core.o && gcc -shared core.o {link} -o lib/libtenure.so &&"
            "gcc -shared core.o preload.o -o lib/libtenure-malloc.so"
        )
        return self.run_script("check/exports.py", ".")

    def add_engine(self, code, link=""):
        self.write("include/tenure/js.h", "TN_API void tn_js_one(void);\n")
        self.write("js/engine.c", code)
        self.write("main.c", "int main(void) {}")
        self.shell(
            "mkdir lib bin && gcc -fPIC -c js/engine.c && ar rc lib/libtenure-js.a engine.o &&"
            f"gcc -shared engine.o {link} -o lib/libtenure-js.so && gcc main.c {link} -o bin/tnjs"
        )

    def test_engine_faults(self):
        self.add_engine("void js_inner(void) {}", "-Wl,--no-as-needed -lstdc++")
        self.assert_fails(
            self.check("void tn_one(void) {} void tn_js_one(void) {}"),
            "libtenure.so: exports tn_js_one",
            "libtenure-js.a: exports js_inner",
            "libtenure-js.so: lacks tn_js_one",
            "libtenure-js.so: needs libstdc++",
            "tnjs: needs libstdc++",
        )

    def test_exact(self):
        self.add_engine("void tn_js_one(void) {}", "-Wl,--no-as-needed -lm")
        self.assert_passes(self.check("void tn_one(void) {}"))

    def test_missing_and_extra(self):
        libraries = ("libtenure.a", "libtenure.so", "libtenure-malloc.so")
        faults = ("lacks tn_one", "exports tn_two")
        messages = (f"{library}: {fault}" for library in libraries for fault in faults)
        self.assert_fails(self.check("void tn_two(void) {}"), *messages)

    def test_hidden_name_left_in_the_archive(self):
        result = self.check('void tn_one(void) {} int __attribute__((visibility("hidden"))) own;')
        self.assert_fails(result, "libtenure.a: exports own")

    def test_other_library(self):
        result = self.check("void tn_one(void) {}", "-Wl,--no-as-needed -lm")
        self.assert_fails(result, "libtenure.so: needs libm.so.6")


class Headers(TreeTest):
    def test_faults(self):
        shutil.copytree(ROOT / "include", self.tree / "include")
        for adapter in self.tree.glob("include/tenure/*.hpp"):
            adapter.write_text("")  # they take most of the time
        self.write("include/tenure/needy.h", "size_t size(void);\n")
        self.write("include/tenure/only_c.h", "extern int class;\n")
        gc = self.tree / "include/tenure/gc/types.h"
        gc.write_text(gc.read_text().replace("< 512", "< 1024"))
        result = self.run_script("check/headers.sh")
        self.assert_fails(
            result,
            "gcc -std=c11: include/tenure/needy.h does not compile alone",
            "clang -std=c++17: include/tenure/only_c.h does not compile alone",
            "TN_REF accepts out_of_reach",
        )
        self.assertNotIn("heap.h does not compile", result.stdout)


class Lint(TreeTest):
    def setUp(self):
        super().setUp()
        for name in (".clang-format", ".clang-tidy", ".flake8"):
            shutil.copy(ROOT / name, self.tree)
        self.write(".ci/run", "#!/bin/sh\ntrue\n")
        self.write("tool.py", "count: int = 1\n")
        self.write("tests/a.c", '#include "a.h"\n')
        self.write("tests/a.h", "int a(void);\n")
        self.write("build/generated.c", "not  code")
        entry = {"directory": str(self.tree), "file": "tests/a.c", "command": "clang -c tests/a.c"}
        self.write("build/compile_commands.json", json.dumps([entry]))

    def test_clean(self):
        self.assert_passes(self.run_script("lint.sh", "build"))

    def test_faults(self):
        self.write("tests/a.h", "enum  { SIZE = sizeof(sizeof(int)) };\n")
        self.write("b.c", "int b(int *p) { return p ? 0 : *p; }\n")
        self.write("tool.py", "def untyped(x):\n    return x \n")
        self.write("tool.sh", "#!/bin/sh\nrm $1\n")
        checks = ("clang-format", "shellcheck", "flake8", "mypy", "clang-tidy")
        result = self.run_script("lint.sh", "build")
        self.assert_fails(result, *(f"lint: {check} failed" for check in checks))
        self.assert_fails(result, "bugprone-sizeof-expression", "core.NullDereference")
