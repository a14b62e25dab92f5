"""Decides when each open file is judged, and what is shown meanwhile."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path

from quality_gate.errors import UserError
from quality_gate.git.remembering import Stamp
from quality_gate.results.check import Finding
from quality_gate.servers.background import BackgroundProcess, Crashed
from quality_gate.servers.lsp import gate_jobs
from quality_gate.servers.lsp.documents import Document
from quality_gate.servers.lsp.gate_jobs import Judgement
from quality_gate.servers.lsp.problems import Problem, problem_of, refusal

SECONDS_FOR_A_FIRST_PLAN = 0.04
"""From the edit. A new finding whose plan takes longer is shown without it first."""
SECONDS_BEFORE_A_NEW_PLAN = 0.25
SECONDS_OF_A_PAUSE = 2
_OF_BROKEN_CODE = ("not-analysed", "not-judged")


class Diagnoser:
    def __init__(self, gate: BackgroundProcess, publish: Callable[[Document, list[Problem]], None]) -> None:
        self.documents: dict[str, Document] = {}
        self._gate, self._send = gate, publish
        self._stamps: dict[Path, Stamp] = {}
        self._turn = asyncio.Lock()

    def opened(self, document: Document) -> None:
        self.closed(document.uri)
        self.documents[document.uri] = document
        self._start(document, self._judge_fully(document, read_disk=True))

    def edited(self, document: Document) -> None:
        document.is_saved = False
        self._start(document, self._follow_typing(document))

    def saved(self, document: Document) -> None:
        document.is_saved, document.has_crashed = True, False
        self._start(document, self._settle(document))

    def closed(self, uri: str) -> None:
        if (document := self.documents.pop(uri, None)) and document.task:
            document.task.cancel()
            if not document.is_saved:
                self._revisit_neighbours(document)

    async def look_for_changes(self) -> list[Path]:
        """Judges again the files of each repository whose commit, config or baseline changed, and returns those."""
        roots = {root for document in self.documents.values() if (root := document.root)}
        earlier, self._stamps = self._stamps, await self._gate.run(gate_jobs.stamps, roots)
        changed = [root for root, stamp in self._stamps.items() if stamp != earlier.get(root)]
        for document in self.documents.values() if changed else ():
            if document.root in changed and not document.is_being_typed:
                self._start(document, self._revisit(document))
        return changed

    def _start(self, document: Document, work: Coroutine[None, None, None]) -> None:
        """What was under way for the document is out of date."""
        if document.task:
            document.task.cancel()
        document.task = asyncio.create_task(work)

    def _revisit_neighbours(self, document: Document) -> None:
        """Code may have moved between it and them."""
        root = document.root
        for other in self.documents.values():
            if root and other is not document and other.root == root and (not other.task or other.task.done()):
                self._start(other, self._revisit(other))

    async def _revisit(self, document: Document) -> None:
        """One at a time, so that a keystroke never waits for them all."""
        async with self._turn:
            await self._judge_fully(document)

    async def _follow_typing(self, document: Document) -> None:
        with self._showing_failure(document):
            await self._judge_keystroke(document)
        await asyncio.sleep(SECONDS_OF_A_PAUSE)
        await self._settle(document)

    async def _settle(self, document: Document) -> None:
        await self._judge_fully(document, read_disk=True)
        self._revisit_neighbours(document)

    async def _judge_keystroke(self, document: Document) -> None:
        """Half-typed code keeps the findings that it had, and a finding keeps its plan until there is a new one."""
        deadline = asyncio.get_running_loop().time() + SECONDS_FOR_A_FIRST_PLAN
        judgement = await self._judge(document, document.syntax_errors, read_disk=False)
        problems = self._problems(document, judgement.findings) if judgement else []
        if not judgement or document.loses_a_function(judgement.functions, [problem.line for problem in problems]):
            self._publish(document)
            return
        earlier = {problem.key: problem for problem in document.problems_now()}
        document.accept([problem.with_plan_of(earlier.get(problem.key)) for problem in problems])
        document.syntax_errors = judgement.syntax_errors
        if not problems:
            self._publish(document)
        elif all(problem.key in earlier for problem in problems):
            self._publish(document)
            await asyncio.sleep(SECONDS_BEFORE_A_NEW_PLAN)
            await self._plan(document)
        else:
            without_plans = asyncio.get_running_loop().call_at(deadline, self._publish, document)
            try:
                await self._plan(document)
            finally:
                without_plans.cancel()

    async def _judge_fully(self, document: Document, read_disk: bool = False) -> None:
        """Code that is still broken gets the finding that says so, beside those that it had."""
        with self._showing_failure(document):
            judgement = await self._judge(document, None, read_disk)
            assert judgement
            known = document.syntax_errors
            if judgement.is_judged or known is None or judgement.syntax_errors <= known:
                await self._plan(document)
                document.syntax_errors = judgement.syntax_errors
                return
            problems = self._problems(document, judgement.findings)
            held = [problem for problem in document.problems_now() if problem.rule not in _OF_BROKEN_CODE]
            document.accept([*held, *(problem for problem in problems if problem.rule in _OF_BROKEN_CODE)])
            self._publish(document)

    async def _judge(self, document: Document, most_errors: int | None, read_disk: bool) -> Judgement | None:
        arguments = (self._unsaved_beside(document), most_errors, read_disk)
        try:
            return await self._gate.run(gate_jobs.judge, document.buffer, *arguments)
        except Crashed:
            document.has_crashed = True
            return await self._gate.run(gate_jobs.judge, document.buffer, *arguments)

    async def _plan(self, document: Document) -> None:
        findings = await self._gate.run(gate_jobs.plan, document.buffer, self._unsaved_beside(document))
        document.accept(self._problems(document, findings))
        self._publish(document)

    def _publish(self, document: Document) -> None:
        """Each version gets an answer, but never the same one twice."""
        if (shown := (document.version, document.problems_now())) != document.shown:
            document.shown = shown
            self._send(document, shown[1])

    def _problems(self, document: Document, findings: list[Finding]) -> list[Problem]:
        return [problem_of(finding, document.root) for finding in findings]

    def _unsaved_beside(self, document: Document) -> dict[Path, str]:
        return {each.path: each.text for each in self.documents.values() if not each.is_saved and each is not document}

    @contextmanager
    def _showing_failure(self, document: Document) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            document.accept([refusal(str(error))])
            self._publish(document)
