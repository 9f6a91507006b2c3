"""Runs statements and calls at compile time."""

from __future__ import annotations

from typing import Any, Final

from glslopt.evaluate.builtins import call_splitting_builtin
from glslopt.evaluate.constants import is_computable, leaf_value, operate, skips_right
from glslopt.evaluate.operators import binary, checked_index
from glslopt.evaluate.values import NotConstant, is_complete, unset_value
from glslopt.tree.effects import BREAKS, JUMPS, MUST_RUN, RETURNS, UNTYPED
from glslopt.tree.expressions import (
    Assign,
    Binary,
    BuiltinCall,
    Call,
    Expr,
    Field,
    Increment,
    Index,
    Reference,
    Sequence,
    Swizzle,
    Ternary,
    Value,
    address_reads,
    is_written_operand,
    root_variable,
)
from glslopt.tree.statements import Block, Declare, Evaluate, If, Loop, Return, Stmt, Switch
from glslopt.tree.symbols import IN, LOCAL, OUT, Variable
from glslopt.tree.types import ARRAY, STRUCT, VOID, Type

# Expressions, statements and calls together. Deeper code is declined, to spare the stack.
_MAX_DEPTH: Final = 120


class _Place:
    """Part of a variable: a path through arrays and structs, then perhaps some lanes."""

    __slots__ = ("lanes", "path", "variable")

    def __init__(self, variable: Variable) -> None:
        self.variable = variable
        self.path: list[int] = []
        self.lanes: list[int] = []  # empty for all of them

    def select(self, lanes: list[int]) -> None:
        self.lanes = [self.lanes[lane] for lane in lanes] if self.lanes else lanes


class Interpreter:
    """Every method raises `NotConstant` at anything unknown, undefined or observable.

    `variables` holds the known values, and after a run the results. A part that is None in a
    value has not been stored to. Each node visited costs one unit of `fuel`.
    """

    __slots__ = ("depth", "fuel", "returned", "variables")

    def __init__(self, fuel: int, variables: dict[Variable, Value]) -> None:
        self.fuel = fuel
        self.variables = variables
        self.returned: Value = ()
        self.depth = 0

    def evaluate(self, node: Expr) -> Value:
        self._enter()
        try:
            return self._value(node)
        finally:
            self.depth -= 1

    def run(self, statement: Stmt) -> None:
        """Run a statement to its end."""
        if self.execute(statement):
            raise NotConstant("a jump leaves the statement")

    def execute(self, statement: Stmt) -> int:
        """Run a statement. The result is BREAKS, CONTINUES or RETURNS if it jumps out, else 0."""
        self._enter()
        try:
            return self._statement(statement)
        finally:
            self.depth -= 1

    def execute_block(self, block: Block) -> int:
        for statement in block.statements:
            jump = self.execute(statement)
            if jump:
                return jump
        return 0

    def _enter(self) -> None:
        self.fuel -= 1
        if self.fuel < 0 or self.depth >= _MAX_DEPTH:
            raise NotConstant("it takes too many steps")
        self.depth += 1

    def _statement(self, node: Stmt) -> int:
        expressions = node.expressions
        if isinstance(node, Evaluate):
            self.evaluate(expressions[0])
        elif isinstance(node, If):
            return self.execute_block(node.blocks[0 if self.evaluate(expressions[0])[0] else 1])
        elif isinstance(node, Declare):
            type = node.variable.type
            value = self.evaluate(expressions[0]) if expressions else unset_value(type)
            self._store(_Place(node.variable), value)
        elif isinstance(node, Loop):
            return self._loop(node)
        elif isinstance(node, Switch):
            return self._switch(node)
        elif isinstance(node, Return):
            self.returned = self.evaluate(expressions[0]) if expressions else ()
            return RETURNS
        elif node.effects & JUMPS:
            return node.effects & JUMPS
        else:
            raise NotConstant("it discards")
        return 0

    def _loop(self, node: Loop) -> int:
        self.execute_block(node.blocks[2])
        skips_test = not node.tests_first
        while skips_test or self.evaluate(node.expressions[0])[0]:
            skips_test = False
            jump = self.execute_block(node.blocks[0])
            if jump & (BREAKS | RETURNS):
                return jump & RETURNS
            self.execute_block(node.blocks[1])
        return 0

    def _switch(self, node: Switch) -> int:
        selector = self.evaluate(node.expressions[0])[0]
        match = default = len(node.blocks)
        for index, labels in enumerate(node.labels):
            for label in labels:
                if label is None:
                    default = index
                elif not (self.evaluate(label)[0] ^ selector) & 0xFFFFFFFF:
                    match = index
        for block in node.blocks[match if match < len(node.blocks) else default :]:
            jump = self.execute_block(block)
            if jump:
                return jump & ~BREAKS
        return 0

    def _value(self, node: Expr) -> Value:
        leaf = leaf_value(node)
        if leaf is not None:
            return leaf
        if node.effects & UNTYPED:
            raise NotConstant("only the driver knows this value")
        operands = node.operands
        if isinstance(node, Binary):
            left = self.evaluate(operands[0])
            if skips_right(node.op, left):
                return left
            if node.writes and node.op != "&&" and node.op != "||":
                _check_order(operands[0].reads, operands[0].writes, operands[1])
            return operate(node, [left, self.evaluate(operands[1])])
        root = root_variable(node)
        if root is not None and root.value is None:
            return self._load(self._place(node))
        if isinstance(node, Assign):
            return self._assign(node)
        if isinstance(node, Increment):
            return self._increment(node)
        if isinstance(node, Ternary):
            return self.evaluate(operands[1 if self.evaluate(operands[0])[0] else 2])
        if isinstance(node, Call):
            return self._call(node)
        if isinstance(node, BuiltinCall) and OUT in node.builtin.directions:
            return self._call_splitting_builtin(node)
        values = [self.evaluate(operand) for operand in operands]
        return values[-1] if isinstance(node, Sequence) else operate(node, values)

    def _assign(self, node: Assign) -> Value:
        target, source = node.operands[0], node.operands[1]
        if source.writes or target.writes:
            _check_order(target.reads if node.op else address_reads(target), target.writes, source)
        place = self._place(target)
        value = self.evaluate(source)
        if node.op:
            value = binary(node.op, self._load(place), value, target.type, source.type)
        self._store(place, value)
        return value

    def _increment(self, node: Increment) -> Value:
        type = node.type
        place = self._place(node.operands[0])
        old = self._load(place)
        new = binary(node.op[0], old, (1.0,) if type.is_float else (1,), type, type)
        self._store(place, new)
        return new if node.is_prefix else old

    def _call(self, node: Call) -> Value:
        function = node.function
        if function.body is None:
            raise NotConstant("the function is defined elsewhere")
        values: list[Value] = []
        places: list[_Place] = []
        for index, parameter in enumerate(function.parameters):
            argument = node.operands[index]
            if not parameter.direction & OUT:
                values.append(self.evaluate(argument))
                continue
            if argument.type is not parameter.type:
                raise NotConstant("the argument is converted on its way out")
            places.append(self._place(argument))
            is_read = parameter.direction & IN
            values.append(self._load(places[-1]) if is_read else unset_value(parameter.type))
        outer_count = len(self.variables)
        for index, parameter in enumerate(function.parameters):
            self._store(_Place(parameter), values[index])
        if self.execute_block(function.body) != RETURNS and function.return_type is not VOID:
            raise NotConstant("the function ends without a result")
        result = () if function.return_type is VOID else self.returned
        outputs = [self._load(_Place(each)) for each in function.parameters if each.direction & OUT]
        # A dictionary keeps its order, so the callee's locals are among the last entries.
        for variable in list(self.variables)[outer_count:]:
            if variable.storage == LOCAL:
                del self.variables[variable]
        self._copy_out(places, outputs)
        return result

    def _call_splitting_builtin(self, node: BuiltinCall) -> Value:
        values: list[Value] = []
        places: list[_Place] = []
        for index, argument in enumerate(node.operands):
            if is_written_operand(node, index):
                places.append(self._place(argument))
            else:
                values.append(self.evaluate(argument))
        name, base = node.builtin.name, node.operands[0].type.base
        expected = "int" if name == "frexp" else base
        if node.effects & MUST_RUN or not values or node.operands[-1].type.base != expected:
            raise NotConstant(f"no value for {name}")
        results = call_splitting_builtin(name, values, base)
        self._copy_out(places, results[1:])
        return results[0]

    def _copy_out(self, places: list[_Place], values: list[Value]) -> None:
        for index, place in enumerate(places):
            self._store(place, values[index])
        for index, place in enumerate(places):
            # In `f(x, x)` the order of the copies is undefined.
            if self._load(place) != values[index]:
                raise NotConstant("two results go to one place")

    def _place(self, node: Expr) -> _Place:
        if isinstance(node, Reference):
            variable = node.variable
            if variable.is_volatile or not is_computable(variable.type.innermost):
                raise NotConstant(f"{variable.name} is not plain data")
            return _Place(variable)
        if not isinstance(node, (Swizzle, Field, Index)):
            raise NotConstant("not a variable")
        base = node.operands[0]
        place = self._place(base)
        if isinstance(node, Swizzle):
            place.select(node.lanes)
        elif isinstance(node, Field):
            if base.type.is_block:
                raise NotConstant("a block lives in memory")
            place.path.append(node.member.index)
        else:
            _check_order(base.reads, base.writes, node.operands[1])
            index = checked_index(base.type, self.evaluate(node.operands[1])[0])
            if base.type.kind == ARRAY:
                place.path.append(index)
            else:
                size = node.type.rows
                place.select(list(range(index * size, (index + 1) * size)))
        return place

    def _load(self, place: _Place) -> Value:
        value = self.variables.get(place.variable)
        for index in place.path:
            value = None if value is None else value[index]
        if value is not None:
            whole = value
            if place.lanes:
                value = tuple([whole[lane] for lane in place.lanes])
            self.fuel -= len(value) >> 4
            if is_complete(value):
                return value
        raise NotConstant(f"{place.variable.name} is not known")

    def _store(self, place: _Place, value: Value) -> None:
        variable = place.variable
        if variable.is_pinned or not (variable.storage == LOCAL or variable.is_tracked):
            raise NotConstant(f"the store to {variable.name} must stay")
        old = self.variables.get(variable)
        self.variables[variable] = self._merged(variable.type, old, place, 0, value)

    def _merged(self, type: Type, old: Value | None, place: _Place, step: int, new: Value) -> Value:
        """`old`, with `new` in the part that is left of the place after `step` steps."""
        if step == len(place.path) and not place.lanes:
            return new
        parts: list[Any] = list(unset_value(type) if old is None else old)
        self.fuel -= len(parts) >> 4
        if step == len(place.path):
            for index, lane in enumerate(place.lanes):
                parts[lane] = new[index]
        else:
            index = place.path[step]
            inner = type.members[index].type if type.kind == STRUCT else type.element
            parts[index] = self._merged(inner, parts[index], place, step + 1, new)
        return tuple(parts)


def _check_order(reads: int, writes: int, other: Expr) -> None:
    """Drivers choose the order of the two sides of `x + x++`, so it has no one value."""
    if other.writes & (reads | writes) or writes & other.reads:
        raise NotConstant("the result depends on the order of evaluation")
