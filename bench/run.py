#!/usr/bin/env python3
"""Measures Tenure beside its peers. docs/performance.md gives the method."""

import sys

from harness.cli import main

if __name__ == "__main__":
    sys.exit(main())
