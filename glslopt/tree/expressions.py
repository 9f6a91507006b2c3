"""Expression nodes. They are never mutated, and work out their facts from their operands."""

from __future__ import annotations

from typing import Any, Final

from glslopt.tree.effects import (
    ASSIGNS,
    CALLS,
    MEMORY,
    MUST_RUN,
    OBSERVABLE,
    RUNTIME,
    UNTYPED,
)
from glslopt.tree.symbols import (
    CONST,
    FROM_ALL_ARGUMENTS,
    FROM_FIRST_ARGUMENT,
    OUT,
    Builtin,
    Function,
    Variable,
)
from glslopt.tree.types import (
    BOOL,
    INT,
    NO_PRECISION,
    STRUCT,
    UNKNOWN,
    VECTOR,
    Member,
    Type,
    numeric_type,
)

# Scalars, vectors and matrices are flat tuples of bool, int or float, column by column.
# Arrays and structs are tuples of their elements' values.
Value = tuple[Any, ...]

_NO_OPERANDS: Final[list[Expr]] = []


class Expr:
    """`position` is an index into the token stream, or -1; `size` counts nodes."""

    __slots__ = (
        "depth", "digest", "effects", "operands", "position", "precision", "reads", "settled",
        "size", "type", "writes",
    )  # fmt: skip

    def __init__(self, type: Type, operands: list[Expr], position: int) -> None:
        effects = UNTYPED if type is UNKNOWN else 0
        depth = precision = reads = writes = 0
        size = 1
        for operand in operands:
            effects |= operand.effects
            size += operand.size
            if operand.depth >= depth:
                depth = operand.depth + 1
            if operand.precision > precision:
                precision = operand.precision
            if operand.reads:
                reads = reads | operand.reads if reads else operand.reads
            if operand.writes:
                writes |= operand.writes
        self.type = type
        self.operands = operands
        self.position = position
        self.effects: int = effects
        self.precision: int = NO_PRECISION if precision and type.base == "bool" else precision
        self.reads: int = reads
        self.writes: int = writes
        self.size: int = size
        self.depth: int = depth
        # Caches: a bit for each rewriter that has nothing to do here, and a structural hash.
        self.settled = 0
        self.digest = 0

    def rebuilt(self, operands: list[Expr]) -> Expr:
        """The same operation on other operands of the same types."""
        return self

    @property
    def is_pure(self) -> bool:
        """Can it be dropped when its value is not needed?"""
        return not self.writes and not self.effects & MUST_RUN


class Constant(Expr):
    """A known value. It keeps the precision of the variables that it came from.

    `origin` is the expression that it was folded from, kept in case that prints shorter.
    """

    __slots__ = ("origin", "value")

    def __init__(
        self, type: Type, value: Value, precision: int = NO_PRECISION, position: int = -1
    ) -> None:
        super().__init__(type, _NO_OPERANDS, position)
        self.value = value
        self.precision = precision
        self.origin: Expr | None = None

    def at_precision(self, precision: int) -> Constant:
        if precision == self.precision or self.type.base == "bool":
            return self
        copy = Constant(self.type, self.value, precision, self.position)
        copy.origin = self.origin
        return copy


class Verbatim(Expr):
    """A literal that we print as it was written: a string, or a number out of our range."""

    __slots__ = ("text",)

    def __init__(self, type: Type, text: str, position: int) -> None:
        super().__init__(type, _NO_OPERANDS, position)
        self.text = text


class Reference(Expr):
    __slots__ = ("variable",)

    def __init__(self, variable: Variable, position: int = -1) -> None:
        super().__init__(variable.type, _NO_OPERANDS, position)
        self.variable = variable
        self.precision = variable.precision
        self.reads = variable.mask
        if variable.is_volatile:
            self.effects |= OBSERVABLE
        if variable.storage != CONST and not variable.is_loop_index:
            self.effects |= RUNTIME


class Unary(Expr):
    """`-`, `!` or `~`."""

    __slots__ = ("op",)

    def __init__(self, op: str, operand: Expr, position: int = -1) -> None:
        super().__init__(operand.type, [operand], position)
        self.op = op

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Unary(self.op, operands[0], self.position)


class Binary(Expr):
    """Any infix operator but assignment and comma. Conversions are already in the operands."""

    __slots__ = ("op",)

    def __init__(self, op: str, left: Expr, right: Expr, type: Type, position: int = -1) -> None:
        super().__init__(type, [left, right], position)
        self.op = op
        if self.precision != left.precision and (op == "<<" or op == ">>"):
            self.precision = left.precision

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Binary(self.op, operands[0], operands[1], self.type, self.position)


class Ternary(Expr):
    __slots__ = ()

    def __init__(self, condition: Expr, then: Expr, otherwise: Expr, position: int = -1) -> None:
        type = then.type if then.type is otherwise.type else UNKNOWN
        super().__init__(type, [condition, then, otherwise], position)

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Ternary(operands[0], operands[1], operands[2], self.position)


class Sequence(Expr):
    """The comma operator, over two or more operands."""

    __slots__ = ()

    def __init__(self, operands: list[Expr], position: int = -1) -> None:
        super().__init__(operands[-1].type, operands, position)
        self.precision = operands[-1].precision
        self.effects |= RUNTIME

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Sequence(operands, self.position)


class Assign(Expr):
    """`target = value` when `op` is empty, else `target op= value`."""

    __slots__ = ("op",)

    def __init__(self, target: Expr, value: Expr, op: str = "", position: int = -1) -> None:
        super().__init__(target.type, [target, value], position)
        self.op = op
        self.precision = target.precision
        self.effects |= ASSIGNS | RUNTIME
        if target.reads:
            self.writes = self.writes | stored_mask(target) if self.writes else stored_mask(target)
            if not op:
                address = address_reads(target)
                self.reads = value.reads | address if address else value.reads

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Assign(operands[0], operands[1], self.op, self.position)


class Increment(Expr):
    """`++` or `--`."""

    __slots__ = ("is_prefix", "op")

    def __init__(self, op: str, target: Expr, is_prefix: bool, position: int = -1) -> None:
        super().__init__(target.type, [target], position)
        self.op = op
        self.is_prefix = is_prefix
        self.effects |= ASSIGNS | RUNTIME
        self.writes |= stored_mask(target)

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Increment(self.op, operands[0], self.is_prefix, self.position)


class Construct(Expr):
    """A constructor call, an implicit conversion or an initializer list."""

    __slots__ = ()

    def __init__(self, type: Type, arguments: list[Expr], position: int = -1) -> None:
        super().__init__(type, arguments, position)
        if type.kind == STRUCT:
            self.precision = NO_PRECISION

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Construct(self.type, operands, self.position)


class Swizzle(Expr):
    __slots__ = ("lanes",)

    def __init__(self, base: Expr, lanes: list[int], position: int = -1) -> None:
        super().__init__(numeric_type(base.type.base, len(lanes)), [base], position)
        self.lanes = lanes
        if isinstance(base, Reference) and base.variable.is_tracked and base.type.kind == VECTOR:
            self.reads = lane_mask(base.variable, lanes)

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Swizzle(operands[0], self.lanes, self.position)


class Index(Expr):
    __slots__ = ()

    def __init__(self, base: Expr, index: Expr, position: int = -1) -> None:
        indexable = base.type.element is not base.type
        super().__init__(base.type.element if indexable else UNKNOWN, [base, index], position)
        self.precision = base.precision

    def rebuilt(self, operands: list[Expr]) -> Expr:
        base, index = operands[0], operands[1]
        if isinstance(index, Constant):
            # An index out of range is undefined at run time, but a compile error once it is
            # constant, even behind a test that skips it. WebGL clamps it, so we do too.
            number: int = index.value[0]
            clamped = max(0, min(number, base.type.length - 1) if base.type.length > 0 else number)
            if clamped != number:
                index = Constant(index.type, (clamped,), index.precision, index.position)
            length, old = base.type.length_expression, self.operands[1]
            if length is not None and clamped and (old.reads or old.effects & RUNTIME):
                index = _zero_unless_below(index, length)
        return Index(base, index, self.position)


def _zero_unless_below(index: Expr, length: Expr) -> Expr:
    """`2 * int(2 < N)`, for a length that only the driver knows. ES 1.00 has no integer `min`."""
    type, position = index.type, index.position
    bound = length if length.type is type else Construct(type, [length], position)
    is_inside = Construct(type, [Binary("<", index, bound, BOOL, position)], position)
    return Binary("*", index, is_inside, type, position)


class Field(Expr):
    __slots__ = ("member",)

    def __init__(self, base: Expr, member: Member, position: int = -1) -> None:
        super().__init__(member.type, [base], position)
        self.member = member
        self.precision = member.precision
        if base.type.is_pointer:
            self.reads |= MEMORY
            self.effects |= OBSERVABLE

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Field(operands[0], self.member, self.position)


class Length(Expr):
    """`.length()`."""

    __slots__ = ()

    def __init__(self, base: Expr, position: int = -1) -> None:
        super().__init__(INT, [base], position)
        self.precision = NO_PRECISION

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Length(operands[0], self.position)


class Call(Expr):
    """A call of a user function."""

    __slots__ = ("function",)

    def __init__(self, function: Function, arguments: list[Expr], position: int = -1) -> None:
        super().__init__(function.return_type, arguments, position)
        self.function = function
        self.precision = function.precision
        self.effects |= function.effects | CALLS | RUNTIME
        if function.reads:
            self.reads |= function.reads
        if function.writes:
            self.writes |= function.writes
        for index, parameter in enumerate(function.parameters):
            if parameter.direction & OUT:
                self.effects |= ASSIGNS
                self.writes |= stored_mask(arguments[index])

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return Call(self.function, operands, self.position)


class BuiltinCall(Expr):
    __slots__ = ("builtin",)

    def __init__(self, builtin: Builtin, arguments: list[Expr], position: int = -1) -> None:
        super().__init__(builtin.return_type, arguments, position)
        self.builtin = builtin
        rule = builtin.precision_rule
        if rule == FROM_FIRST_ARGUMENT:
            self.precision = arguments[0].precision
        elif rule != FROM_ALL_ARGUMENTS:
            self.precision = rule
        if builtin.effects:
            self.effects |= builtin.effects | RUNTIME
            if builtin.effects & OBSERVABLE:
                self.reads |= MEMORY
                self.writes |= MEMORY
        if builtin.reads_memory:
            self.effects |= RUNTIME
            self.reads |= MEMORY
        for index, direction in enumerate(builtin.directions):
            if direction & OUT:
                self.effects |= ASSIGNS | RUNTIME
                self.writes |= stored_mask(arguments[index])

    def rebuilt(self, operands: list[Expr]) -> Expr:
        return BuiltinCall(self.builtin, operands, self.position)


def lane_mask(variable: Variable, lanes: list[int]) -> int:
    """The bits of some lanes of a tracked vector."""
    pattern = 0
    for lane in lanes:
        pattern |= 1 << lane
    return pattern << (variable.mask.bit_length() - variable.type.rows)


def stored_mask(target: Expr) -> int:
    """The bits that a store to `target` may change."""
    while not isinstance(target, Reference):
        if not target.operands:
            return MEMORY
        base = target.operands[0]
        if isinstance(target, Swizzle) and isinstance(base, Reference):
            return target.reads
        if not isinstance(target, (Swizzle, Index, Field)) or base.type.is_block:
            return MEMORY | root_mask(base)
        target = base
    return target.reads


def root_mask(path: Expr) -> int:
    root = root_variable(path)
    return 0 if root is None else root.mask


def address_reads(target: Expr) -> int:
    """The bits read to find where `target` is: its indices, and any reference it goes through."""
    reads = 0
    while isinstance(target, (Swizzle, Index, Field)):
        if isinstance(target, Index):
            reads |= target.operands[1].reads
        target = target.operands[0]
        if target.type.is_block:
            return reads | target.reads
    return reads if isinstance(target, Reference) else reads | target.reads


def root_variable(path: Expr) -> Variable | None:
    """The variable that a chain of swizzles, indices and fields starts from."""
    while isinstance(path, (Swizzle, Index, Field)):
        path = path.operands[0]
    return path.variable if isinstance(path, Reference) else None


def is_written_operand(node: Expr, index: int) -> bool:
    """Is this operand a place that `node` stores to, rather than a value?"""
    if isinstance(node, (Assign, Increment)):
        return index == 0
    if isinstance(node, Call):
        return bool(node.function.parameters[index].direction & OUT)
    if isinstance(node, BuiltinCall):
        directions = node.builtin.directions
        return index < len(directions) and bool(directions[index] & OUT)
    return False


def is_conditional_operand(node: Expr, index: int) -> bool:
    """Might `node` skip this operand?"""
    if index == 0:
        return False
    return isinstance(node, Ternary) or (
        isinstance(node, Binary) and (node.op == "&&" or node.op == "||")
    )
