"""The prompt, on a terminal and on a pipe."""

import os
import pty
import select
import signal

from shell import PATIENCE_SECONDS, TNJS, ShellTest

UP, LEFT, HOME, KILL_LINE, BACKSPACE = "\x1b[A", "\x1b[D", "\x01", "\x0b", "\x7f"
CONTROL_C, CONTROL_D = "\x03", "\x04"


class Piped(ShellTest):
    def answers(self, *lines):
        return self.output("-i", stdin="\n".join(lines)).splitlines()

    def test_values_are_shown_and_declarations_stay(self):
        self.assertEqual(
            self.answers("let a = 'x'", "", "a", "{a}", "{ let b = 2; b }", "{a: 1, b: 2};"),
            ["undefined", "'x'", "{ a: 'x' }", "2", "{ a: 1, b: 2 }"],
        )

    def test_an_unfinished_entry_goes_on(self):
        self.assertEqual(
            self.answers("1 +", "2", "`a", "b`", "/*", "*/ [", "3]", "{a: 1,", "b: 2} // end"),
            ["3", "'a\\nb'", "[ 3 ]", "{ a: 1, b: 2 }"],
        )

    def test_an_expression_may_await(self):
        self.assertEqual(
            self.answers(
                "x = await new Promise(done =>", "setTimeout(done, 1, 4));", "x + await 1",
                "(await import('tnjs:system')).args", "async function f() { await 1 }", "f",
            ),
            ["4", "5", "[]", "undefined", "[AsyncFunction: f]"],
        )

    def test_await_is_no_name_before_a_bracket_or_a_sign(self):
        self.assertEqual(
            self.answers("await (async () => 1)()", "await [2]", "await -3", "await `4`"),
            ["1", "[ 2 ]", "-3", "'4'"],
        )
        self.assertEqual(self.answers("Promise.resolve('await')"), ["Promise { 'await' }"])

    def test_a_declaration_may_await(self):
        self.assertEqual(
            self.answers(
                "const {args} = await import('tnjs:system');", "let a = await (", "2) // two",
                "var[b] = await [3]", "[args, a, b]",
            ),
            ["undefined", "undefined", "undefined", "[ [], 2, 3 ]"],
        )
        entries = "let a = await 1, b = 2\nconst c = await Promise.reject(4)\nconst c = 5\nc\nc = 6"
        _, output, errors = self.tnjs("-i", stdin=entries)
        self.assertEqual(output, "undefined\n5\n")
        self.assertRegex(errors, r"(?s)SyntaxError: 'await'.*Uncaught 4.*TypeError")

    def test_a_failure_does_not_end_it(self):
        entries = "null.x\n)\nPromise.reject(5)\nawait Promise.reject(6)\nfor (;;);\n7\n[1,"
        status, output, errors = self.tnjs("--timeout", "1", "-i", stdin=entries)
        self.assertEqual((status, output), (0, "Promise { <rejected> 5 }\n7\n"))
        self.assertRegex(
            errors,
            r"(?s)TypeError.*SyntaxError.*Uncaught 5.*Uncaught 6.*timed out.*end of the input",
        )

    def test_it_may_follow_a_script(self):
        self.assertEqual(self.output("-i", "-e", "const a = 6", stdin="a * 7"), "42\n")


class Terminal(ShellTest):
    def start(self):
        self.pid, self.terminal = pty.fork()
        if not self.pid:
            try:
                os.execve(TNJS, [TNJS], {**self.environment, "TERM": "xterm"})
            finally:
                os._exit(127)
        self.addCleanup(os.close, self.terminal)
        self.unread = b""
        self.expect("> ")

    def tearDown(self):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
            os.waitpid(self.pid, 0)

    def expect(self, text):
        while text.encode() not in self.unread:
            if not select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]:
                self.fail(f"no {text!r} in {self.unread!r}")
            self.unread += os.read(self.terminal, 4096)
        self.unread = self.unread.split(text.encode(), 1)[1]

    def type(self, keys, *answers):
        os.write(self.terminal, keys.encode())
        for answer in answers:
            self.expect(answer)

    def enter(self, keys, value):
        self.type(keys + "\r", f"\n{value}\r\n", "> ")

    def leave(self):
        self.type(CONTROL_D, "\n")
        pid, self.pid = self.pid, 0
        self.assertEqual(os.waitpid(pid, 0)[1], 0)

    def test_a_line_is_edited(self):
        self.start()
        self.enter(f"14{LEFT}2+3{HOME}100+", 146)
        self.enter(f"'éü€{BACKSPACE}'.toUpperCase()", "'ÉÜ'")
        self.enter(f"junk{HOME}{KILL_LINE}6 * 7", 42)
        self.leave()

    def test_the_history_outlasts_the_process(self):
        self.start()
        self.enter("n = (globalThis.n ?? 'é') + '!'", "'é!'")
        self.enter(UP, "'é!!'")
        self.enter("2 + 3", 5)
        self.leave()
        self.assertEqual((self.folder / ".tnjs_history").stat().st_mode & 0o077, 0)
        self.start()
        self.enter(UP + UP, "'é!'")
        self.leave()

    def test_an_entry_of_several_lines(self):
        self.start()
        self.type("function twice(x) {\r", "... ")
        self.type("return x * 2\r", "... ")
        self.enter("}", "undefined")
        self.enter("[1,\r\t2].map(twice)", "[ 2, 4 ]")
        self.leave()

    def test_control_c_drops_an_entry_or_stops_a_script(self):
        self.start()
        self.type("[1,\r", "... ")
        self.type(CONTROL_C, "> ")
        self.enter("var kept = 5; kept", 5)
        for endless in "eval('for (;;);')", "await new Promise(done => setTimeout(done, 1e9))":
            self.type(f"print('run' + 'ning'), {endless}\r", "running")
            self.type(CONTROL_C, "interrupted", "> ")
        self.enter("kept + 1", 6)
        self.leave()

    def test_timers_run_while_it_waits(self):
        self.start()
        self.type("void setTimeout(() => print('ti' + 'ck'), 20)\r", "undefined", "tick")
        self.leave()
