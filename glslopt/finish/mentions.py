"""Walks everything in a finished shader that will be printed as a name."""

from __future__ import annotations

from glslopt.tree.expressions import BuiltinCall, Call, Constant, Construct, Expr, Reference
from glslopt.tree.shader import (
    BlockDeclaration,
    Declaration,
    QualifierDeclaration,
    StructDeclaration,
    VariableDeclaration,
)
from glslopt.tree.statements import Declare, Stmt, Switch
from glslopt.tree.symbols import Function, Qualifiers, Variable
from glslopt.tree.types import ARRAY, STRUCT, Type
from glslopt.tree.visitors import Visitor


class MentionWalker(Visitor):
    def mention(self, symbol: Variable | Function | Type) -> None:
        raise NotImplementedError

    def mention_builtin(self, name: str) -> None:
        pass

    def declare(self, variable: Variable) -> None:
        """A local or a parameter."""
        self.type(variable.type)

    def expression(self, node: Expr) -> bool:
        if isinstance(node, Reference):
            self.mention(node.variable)
            return False
        if isinstance(node, Constant):
            if node.origin is not None:
                self.expression(node.origin)
            elif not node.type.base:
                self._type_of_value(node.type)
        elif isinstance(node, BuiltinCall):
            self.mention_builtin(node.builtin.name)
        elif isinstance(node, Construct):
            self.type(node.type)
        elif isinstance(node, Call):
            self.mention(node.function)
        for operand in node.operands:
            self.expression(operand)
        return False

    def statement(self, node: Stmt) -> bool:
        if isinstance(node, Declare):
            self.declare(node.variable)
        elif isinstance(node, Switch):
            for labels in node.labels:
                for label in labels:
                    if label is not None:
                        self.expression(label)
        return self.parts(node)

    def type(self, type: Type) -> None:
        while type.kind == ARRAY:
            if type.length_expression is not None:
                self.expression(type.length_expression)
            type = type.element
        if type.kind == STRUCT:
            self.mention(type)

    def _type_of_value(self, type: Type) -> None:
        self.type(type)
        for member in type.innermost.members:
            self._type_of_value(member.type)

    def signature(self, function: Function) -> None:
        self.type(function.return_type)
        for parameter in function.parameters:
            self.declare(parameter)

    def function(self, function: Function) -> None:
        self.signature(function)
        if function.body is not None:
            self.block(function.body)

    def declaration(self, declaration: Declaration) -> None:
        """What a global declaration needs to have been declared."""
        if isinstance(declaration, VariableDeclaration):
            variable = declaration.variable
            self.type(variable.type)
            self._qualifiers(variable.qualifiers)
            if variable.initializer is not None:
                self.expression(variable.initializer)
        elif isinstance(declaration, StructDeclaration):
            self._members(declaration.type)
        elif isinstance(declaration, BlockDeclaration):
            self._qualifiers(declaration.qualifiers)
            self._members(declaration.type)
            for variable in declaration.variables:
                self.type(variable.type)
        elif isinstance(declaration, QualifierDeclaration):
            self._qualifiers(declaration.qualifiers)
            for variable in declaration.variables:
                self.mention(variable)

    def _members(self, type: Type) -> None:
        for member in type.members:
            self.type(member.type)
            self._qualifiers(member.qualifiers)

    def _qualifiers(self, qualifiers: Qualifiers | None) -> None:
        if qualifiers is not None:
            for _, value in qualifiers.layout:
                if value is not None:
                    self.expression(value)


class MentionCollector(MentionWalker):
    def __init__(self) -> None:
        self.symbols: set[Variable | Function | Type] = set()

    def mention(self, symbol: Variable | Function | Type) -> None:
        self.symbols.add(symbol)
