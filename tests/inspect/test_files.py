"""Paths as people type them, and files that cannot be written."""

import os
import subprocess

from inspecting import PATIENCE_SECONDS, SUBJECT, InspectionTest, environment

FILES = {"heap_report": "heap report", "gc_log": "collection log", "heap_snapshot": "snapshot",
         "heap_profile": "profile", "trace": "trace"}


class Paths(InspectionTest):
    def test_as_people_type_them(self):
        for typed, name in {" a b.json\r": "a b.json", "50%.json": "50%.json", "5%": "5%",
                            "%%p.json": "%p.json", "%{x}%s": "%{x}%s", "é.JSON": "é.JSON",
                            ".hidden": ".hidden"}.items():
            with self.subTest(typed):
                children = self.play("children", heap_report=typed).split()
                stem, extension = os.path.splitext(name)
                self.assertEqual(self.files(),
                                 {name, *(f"{stem}.{child}{extension}" for child in children)})
                self.assertEqual(self.text(name)[0] == "{", extension.lower() == ".json")
            for path in self.folder.iterdir():
                path.unlink()

    def test_a_tilde_is_the_home_folder(self):
        (self.folder / "%p").mkdir()
        self.execute("env", f"HOME={self.folder}/%p", SUBJECT, "plain", trace="~/trace.json")
        self.assertEqual(self.json("%p/trace.json")[-1]["name"], "end")

    def test_words_that_name_no_file(self):
        self.play("plain", heap_report="JSON ", says=r'(?s:\{"version": 1.*\}\n)')
        self.play("plain", heap_report="yes", says=r"(?s:tenure: heap report.*)")
        self.play("plain", **dict.fromkeys(FILES, "off"))
        self.play("plain", trace="1", says="tenure: ignoring TENURE_TRACE=1: expected a file.*\n")
        self.assertEqual(self.files(), set())


class Failures(InspectionTest):
    def test_each_gives_one_message(self):
        for path, reason in {"/dev/full": "No space left", "no/folder": "No such file",
                             ".": "Is a directory", "x" * 5000: "File name too long"}.items():
            for option, what in FILES.items():
                with self.subTest(option, reason=reason):
                    message = f"tenure: cannot write the {what} .*{reason}.*\n"
                    self.assertTrue(self.play("plain", says=message, **{option: path}))

    def test_the_limit_on_a_files_size(self):
        for option, what in FILES.items():
            with self.subTest(option):
                self.play("with_no_room_for_files", **{option: "file"},
                          says=f"tenure: cannot write the {what} .*File too large\n")

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for errors, path in (subprocess.PIPE, f"/dev/fd/{writer}"), (writer, "1"):
            result = subprocess.run([SUBJECT, "plain"], env=environment(gc_log=path), stderr=errors,
                                    stdout=subprocess.PIPE, pass_fds=[writer],
                                    timeout=PATIENCE_SECONDS)
            self.assertEqual(result.returncode, 0)
            if errors != writer:
                self.assertRegex(result.stderr, rb"\Atenure: cannot write .*Broken pipe\n\Z")

    def test_the_calls_set_errno(self):
        self.play("calls_that_fail", says="(tenure: cannot write the .*\n){5}")
