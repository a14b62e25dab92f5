"""The program. Nothing is imported yet, so this is where a fork costs least."""

import sys

from quality_gate.forking import end_under_watch
lazy from quality_gate.cli.hook import run_as_a_hook
lazy from quality_gate.cli.main import main as run_command


def _check() -> int:
    code = run_as_a_hook(sys.argv[2:])
    return run_command() if code is None else code


def main() -> int:
    if sys.argv[1:2] == ["check"]:
        end_under_watch(_check)
        return _check()
    return run_command()


if __name__ == "__main__":
    raise SystemExit(main())
