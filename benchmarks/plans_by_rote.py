"""Carries plans out on Python as a reader without judgement would: from their JSON alone, with Python's own `ast`.

Each new function goes to the top level of the module, where it sees nothing but its inputs.
"""

import ast
import symtable
from collections.abc import Iterator

LOOPS = (ast.For, ast.AsyncFor, ast.While)
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
PART = "_planned_part_"


def carried_out(source: str, plans: list[list[dict]]) -> str:
    """Comments and layout are lost."""
    module = ast.parse(source)
    steps = [step for plan in plans for step in plan]
    parts = []
    for number, step in enumerate(steps):
        if not step["kind"].startswith("extract"):
            _flatten(module, step)
            continue
        move = _move_expression if step["kind"] == "extract-expression" else _move_statements
        name = f"{PART}{number}"
        body = move(module, step, _call(name, step))
        prefix = "async " if "await" in step["exits"] else ""
        part = ast.parse(f"{prefix}def {name}({', '.join(step['inputs'])}): pass").body[0]
        part.body = body
        parts.append(part)
    # Before any code that could call them, but after the docstring and the imports from `__future__`.
    start = next(i for i, node in enumerate(module.body) if not isinstance(node, ast.Expr | ast.ImportFrom))
    module.body[start:start] = parts
    return ast.unparse(module) + "\n"


def newly_undefined(before: str, after: str) -> set[str]:
    """Names that some function now looks up among the globals, more than any did before."""
    return {name for name in _globals_used(after) - _globals_used(before) if not name.startswith(PART)}


def _globals_used(source: str) -> set[str]:
    found, pending = set(), symtable.symtable(source, "plan", "exec").get_children()
    while pending:
        table = pending.pop()
        found |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
        pending += table.get_children()
    return found


def _call(name: str, step: dict) -> str:
    prefix = "await " if "await" in step["exits"] else "yield from " if "yield" in step["exits"] else ""
    return f"({prefix}{name}({', '.join(step['inputs'])}))"


def _written(code: str, lines: tuple[int, int]) -> list[ast.stmt]:
    """They take the lines of what they replace, so that later steps find them."""
    statements = ast.parse(code).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        node.lineno, node.end_lineno = lines
    return statements


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def _find(module: ast.Module, lines: tuple[int, int]) -> tuple[list[ast.stmt], slice]:
    """The outermost statements that fill those lines."""
    for node in ast.walk(module):
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody")):
            if not isinstance(block, list):
                continue
            inside = [
                i for i, each in enumerate(block) if lines[0] <= _first_line(each) and each.end_lineno <= lines[1]
            ]
            if inside:
                return block, slice(inside[0], inside[-1] + 1)
    raise LookupError(f"No whole statement is at lines {lines}")


def _move_statements(module: ast.Module, step: dict, call: str) -> list[ast.stmt]:
    block, place = _find(module, step["lines"])
    body, lines = block[place], step["lines"]
    outputs = f"({''.join(f'{name}, ' for name in step['outputs'])})"
    if step["kind"] == "extract-and-return":
        block[place] = _written(f"return {call}", lines)
        return body
    if step["kind"] == "extract":
        block[place] = _written(f"{outputs} = {call}" if step["outputs"] else call, lines)
        return body + _written(f"return {outputs}" if step["outputs"] else "", lines)
    tests = {jump: f"if _how == '{jump}': {jump}" for jump in step["relayed"]}
    returning = [f"{tests.pop('return')} _result"] if "return" in tests else []
    block[place] = _written(
        "\n".join([f"_how, _result = {call}", *returning, f"{outputs} = _result", *tests.values()]), lines
    )
    for inner, index, jump in list(_exits(body, in_loop=False)):
        kind = type(jump).__name__.lower()
        value = ast.unparse(jump.value or ast.Constant(None)) if kind == "return" else outputs
        inner[index] = _written(f"return '{kind}', ({value})", lines)[0]
    unset = "\n".join(f"{name} = None" for name in step["outputs"] if name not in step["inputs"])
    return _written(unset, lines) + body + _written(f"return None, {outputs}", lines)


def _exits(block: list[ast.stmt], in_loop: bool) -> Iterator[tuple[list[ast.stmt], int, ast.stmt]]:
    for index, node in enumerate(block):
        if isinstance(node, ast.Return) or (isinstance(node, ast.Break | ast.Continue) and not in_loop):
            yield block, index, node
        elif not isinstance(node, SCOPES):
            yield from _exits(getattr(node, "body", []), in_loop or isinstance(node, LOOPS))
            for field in ("orelse", "finalbody", "handlers", "cases"):
                yield from _exits(getattr(node, field, []), in_loop)


def _move_expression(module: ast.Module, step: dict, call: str) -> list[ast.stmt]:
    wanted = ast.dump(ast.parse(f"({step['expression']})", mode="eval").body)

    class Replace(ast.NodeTransformer):
        def visit(self, node):
            if isinstance(node, ast.expr) and node.lineno == step["lines"][0] and ast.dump(node) == wanted:
                return _written(call, step["lines"])[0].value
            return self.generic_visit(node)

    Replace().visit(module)
    return _written(f"return ({step['expression']})", step["lines"])


def _flatten(module: ast.Module, step: dict) -> None:
    block, place = _find(module, step["lines"])
    branch = block[place.start]
    if step["kind"] == "merge-conditions":
        inner = branch.body[0]
        branch.test, branch.body = ast.BoolOp(ast.And(), [branch.test, inner.test]), inner.body
        branch.test.lineno = 0
        return
    first, rest = branch.body, branch.orelse
    if _first_line(first[0]) >= step["unindented"][0]:
        branch.test, first, rest = ast.copy_location(ast.UnaryOp(ast.Not(), branch.test), branch.test), rest, first
    branch.body, branch.orelse = first + _written("\n".join(step["exits"]), step["lines"]), []
    block[place.start + 1 : place.start + 1] = rest
