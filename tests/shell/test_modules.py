"""Importing files, and the module "tnjs:system"."""

import json

from shell import ShellTest


class Imports(ShellTest):
    def test_a_linked_script_imports_from_beside_its_file(self):
        self.write("tool/part.mjs", "print('part')")
        (self.folder / "link").symlink_to(self.write("tool/main.js", "import('./part.mjs')"))
        self.assertEqual(self.output("link"), "part\n")

    def test_a_module_by_its_extension_or_the_flag(self):
        script = "print(this, await 1)"
        self.assertEqual(self.output(self.write("a.mjs", script)), "undefined 1\n")
        self.assertEqual(self.output("--module", self.write("a.js", script)), "undefined 1\n")
        self.assertEqual(self.output("-m", stdin=script), "undefined 1\n")

    def test_a_file_runs_once_by_whatever_path(self):
        self.write("lib é/once.js", "import '../app/main.mjs'; print('once')")
        (self.folder / "link").symlink_to("lib é")
        once = self.folder / "lib é" / "once.js"
        paths = ["../lib é/once.js", "./../link/once.js", str(once), once.as_uri()]
        imports = "".join(f"import {json.dumps(path)};" for path in paths)
        self.write("app/main.mjs", imports + "print('main')")
        self.assertEqual(self.output("./app/../app/main.mjs"), "once\nmain\n")

    def test_a_script_imports_from_its_own_folder(self):
        self.write("app/a b.mjs", "const {url, filename, dirname} = import.meta;"
                   "export default [url, filename, dirname]")
        self.write("app/main.js", "import('./a b.mjs').then(m => print(m.default.join('\\n')))")
        path = self.folder / "app" / "a b.mjs"
        self.assertEqual(self.output("app/main.js"), f"{path.as_uri()}\n{path}\n{path.parent}\n")

    def test_a_failed_import_names_both_files(self):
        self.assert_fails([self.write("a.mjs", "import './no.mjs'")], "'./no.mjs' from a.mjs: No")
        self.assert_fails([self.write("a.mjs", "import 'fs'")], "a path starts with ./")
        self.assert_fails([self.write("a.mjs", f"import './{'x' * 5000}'")], "name too long")
        self.write("b.mjs", "\nexport let")
        self.assert_fails([self.write("a.mjs", "import './b.mjs'")], "b.mjs:2:8\nexport let\n")

    def test_an_await_at_the_top_waits_for_timers(self):
        wait = "await new Promise(done => setTimeout(done, 1));"
        self.assertEqual(self.output("-m", "-e", wait + "setTimeout(print, 1, 'last')"), "last\n")
        self.assert_fails(["-m", "-e", "setInterval(() => {}, 1);" + wait + "null.x"], "TypeError")
        self.assert_fails(["-m", "-e", "await new Promise(() => {})"], "nothing can settle")

    def test_a_time_out_ends_a_wait(self):
        for script in "setTimeout(print, 1e9)", "setInterval(() => {}, 1)":
            self.assert_fails(["--timeout", "0.05", "-e", script], "timed out")


class System(ShellTest):
    def module(self, script):
        return self.write("a.mjs", "import * as system from 'tnjs:system';" + script)

    def test_arguments_and_the_environment(self):
        self.environment["GREETING"] = "é=1"
        script = self.module("console.log(system.args, system.env.GREETING, system.env.ABSENT)")
        self.assertEqual(self.output(script, "-x", "y"), "[ '-x', 'y' ] é=1 undefined\n")

    def test_files_are_written_and_read(self):
        script = """
            system.writeFile('é.txt', 'old');
            system.writeFile('é.txt', 'é\\0');
            system.appendFile('é.txt', Uint8Array.of(64, 65, 66).subarray(1));
            print(JSON.stringify(system.readText('é.txt')), system.readBytes('é.txt'));
            print(system.readText('marked'), system.readText('wide'),
                system.readBytes('empty').length)
        """
        self.write("marked", "ü".encode("utf-8-sig"))
        self.write("wide", "ü".encode("utf-16"))
        self.write("empty", "")
        self.assertEqual(self.output(self.module(script)), '"é\\u0000AB" 195,169,0,65,66\nü ü 0\n')

    def test_a_failure_can_be_caught_and_loses_nothing(self):
        self.write("kept", "data")
        script = """
            for (const [name, ...rest] of [['readText', 'no'], ['readBytes', '.'],
                ['writeFile', 'no/a', ''], ['writeFile', '/dev/full', 'x'], ['readText', 'kept\\0'],
                ['readText'], ['writeFile', 'kept', {}], ['exit', 256], ['exit', 'x']])
                try { system[name](...rest) } catch (error) { print(error.code ?? error.name) }
        """
        self.assertEqual(
            self.output(self.module(script)).split(),
            ["ENOENT", "EISDIR", "ENOENT", "ENOSPC"] + ["TypeError"] * 3 + ["RangeError"] * 2,
        )
        self.assertEqual((self.folder / "kept").read_text(), "data")

    def test_standard_input_by_line_and_whole(self):
        script = "const {readLine: line, readInput: rest} = system;"
        script += "console.log([line(), line(), rest(), line(), rest()])"
        for encoding in ["utf-8", "utf-16-le", "utf-16-be"]:
            self.assertEqual(
                self.output(self.module(script), stdin="\ufeffé\u010a\r\n\nb\nc".encode(encoding)),
                "[ 'é\u010a', '', 'b\\nc', null, '' ]\n",
            )

    LINES = "for (let line; (line = system.readLine()) !== null;) print(escape(line))"

    def test_lines_have_any_ending(self):
        long = "x" * 1000
        for encoding in ["utf-8", "utf-16-le", "utf-16-be"]:
            for text, lines in [("", ""), (f"a\r\r\n{long}\n\rb\r\n", f"a\n\n{long}\n\nb\n")]:
                stdin = ("\ufeff" + text).encode(encoding)
                self.assertEqual(self.output(self.module(self.LINES), stdin=stdin), lines)
        rest = self.module("system.readLine(); print(escape(system.readInput()))")
        self.assertEqual(self.output(rest, stdin="a\r\n\nb\r\n"), "%0Ab%0D%0A\n")

    def test_lines_in_an_older_encoding_get_one_warning(self):
        stdin = "a\nÿþbc\né".encode("cp1252")
        status, output, errors = self.tnjs(self.module(self.LINES), stdin=stdin)
        self.assertEqual((status, output), (0, "a\n%uFFFD%uFFFDbc\n%uFFFD\n"))
        self.assertRegex(errors, r"\Atnjs: <stdin>:2: warning: byte 0xFF is not UTF-8.*\n\Z")

    def test_input_past_the_memory_limit_is_not_read(self):
        for call in "readLine", "readInput":
            for mark in b"", b"\xff\xfe":
                script = self.module(f"system.readLine(); system.{call}()")
                stdin = mark + b"\n" + bytes(5 << 20)
                errors = self.tnjs("--memory-limit", "4M", script, stdin=stdin)[2]
                self.assertIn("larger than the memory limit", errors)

    def test_data_of_the_wrong_type(self):
        self.assert_fails([self.module("system.write(5)")], "must be a string, a buffer or a view")

    def test_exit_is_at_once_and_keeps_the_output(self):
        script = "system.write('a'); system.write(Uint8Array.of(98)); setTimeout(print);"
        script += "try { system.exit(7) } finally { print('later') }"
        self.assertEqual(self.tnjs(self.module(script)), (7, "ab", ""))
