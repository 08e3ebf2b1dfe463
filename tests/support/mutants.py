"""Small changes to version 1 of the bots, made one at a time in a copy."""

import ast
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import app.bots

PACKAGE = "app.bots.v1"
_SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}


def source_of(module):
    return Path(find_spec(f"{PACKAGE}.{module}").origin).read_text()


def mutants(module):
    """Yields each changed line, and the module's source with that line in it."""
    source = source_of(module)
    lines = source.splitlines(keepends=True)
    for parent in ast.walk(ast.parse(source)):
        for node, text in _changes(parent):
            before, after = lines[: node.lineno - 1], lines[node.end_lineno :]
            start = lines[node.lineno - 1][: node.col_offset]
            end = lines[node.end_lineno - 1][node.end_col_offset :]
            yield f"{start}{text}{end}".strip(), "".join([*before, f"{start}({text}){end}", *after])


def _changes(node):
    """A number is one off, a comparison slips, a condition is dropped or a branch never taken."""
    match node:
        case ast.Constant(number) if type(number) is int:
            yield from ((node, str(number + step)) for step in (1, -1))
        case ast.Compare(left, [*others, last], operands) if type(last) in _SWAPS:
            yield node, ast.unparse(ast.Compare(left, [*others, _SWAPS[type(last)]()], operands))
        case ast.BoolOp(op, values):
            for dropped in values:
                yield node, ast.unparse(ast.BoolOp(op, [v for v in values if v is not dropped]))
        case ast.If(test) | ast.IfExp(test):
            yield test, f"False and ({ast.unparse(test)})"


def version_with(module, source):
    """A fresh import of the package, with `source` in place of one module."""
    name = f"{PACKAGE}.{module}"
    mutant = ModuleType(name)
    exec(source, vars(mutant))
    with patch.dict(sys.modules), patch.object(app.bots, "v1"):
        for loaded in [each for each in sys.modules if each.startswith(PACKAGE)]:
            del sys.modules[loaded]
        sys.modules[name] = mutant
        return import_module(PACKAGE)
