"""Arithmetic over an actor's own numbers. It is parsed and summed here, never run as code."""

import math
import operator
import re
from collections import deque
from collections.abc import Callable

from bridge.importers.fields import quoted
from bridge.importers.reading import UnreadableError

MAX_FORMULA_LENGTH = 300

DICE = re.compile(r"(?<![\w.@-])-?\d*d\d+\w*|(?<=\d-)\d*d\d+\w*", re.IGNORECASE)
# A hyphen belongs to a reference only before a letter, so `@prof-1` is a subtraction.
_REFERENCE = re.compile(r"(?:@|##)((?:[\w.]|-(?=[A-Za-z]))+)")
_NOISE = re.compile(r"\[[^\[\]]*\]|math\.|(?<=[\d ])(?:ft|feet)\b\.?")
_TOKEN = re.compile(r"[\d.]+|[a-z]+|[<>=!]=+|&&|\|\||\S")
# From the loosest binding to the tightest, as in JavaScript.
_OPERATORS: tuple[dict[str, Callable[[float, float], float]], ...] = (
    {"||": lambda left, right: left or right},
    {"&&": lambda left, right: left and right},
    {"==": operator.eq, "===": operator.eq, "!=": operator.ne, "!==": operator.ne},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": operator.truediv, "%": math.fmod},
)
_PREFIXES: dict[str, Callable[[float], float]] = {"+": operator.pos, "-": operator.neg, "!": operator.not_}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor, "ceil": math.ceil, "trunc": math.trunc, "abs": abs, "sqrt": math.sqrt,
    "pow": math.pow, "min": lambda *amounts: min(amounts), "max": lambda *amounts: max(amounts),
    "round": lambda amount: math.floor(amount + 0.5),
    "sign": lambda amount: (amount > 0) - (amount < 0),
    "clamp": lambda amount, low, high: max(low, min(amount, high)),
}  # fmt: skip
_WORDS = {"true": "1", "false": "0", "clamped": "clamp"}


class FormulaError(UnreadableError):
    """A formula that has no one value that can be worked out from the file."""


def work_out(formula: str, lookup: Callable[[str], float]) -> float:
    if len(formula) > MAX_FORMULA_LENGTH:
        raise FormulaError(f"the formula is longer than {MAX_FORMULA_LENGTH} characters")
    filled = _REFERENCE.sub(lambda reference: f"({lookup(reference[1]):f})", formula)
    tokens = deque(_WORDS.get(token, token) for token in _TOKEN.findall(_NOISE.sub("", filled.lower())))
    try:
        result = _choice(tokens)
        if not tokens and abs(result) < 1e9:
            return float(result)
    except (LookupError, ArithmeticError, TypeError, ValueError, RecursionError):
        pass
    raise FormulaError(f"{quoted(formula)} is not simple arithmetic")


def _choice(tokens: deque[str]) -> float:
    """An amount, or `condition ? amount : amount`."""
    condition = _amount(tokens, 0)
    if not _take(tokens, "?"):
        return condition
    if_so = _choice(tokens)
    _need(tokens, ":")
    if_not = _choice(tokens)
    return if_so if condition else if_not


def _amount(tokens: deque[str], binding: int) -> float:
    if binding == len(_OPERATORS):
        return _term(tokens)
    amount = _amount(tokens, binding + 1)
    while tokens and tokens[0] in _OPERATORS[binding]:
        amount = _OPERATORS[binding][tokens.popleft()](amount, _amount(tokens, binding + 1))
    return amount


def _term(tokens: deque[str]) -> float:
    token = tokens.popleft()
    if token in _PREFIXES:
        return _PREFIXES[token](_term(tokens))
    if token[0] in "0123456789.":
        return float(token)
    if token != "(":
        _need(tokens, "(")
    amounts = [_choice(tokens)]
    while _take(tokens, ","):
        amounts.append(_choice(tokens))
    _need(tokens, ")")
    function = operator.pos if token == "(" else _FUNCTIONS[token]
    return function(*amounts)


def _take(tokens: deque[str], wanted: str) -> bool:
    return bool(tokens and tokens[0] == wanted and tokens.popleft())


def _need(tokens: deque[str], wanted: str) -> None:
    if not _take(tokens, wanted):
        raise ValueError(wanted)
