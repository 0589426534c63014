"""setup.sh, on a PATH where the package tools are mocks."""

import shutil

from tree import TreeTest


class Setup(TreeTest):
    def setUp(self):
        super().setUp()
        self.log = self.write("log", "")
        self.mock("id", "echo 0")
        self.mock("cmake", "true")
        for tool in ("awk", "env", "grep", "sed", "tr"):
            (self.tree / "bin" / tool).symlink_to(shutil.which(tool))

    def mock(self, name, body):
        self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)

    def be_debian(self):
        self.mock("apt-get", 'echo "apt-get $*" >>log')
        packages = "installed here \ninstalled new64 old (= 1), older\nconfig-files removed "
        self.mock("dpkg-query", f"echo '{packages}'")

    def set_up(self, text):
        self.write("list", text)
        return self.run_script("setup.sh", "list", env={"PATH": str(self.tree / "bin")})

    def test_nothing_missing(self):
        self.be_debian()
        result = self.set_up("# comment\r\n\r\nhere \r\nold\nabsent | older\ncmake")
        self.assert_passes(result)
        self.assertEqual(result.stdout + self.log.read_text(), "")

    def test_installs_only_what_is_missing(self):
        self.be_debian()
        result = self.set_up("here\nremoved\nher\nremoved\na | b\n")
        self.assert_passes(result)
        self.assertEqual(result.stdout, "Missing packages: removed, her, a|b\n")
        self.assertRegex(self.log.read_text(), r"^apt-get.* update\n.* removed, her, a\|b\n$")

    def test_adds_the_architecture_of_a_foreign_package(self):
        self.be_debian()
        self.mock("dpkg", 'echo "dpkg $*" >>log')
        self.assert_passes(self.set_up("here\nhere:arm64\n"))
        expected = r"^dpkg --add-architecture arm64\n.* update\n.* here:arm64\n$"
        self.assertRegex(self.log.read_text(), expected)

    def test_needs_sudo_unless_root(self):
        self.be_debian()
        self.mock("id", "echo 1000")
        self.assert_fails(self.set_up("absent"), "Missing packages: absent", "no sudo")
        self.mock("sudo", 'echo "sudo $*" >>log')
        self.assert_passes(self.set_up("absent"))
        self.assertRegex(self.log.read_text(), r"^sudo .* update\nsudo .* absent\n$")

    def test_failed_installation(self):
        self.be_debian()
        self.mock("apt-get", "exit 100")
        self.assert_fails(self.set_up("absent"), "could not install")

    def test_elsewhere(self):
        self.mock("jq", "true")
        self.assert_passes(self.set_up("cmake\njq"))
        result = self.set_up("cmake\nlibcmocka-dev\nz3")
        self.assert_fails(result, "Missing packages: libcmocka-dev, z3\n")
