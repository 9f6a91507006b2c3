"""A visitor for tests, which cannot subclass the compiled one."""

from glslopt.tree.callbacks import CallbackVisitor


class Visitor:
    """Subclasses define `expression`, as for glslopt's own."""

    def block(self, node):
        walk = CallbackVisitor(self.expression, lambda statement: walk.parts(statement))
        return walk.block(node)

    def operands(self, node):
        return any(self.expression(operand) for operand in node.operands)
