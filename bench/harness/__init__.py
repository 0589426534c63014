"""The benchmark harness.

A suite (suites/) lists workloads, each with one job per contender. `schedule` runs the jobs through
`launch` into `results`, from which the suite makes a `report` for the terminal and for `docs`.
"""
