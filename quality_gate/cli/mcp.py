from pathlib import Path

import click

from quality_gate.errors import require_extra
lazy from quality_gate.servers.mcp.server import serve


@click.command("mcp")
@click.argument("path", default=".", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
def command(path: Path) -> None:
    """Answer a coding agent's questions about the repository at PATH.

    A read-only MCP server on standard input and output. It needs the [mcp] extra.
    """
    require_extra("mcp", "The MCP server", "mcp")
    serve(path)
