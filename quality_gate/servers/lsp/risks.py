"""Puts the ranking of the last commit on the lines of a buffer, in words."""

from typing import NamedTuple

from quality_gate.reporters.text import markdown_text, printable
from quality_gate.reporters.wording import shortened
from quality_gate.servers.background import BackgroundProcess
from quality_gate.servers.line_map import LineMap
from quality_gate.servers.lsp import gate_jobs, history_jobs
from quality_gate.servers.lsp.documents import Document
lazy from quality_gate.commands.explain.functions import FunctionRisk

SHARE_WITH_A_LENS = 0.1
FIXES_IN_A_HOVER = 8
LONGEST_LENS_PART = 70


class PlacedRisk(NamedTuple):
    first_line: int
    name_line: int
    risk: FunctionRisk

    @property
    def is_among_the_riskiest(self) -> bool:
        risk = self.risk
        return risk.rank <= max(SHARE_WITH_A_LENS * risk.among, 1) and bool(risk.reasons or risk.fixes)


async def placed_risks(document: Document, gate: BackgroundProcess, history: BackgroundProcess) -> list[PlacedRisk]:
    """Of the functions that are among the riskiest, or were fixed. They are looked for in the last text that parsed."""
    if not (root := document.root):
        return []
    buffer = document.buffer
    if not (found := await gate.run(gate_jobs.whereabouts, buffer, document.syntax_errors)):
        buffer = buffer._replace(text=document.judged_text)
        found = await gate.run(gate_jobs.whereabouts, buffer, None)
    assert found
    path, heads = found
    risks = await history.run(history_jobs.risks_in, root, path) if heads else []
    line_now = LineMap(buffer.text, document.text).new_line
    placed = [
        PlacedRisk(line_now(head[0]), line_now(head[1]), risk) for risk in risks if (head := heads.get(risk.name))
    ]
    return [each for each in placed if each.is_among_the_riskiest or each.risk.fixes]


def lens_title(risk: FunctionRisk) -> str:
    parts = [_rank(risk), *risk.reasons[:1]]
    if risk.fixes:
        parts.append(f"last fix: {risk.fixes[0]['title']}")
    return printable(" · ".join(shortened(part, LONGEST_LENS_PART) for part in parts))


def risk_in_markdown(risk: FunctionRisk) -> str:
    blocks = [f"**{markdown_text(risk.name)}**: {_rank(risk)}", bullets(risk.reasons)]
    if risk.fixes:
        fixes = [f"{fix['date']} {fix['commit'][:10]} {fix['title']}" for fix in risk.fixes[:FIXES_IN_A_HOVER]]
        if more := len(risk.fixes) - len(fixes):
            fixes.append(f"and {more} more, which quality-gate explain lists")
        blocks += ["Past fixes:", bullets(fixes)]
    return "\n\n".join(filter(None, blocks))


def bullets(items: list[str]) -> str:
    return "\n".join(f"- {markdown_text(item)}" for item in items)


def _rank(risk: FunctionRisk) -> str:
    return f"risk rank {risk.rank:,} of {risk.among:,} functions"
