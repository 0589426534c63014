"""Lists each test in a JUnit file with its outcome, so that two runs can be compared."""

import sys
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    for tag in ("error", "failure", "skipped"):
        if case.find(tag) is not None:
            return tag
    return "passed"


def main() -> None:
    cases = ElementTree.parse(sys.argv[1]).iter("testcase")
    print(*sorted(f"{outcome(case)} {case.get('name')}" for case in cases), sep="\n")


if __name__ == "__main__":
    main()
