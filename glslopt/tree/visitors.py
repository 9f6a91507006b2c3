"""The two ways to walk a tree: rewrite it, or search it."""

from __future__ import annotations

from glslopt.tree.expressions import Expr
from glslopt.tree.statements import Block, Stmt


class Rewriter:
    """Rebuilds a tree bottom-up. Whatever does not change stays the same object."""

    def expression(self, node: Expr) -> Expr:
        return self.operands(node)

    def statement(self, node: Stmt, output: list[Stmt]) -> None:
        """Append whatever replaces `node`."""
        output.append(self.parts(node))

    def block(self, node: Block) -> Block:
        output: list[Stmt] = []
        for statement in node.statements:
            self.statement(statement, output)
        return with_statements(node, output)

    def operands(self, node: Expr) -> Expr:
        operands = self.each_expression(node.operands)
        return node if operands is node.operands else node.rebuilt(operands)

    def parts(self, node: Stmt) -> Stmt:
        expressions = self.each_expression(node.expressions)
        blocks = node.blocks
        for index, old in enumerate(node.blocks):
            new = self.block(old)
            if new is not old:
                if blocks is node.blocks:
                    blocks = blocks[:]
                blocks[index] = new
        if expressions is node.expressions and blocks is node.blocks:
            return node
        return node.rebuilt(expressions, blocks)

    def each_expression(self, nodes: list[Expr]) -> list[Expr]:
        result = nodes
        for index, old in enumerate(nodes):
            new = self.expression(old)
            if new is not old:
                if result is nodes:
                    result = nodes[:]
                result[index] = new
        return result


class Visitor:
    """Walks a tree in source order, and stops as soon as a method returns True."""

    def expression(self, node: Expr) -> bool:
        return self.operands(node)

    def statement(self, node: Stmt) -> bool:
        return self.parts(node)

    def block(self, node: Block) -> bool:
        return any(self.statement(statement) for statement in node.statements)

    def operands(self, node: Expr) -> bool:
        return any(self.expression(operand) for operand in node.operands)

    def parts(self, node: Stmt) -> bool:
        return any(self.expression(each) for each in node.expressions) or any(
            self.block(each) for each in node.blocks
        )


def with_statements(block: Block, statements: list[Stmt]) -> Block:
    """A block of these statements: `block` itself if they are its own."""
    old = block.statements
    if len(old) != len(statements):
        return Block(statements)
    for index, statement in enumerate(statements):
        if statement is not old[index]:
            return Block(statements)
    return block


def with_parts(node: Stmt, expressions: list[Expr], blocks: list[Block]) -> Stmt:
    """`node` with these parts: itself if they are its own."""
    for index, expression in enumerate(expressions):
        if expression is not node.expressions[index]:
            return node.rebuilt(expressions, blocks)
    for index, block in enumerate(blocks):
        if block is not node.blocks[index]:
            return node.rebuilt(expressions, blocks)
    return node


def with_operand(operands: list[Expr], index: int, operand: Expr) -> list[Expr]:
    """A copy with one operand replaced. A node's own list must never change."""
    return [*operands[:index], operand, *operands[index + 1 :]]
