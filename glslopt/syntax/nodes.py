"""The parser's output: untyped nodes, shaped as Lark would shape its trees."""

from __future__ import annotations

from typing import Final

# Expressions come first, so that `kind <= SEQUENCE` tells them from everything else.
NAME: Final = 0
NUMBER: Final = 1
BOOLEAN: Final = 2
STRING: Final = 3
GROUP: Final = 4
INDEX: Final = 5
CALL: Final = 6
FIELD: Final = 7
TEMPLATE: Final = 8
INCREMENT: Final = 9
UNARY: Final = 10
CHAIN: Final = 11
TERNARY: Final = 12
ASSIGNMENT: Final = 13
SEQUENCE: Final = 14
INCREMENT_SIGN: Final = 15
QUALIFIER: Final = 16
UNIT: Final = 17
FUNCTION: Final = 18
PROTOTYPE: Final = 19
PARAMETER: Final = 20
VARIABLES: Final = 21
BLOCK: Final = 22
DEFAULT_PRECISION: Final = 23
REQUALIFICATION: Final = 24
DECLARATOR: Final = 25
DIMENSION: Final = 26
INITIALIZER_LIST: Final = 27
STRUCTURE: Final = 28
MEMBERS: Final = 29
QUALIFIERS: Final = 30
LAYOUT: Final = 31
LAYOUT_ID: Final = 32
SUBROUTINE: Final = 33
ATTRIBUTES: Final = 34
COMPOUND: Final = 35
EMPTY: Final = 36
IF: Final = 37
SWITCH: Final = 38
LABEL: Final = 39
FOR: Final = 40
WHILE: Final = 41
DO: Final = 42
RETURN: Final = 43
JUMP: Final = 44
ATTRIBUTED: Final = 45

# The grammar's name for each kind, in the order above.
KIND_NAMES: Final = (
    "NAME", "NUMBER", "BOOLEAN", "STRING", "group", "index", "call", "field", "template",
    "increment", "unary", "chain", "ternary", "assignment", "expression", "INCREMENT", "QUALIFIER",
    "unit", "function", "prototype", "parameter", "variables", "block", "default_precision",
    "requalification", "declarator", "dimension", "initializer_list", "structure", "members",
    "qualifiers", "layout", "layout_id", "subroutine", "attributes", "compound", "empty", "if",
    "switch", "label", "for", "while", "do", "return", "jump", "attributed",
)  # fmt: skip


class Syntax:
    """`token` is the position of the node's first token, so an operator is the token before
    its right operand. `depth` bounds the depth of the typed tree that the node becomes.
    """

    __slots__ = ("children", "depth", "kind", "token")

    def __init__(self, kind: int, token: int, children: list[Syntax], depth: int) -> None:
        self.kind = kind
        self.token = token
        self.children = children
        self.depth = depth

    def child(self, kind: int) -> Syntax | None:
        """The first child of this kind."""
        for each in self.children:
            if each.kind == kind:
                return each
        return None
