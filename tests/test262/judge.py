"""Runs one test in every mode that it asks for, and says how it ended."""

import enum
import shlex
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path

from cases import Case, Negative

MODE_FLAGS: dict[str, list[str]] = {"sloppy": [], "strict": ["--strict"], "module": ["--module"]}

Run = subprocess.CompletedProcess[str]


class Verdict(enum.Enum):
    PASSED = "passed"
    FAILED = "failed"
    TIMED_OUT = "timed out"
    CRASHED = "crashed"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    reason: str = ""
    command: str = ""  # repeats the run that went wrong


def first_line(run: Run) -> str:
    """The line of output that best says what went wrong: the error's name and message, if any."""
    lines = (run.stderr.strip() or run.stdout.strip() or "no output").splitlines()
    return next((line for line in lines if line.split(":")[0].endswith("Error")), lines[0])


def crash(run: Run) -> str | None:
    if run.returncode < 0:
        return f"{signal.strsignal(-run.returncode)}: {first_line(run)}"
    # A sanitizer exits with the status of an uncaught error.
    if run.returncode > 1 or "Sanitizer" in run.stderr or ": runtime error: " in run.stderr:
        return f"status {run.returncode}: {first_line(run)}"
    return None


def positive_fault(case: Case, run: Run) -> str | None:
    if run.returncode != 0:
        return first_line(run)
    if "async" not in case.flags:
        return None
    lines = run.stdout.splitlines()
    failure = next((line for line in lines if line.startswith("Test262:AsyncTestFailure")), None)
    return failure or (None if "Test262:AsyncTestComplete" in lines else "$DONE was not called")


def negative_fault(negative: Negative, run: Run) -> str | None:
    names = (line.split(":")[0] for line in run.stderr.splitlines())
    if run.returncode != 0 and negative.type in names:
        return None
    return f"expected {negative.type}, got {first_line(run) if run.returncode else 'no error'}"


def has_unclear_phase(case: Case) -> bool:
    """Whether the error that the test expects could also come from another phase.

    A test that must not be evaluated begins by throwing something else, and only a SyntaxError can
    come from parsing. That leaves parsing to be told from a module's resolution or from evaluation.
    """
    if not case.negative or case.negative.type != "SyntaxError":
        return False
    return "module" in case.flags or case.negative.phase != "parse"


def phase_fault(negative: Negative, check: Run) -> str | None:
    if negative.phase == "parse":
        return None if check.returncode else "expected the error while parsing, but it came later"
    return f"expected the source to parse, got {first_line(check)}" if check.returncode else None


@dataclass(frozen=True)
class Judge:
    engine: list[str]
    harness: Path
    timeout_seconds: float

    def run(self, case: Case, flags: list[str]) -> Run:
        command = [*self.engine, "--test262", *flags]
        for name in case.harness_files():
            command += ["--include", f"{self.harness}/{name}"]
        return subprocess.run(
            [*command, str(case.path)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=self.timeout_seconds,
        )

    def judge_mode(self, case: Case, mode: str) -> Outcome:
        run = self.run(case, MODE_FLAGS[mode])
        fault = negative_fault(case.negative, run) if case.negative else positive_fault(case, run)
        if case.negative and not fault and not crash(run) and has_unclear_phase(case):
            run = self.run(case, [*MODE_FLAGS[mode], "--check"])
            fault = phase_fault(case.negative, run)
        if reason := crash(run):
            return Outcome(Verdict.CRASHED, f"{mode}: {reason}", shlex.join(run.args))
        if fault:
            return Outcome(Verdict.FAILED, f"{mode}: {fault}", shlex.join(run.args))
        return Outcome(Verdict.PASSED)

    def judge(self, case: Case) -> Outcome:
        """The first failure, unless a later mode crashes or times out, which must not be hidden."""
        result = Outcome(Verdict.PASSED)
        for mode in case.modes():
            try:
                outcome = self.judge_mode(case, mode)
            except subprocess.TimeoutExpired as expired:
                reason = f"{mode}: still running after {self.timeout_seconds:g} s"
                return Outcome(Verdict.TIMED_OUT, reason, shlex.join(expired.cmd))
            if outcome.verdict is Verdict.CRASHED:
                return outcome
            if result.verdict is Verdict.PASSED:
                result = outcome
        return result
