"""From the gate's lines to the protocol's ranges and diagnostics."""

from lsprotocol import types
from pygls.workspace import PositionCodec

from quality_gate.reporters.text import printable
from quality_gate.servers.lsp.documents import Document
from quality_gate.servers.lsp.problems import Problem, Related

SOURCE = "quality-gate"
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Positions:
    """In the units that the client chose. pygls' own lines end at form feeds too, so they are not used."""

    def __init__(self, document: Document, codec: PositionCodec) -> None:
        self._uri, self._lines, self._codec = document.uri, document.text.split("\n"), codec

    def range_of(self, first: int, last: int) -> types.Range:
        """Without the white space around those lines, which count from 1."""
        first, last = (min(line, len(self._lines)) - 1 for line in (first, last))
        opening, width = self._lines[first].rstrip(), self._codec.client_num_units
        return types.Range(
            types.Position(first, width(opening) - width(opening.lstrip())),
            types.Position(last, width(self._lines[last].rstrip())),
        )

    def diagnostic(self, problem: Problem) -> types.Diagnostic:
        return types.Diagnostic(
            range=self.range_of(problem.line, problem.line),
            message=printable(problem.message),
            severity=_SEVERITIES[problem.level],
            code=problem.rule,
            source=SOURCE,
            related_information=[
                types.DiagnosticRelatedInformation(self._location(place), printable(place.text))
                for place in (*problem.plan, *problem.original)
            ],
        )

    def _location(self, place: Related) -> types.Location:
        if place.path is None:
            return types.Location(self._uri, self.range_of(*place.lines))
        first, last = place.lines
        return types.Location(place.path.as_uri(), types.Range(types.Position(first - 1, 0), types.Position(last, 0)))
