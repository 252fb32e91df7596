"""Arithmetic over an actor's own numbers. It is parsed into a tree and summed here, never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable

from bridge.importers.fields import quoted
from bridge.importers.reading import UnreadableError

MAX_FORMULA_LENGTH = 300

DICE = re.compile(r"(?<![\w.@-])-?\d*d\d+\w*|(?<=\d-)\d*d\d+\w*", re.IGNORECASE)
# A hyphen belongs to a reference only before a letter, so `@prof-1` is a subtraction.
_REFERENCE = re.compile(r"@((?:[\w.]|-(?=[A-Za-z]))+)")
_NOISE = re.compile(r"\[[^\[\]]*\]|math\.|(?<=[\d ])(?:ft|feet)\b\.?|(?<![\d.])0+(?=\d)")
_ARITHMETIC = re.compile(r"(?:[\d.+\-*/(), ]|floor|ceil|round|abs|min|max)+")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.UAdd: operator.pos, ast.USub: operator.neg,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor, "ceil": math.ceil, "abs": abs, "min": min, "max": max,
    "round": lambda amount: math.floor(amount + 0.5),
}  # fmt: skip


class FormulaError(UnreadableError):
    """A formula that has no one value that can be worked out from the file."""


def work_out(formula: str, lookup: Callable[[str], float]) -> float:
    if len(formula) > MAX_FORMULA_LENGTH:
        raise FormulaError(f"the formula is longer than {MAX_FORMULA_LENGTH} characters")
    filled = _REFERENCE.sub(lambda reference: f"({lookup(reference[1]):f})", formula)
    arithmetic = " ".join(_NOISE.sub("", filled.lower()).split())
    try:
        if _ARITHMETIC.fullmatch(arithmetic):
            result = _sum(ast.parse(arithmetic, mode="eval").body)
            if abs(result) < 1e9:
                return result
    except (SyntaxError, ArithmeticError, TypeError, ValueError, RecursionError):
        pass
    raise FormulaError(f"{quoted(formula)} is not simple arithmetic")


def _sum(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as amount):
            return float(amount)
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_sum(operand))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_sum(left), _sum(right))
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_sum, arguments))
    raise ValueError(node)
