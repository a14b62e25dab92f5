"""JUnit XML: an error is a failed test, a warning a passed one with output, and a suppression a skipped one.

A file that was left out is skipped too, and one that could not be judged is a test in error.
"""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from quality_gate.reporters.check import _words as words
from quality_gate.reporters.text import printable
from quality_gate.results.check import Check, Finding, Outcome, Suppression

_TAGS: dict[Outcome, str] = {"not-judged": "error", "left-out": "skipped"}


def render(check: Check) -> str:
    root = Element("testsuites", name="quality-gate")
    suite = SubElement(root, "testsuite", name="quality-gate")
    for finding in check["findings"]:
        case, message = _case(suite, finding), printable(finding["message"])
        text = "\n".join(map(printable, words.with_advice(finding)))
        if finding["level"] == "error":
            SubElement(case, "failure", type=finding["rule"], message=message).text = text
        else:
            SubElement(case, "system-out").text = text
    for entry in check["suppressed"]:
        SubElement(_case(suite, entry), "skipped", message=printable(entry["reason"]))
    for kind, tag in _TAGS.items():
        for reason, paths in words.by_reason(check, kind).items():
            for path in map(printable, paths):
                case = SubElement(suite, "testcase", classname=path, name=kind, file=path)
                SubElement(case, tag, message=printable(reason))
    # Most services take a report without tests for a broken one.
    if not len(suite):
        SubElement(suite, "testcase", classname="quality-gate", name="no findings")
    counts = {
        "tests": str(len(suite)),
        "failures": str(check["summary"]["errors"]),
        "errors": str(len(suite.findall("*/error"))),
    }
    root.attrib |= counts
    suite.attrib |= counts | {"skipped": str(len(suite.findall("*/skipped")))}
    SubElement(suite, "system-out").text = "\n".join(map(printable, [*check["notices"], words.outcome(check)]))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _case(suite: Element, entry: Finding | Suppression) -> Element:
    path, name = printable(entry["path"]), printable(entry["function"] or f"line {entry['line']}")
    # GitLab drops all but the first of several tests with one name.
    return SubElement(suite, "testcase", classname=path, name=f"{name}: {entry['rule']} ({len(suite) + 1})", file=path)
