"""Seeded JavaScript programs that warm their functions and then change what those assumed.

A program is a random expansion of a grammar (grammar.py), to which each other module adds the rules
of one subject. Every program ends soon, whatever its values turn out to be:

- A loop has a counter that nothing else writes.
- A function calls only earlier ones. Methods and constructors call none, and accessors, traps and
  valueOf do not even convert a value.
- What is stored or passed is a `kept` expression, in which no string can double.
- Stores keep arrays short, and put no array inside another.
"""

from . import accesses, calls, changes, loops, operators, statements, values, world
from .program import generate

__all__ = ["accesses", "calls", "changes", "generate", "loops", "operators", "statements",
           "values", "world"]
