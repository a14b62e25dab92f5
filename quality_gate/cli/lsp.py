import click

from quality_gate.errors import require_extra
lazy from quality_gate.servers.lsp.server import serve


@click.command("lsp")
@click.option("--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors always add it.")
def command() -> None:
    """Show the gate's findings in an editor, as you type.

    A language server on standard input and output. It needs the [lsp] extra.
    """
    require_extra("lsp", "The language server", "pygls")
    serve()
