"""What console writes to standard error. The scripts in tests/js/scripts/shell check the rest."""

import subprocess

from shell import TNJS, ShellTest


class Console(ShellTest):
    def test_complaints_go_to_standard_error(self):
        script = """console.warn('w%d', 1); console.error([2]); console.assert(true, 'no');
console.assert(0); console.assert(null, 'is %s', 'bad'); console.timeEnd('t');
(function f() { console.trace('here') })()"""
        status, output, errors = self.tnjs("-e", script)
        self.assertEqual((status, output), (0, ""))
        self.assertRegex(
            errors,
            r"^w1\n\[ 2 \]\nAssertion failed\nAssertion failed: is bad\n"
            r"console.time has not started t\nTrace: here\n(.*\n)?    at f \(<eval>:3:",
        )

    def test_the_two_streams_keep_their_order(self):
        script = "print(1); console.error(2); print(3); throw 4"
        done = subprocess.run(
            [TNJS, "-e", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.assertTrue(done.stdout.startswith(b"1\n2\n3\n<eval>"))

    def test_a_long_array_is_shown_in_little_memory(self):
        script = "const list = Array(3e6).fill(1); list.name = 'n'; console.log(list)"
        output = self.output("--memory-limit", "64M", "-e", script)
        self.assertRegex(output, r"^\[(\s+1,){100}\s+\.\.\. 2999900 more items,\s+name: 'n'\n\]\n$")

    def test_its_methods_can_be_listed_and_copied(self):
        script = "({...console}).log(Object.keys(console).includes('warn'))"
        self.assertEqual(self.output("-e", script), "true\n")

    def test_a_stopwatch(self):
        output = self.output("-e", "console.time(); console.timeLog(); console.timeEnd()")
        self.assertRegex(output, r"^(default: \d+\.\d{3}ms\n){2}$")
        output = self.output("-e", "console.time('%d'); console.timeLog('%d', 'at', [1])")
        self.assertRegex(output, r"^%d: \d+\.\d{3}ms at \[ 1 \]\n$")
