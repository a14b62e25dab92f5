"""Connects the protocol's messages to the gate and the ranking. A file's repository is found from its own path."""

import asyncio
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from quality_gate import __version__
from quality_gate.errors import UserError
from quality_gate.languages import language_of
from quality_gate.reporters.text import markdown_text
from quality_gate.servers.background import BackgroundProcesses
from quality_gate.servers.lsp import gate_jobs, history_jobs
from quality_gate.servers.lsp.diagnosing import Diagnoser
from quality_gate.servers.lsp.documents import Document
from quality_gate.servers.lsp.positions import SOURCE, Positions
from quality_gate.servers.lsp.problems import Problem
from quality_gate.servers.lsp.risks import PlacedRisk, lens_title, placed_risks, risk_in_markdown

SECONDS_BETWEEN_LOOKS = 0.5
"""Editors do not watch `.git`, and some watch nothing."""
SECONDS_A_HOVER_WAITS = 5
"""An editor may show no server's hover until it has them all."""


class ForgetfulProtocol(LanguageServerProtocol):
    """pygls 3.0 keeps a future for each notification that it has handled, which is 2 KB a keystroke."""

    def _check_handler_result(self, future: Future[Any]) -> None:
        super()._check_handler_result(future)
        self._request_futures = {key: kept for key, kept in self._request_futures.items() if kept is not future}


class Server(LanguageServer):
    def __init__(self, backgrounds: BackgroundProcesses) -> None:
        # pygls would put a partial edit on the wrong line of a text that holds a form feed or U+2028.
        super().__init__(SOURCE, __version__, types.TextDocumentSyncKind.Full, protocol_cls=ForgetfulProtocol)
        self.backgrounds, self.gate, self.history = backgrounds, backgrounds.gate, backgrounds.history
        self.diagnoser = Diagnoser(self.gate, self.publish)
        self.chores: set[asyncio.Task[None]] = set()

    def positions(self, document: Document) -> Positions:
        return Positions(document, self.workspace.position_codec)

    def publish(self, document: Document, problems: list[Problem]) -> None:
        diagnostics = list(map(self.positions(document).diagnostic, problems))
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics, document.version)
        )

    async def risks(self, document: Document) -> list[PlacedRisk]:
        try:
            return await placed_risks(document, self.gate, self.history)
        except UserError as error:
            self.window_log_message(types.LogMessageParams(types.MessageType.Warning, str(error)))
            return []

    async def watch(self) -> None:
        while True:
            with suppress(UserError):
                await self.gate.run(gate_jobs.collect_garbage)
                for root in await self.diagnoser.look_for_changes():
                    self.chores.add(chore := asyncio.create_task(self._catch_up(root)))
                    chore.add_done_callback(self.chores.discard)
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)

    async def _catch_up(self, root: Path) -> None:
        with suppress(UserError):
            await self.history.run(history_jobs.prepare, root)
        workspace = self.client_capabilities.workspace
        if workspace and workspace.code_lens and workspace.code_lens.refresh_support:
            self.workspace_code_lens_refresh(None)


def _initialized(ls: Server, _: types.InitializedParams) -> None:
    ls.chores.add(asyncio.create_task(ls.watch()))


def _shutting_down(ls: Server, _: None) -> None:
    """Some editors kill the server as soon as it has answered this."""
    for task in (*ls.chores, *(document.task for document in ls.diagnoser.documents.values())):
        if task:
            task.cancel()
    ls.backgrounds.close()


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if (path := to_fs_path(item.uri)) and language_of(Path(path).name):
        document = Document(item.uri, Path(path).resolve())
        document.take(item.text, item.version)
        ls.diagnoser.opened(document)


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if document := ls.diagnoser.documents.get(params.text_document.uri):
        document.take(ls.workspace.get_text_document(document.uri).source, params.text_document.version)
        ls.diagnoser.edited(document)


def _saved(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if document := ls.diagnoser.documents.get(params.text_document.uri):
        ls.diagnoser.saved(document)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if document := ls.diagnoser.documents.get(params.text_document.uri):
        ls.diagnoser.closed(document.uri)
        ls.publish(document, [])


async def _lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    if not (document := ls.diagnoser.documents.get(params.text_document.uri)):
        return []
    risks, positions = await ls.risks(document), ls.positions(document)
    return [
        # A lens without a command is shown as plain text.
        types.CodeLens(positions.range_of(each.name_line, each.name_line), types.Command(lens_title(each.risk), ""))
        for each in risks
        if each.is_among_the_riskiest
    ]


async def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    """Only on a function's first lines. Those below belong to the language's own server."""
    if not (document := ls.diagnoser.documents.get(params.text_document.uri)):
        return None
    line, risks = params.position.line + 1, []
    with suppress(TimeoutError):
        risks = await asyncio.wait_for(ls.risks(document), SECONDS_A_HOVER_WAITS)
    blocks = [risk_in_markdown(each.risk) for each in risks if each.first_line <= line <= each.name_line]
    # Some editors show no related places.
    advice = [text for problem in document.problems_now() if problem.line == line for text in problem.advice]
    if not (blocks := [*blocks, *(markdown_text(text.strip()) for text in advice)]):
        return None
    content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(blocks))
    return types.Hover(content, ls.positions(document).range_of(line, line))


def serve() -> None:
    with BackgroundProcesses() as backgrounds:
        server = Server(backgrounds)
        server.feature(types.SHUTDOWN)(_shutting_down)
        server.feature(types.INITIALIZED)(_initialized)
        server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
        server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
        server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
        server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
        server.feature(types.TEXT_DOCUMENT_CODE_LENS)(_lenses)
        server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
        server.start_io()
