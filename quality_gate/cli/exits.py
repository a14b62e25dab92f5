"""Turns every failure into a message and an exit code."""

import gc
import os
import signal
import sys
from collections.abc import Callable

from quality_gate.errors import UserError, bug_report, system_refusal
lazy from quality_gate.reporters.text import printable

GATE_FAILED = 1
BAD_INPUT = 2
OUR_BUG = 3
INTERRUPTED = 130
PIPE_CLOSED = 141
EXIT_CODES = {"pass": 0, "fail": GATE_FAILED, "not-judged": BAD_INPUT}


def exit_code_of(command: Callable[[], object]) -> int:
    """Runs a command, which returns its exit code, or None for 0."""
    # numpy would start threads for linear algebra that is never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Histories are millions of small records without cycles: looking for cycles costs a third of a run.
    gc.set_threshold(1_000_000)
    # A cancelled CI job ends as cleanly as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # A stream that the caller closed is None.
    sys.stdout, sys.stderr = (stream or open(os.devnull, "w") for stream in (sys.stdout, sys.stderr))  # noqa: PTH123, SIM115
    try:
        outcome = command()
    except UserError as error:
        return _fail(str(error), BAD_INPUT)
    except BrokenPipeError:
        return pipe_closed()
    except OSError as error:
        return _fail(system_refusal(error), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("QUALITY_GATE_DEBUG"):
            raise
        return _fail(bug_report(error), OUR_BUG)
    # Or Python would search all that it holds for garbage on its way out.
    gc.freeze()
    return outcome if isinstance(outcome, int) else 0


def pipe_closed() -> int:
    """What is still buffered goes nowhere, or Python would complain of it on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return PIPE_CLOSED


def _fail(message: str, code: int) -> int:
    print("Error: " + "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return code
