"""What is in scope, and the expressions that need no operator: literals, places and calls."""

import random
from abc import ABC, abstractmethod
from contextlib import contextmanager

from .model import (
    INT,
    STORED_BITS,
    STORED_BOUND,
    Node,
    Variable,
    filled,
    numeric,
)

VERSIONS = ["100", "120", "300 es", "300 es", "310 es", "330 core", "330 core"]
# Few enough to collide, and like the names that a minifier picks.
NAMES = ["a", "b", "c", "i", "n", "t", "x", "v"]
EFFECT = Variable("a discard", INT, is_global=True)
MAX_COST = 120  # statements run by one function, so that drivers compile it quickly


class Context(ABC):
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.version = self.pick(*VERSIONS)
        self.stage = self.pick("frag", "frag", "vert")
        self.is_es = self.version in ("100", "300 es", "310 es")
        self.is_modern = self.version not in ("100", "120")
        self.has_mediump = self.is_es and self.chance(0.3)
        self.scopes = [{}]
        self.functions = []
        self.called = set()
        self.is_pure = False  # the current function leaves mutable globals alone
        self.is_constant = False  # the current expression must be a constant expression
        self.trips = 1  # how often the current statement runs in one call
        self.cost = 0

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def weighted(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    @contextmanager
    def setting(self, **values):
        saved = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(saved)

    def scope(self):
        return self.setting(scopes=[*self.scopes, {}])

    def fresh_name(self):
        taken = self.scopes[-1]
        return self.pick(*[name for name in NAMES if name not in taken] or [f"w{len(taken)}"])

    def visible(self):
        named = {name: each for scope in self.scopes for name, each in scope.items()}
        return [
            each
            for each in named.values()
            if (each.is_constant or not self.is_constant)
            and not (self.is_pure and each.is_global and each.is_mutable)
        ]

    def scalar_text(self, base):
        if base == "bool":
            return self.pick("true", "false")
        if base == "float":
            return str(self.pick(0.0, 1.0, 1.0, 2.0, 0.5, 0.25, 3.0, 4.0, 1.5, -1.0, -2.0, -0.75))
        number = self.pick(0, 1, 1, 2, 2, 3, 4, -1, -3)
        return f"{abs(number)}u" if base == "uint" else str(number)

    def literal_text(self, type):
        if type.is_scalar:
            return self.scalar_text(type.base)
        if not type.base:
            return f"{type.name}({', '.join(map(self.literal_text, type.parts))})"
        # Mesa folds a non-square matrix of one scalar wrongly.
        is_short = type.columns in (1, type.rows) and self.chance(0.4)
        count = 1 if is_short else type.rows * type.columns
        return f"{type.name}({', '.join(self.scalar_text(type.base) for _ in range(count))})"

    def literal(self, type):
        text = self.literal_text(type)
        bits = STORED_BITS if type.base in ("float", "") else 0
        return Node([f"({text})" if text[0] == "-" else text], type=type, bound=4, bits=bits)

    def node(self, type, template, *operands, bound=None, bits=None, **facts):
        """An operation. One that might round becomes its first operand, or a literal."""
        if bound is None:
            bound = max(each.bound for each in operands)
        if bits is None:
            bits = max(each.bits for each in operands)
        if type.base in ("int", "uint", "bool"):
            bound, bits = 1 if type.base == "bool" else min(bound, 2**32), 0
        is_highp = any(each.is_highp for each in operands) and type.base != "bool"
        is_highp = facts.pop("is_highp", is_highp)
        if self.has_mediump and not is_highp:
            limit = 2**10
        elif type.base in ("int", "uint"):
            limit = 2**32 if self.is_modern else 2**15
        else:
            limit = 2**22
        same = [each for each in operands if each.type == type]
        if bound * 2**bits > limit:
            return same[0] if same else self.literal(type)
        fits = [each for each in same if each.bound <= bound and each.bits <= bits]
        simpler = [[each] for each in fits if not self.has_mediump or each.is_highp == is_highp]
        # Mesa folds a non-square matrix of one scalar wrongly.
        if type.base and type.columns in (1, type.rows) and not (self.has_mediump and is_highp):
            simpler.insert(0, [f"{type.name}(1)"])
        facts |= {"type": type, "bound": bound, "bits": bits, "is_highp": is_highp}
        return Node(filled(template, *operands), simpler, **facts)

    def storable(self, value):
        """The value, brought into the range of a mutable variable."""
        type = value.type
        if value.bound <= STORED_BOUND and value.bits <= STORED_BITS:
            return value
        if not type.base or type.columns > 1:
            return self.literal(type)
        if value.bits > STORED_BITS:
            rounding = self.pick("floor(@)", "ceil(@)")
            value = self.node(type, rounding, value, bound=value.bound + 1, bits=0)
        if value.bound > STORED_BOUND:
            if type.base == "float":
                template = self.pick("clamp(@, -32.0, 32.0)", "mod(@, 32.0)", "mod(@, 8.0)")
            elif type.base == "uint":
                template = self.pick("(@ % 29u)", "(@ & 31u)", "min(@, 32u)")
            elif self.is_modern:
                template = self.pick("(@ & 31)", "clamp(@, -32, 32)")
            else:
                template = f"{type.name}(mod({numeric('float', type.rows).name}(@), 32.0))"
            value = self.node(type, template, value, bound=STORED_BOUND)
        is_fit = value.bound <= STORED_BOUND and value.bits <= STORED_BITS
        return value if is_fit else self.literal(type)

    def reference(self, variable):
        is_integer = variable.type.base in ("int", "uint", "bool")
        return Node(
            [variable.name],
            uses=variable,
            reads=frozenset([variable]),
            type=variable.type,
            bound=variable.bound,
            bits=0 if is_integer else variable.bits,
            is_highp=variable.is_highp and variable.type.base != "bool",
        )

    def place(self, type, depth, is_target=False):
        """A variable or a part of one, and that variable; or None twice."""
        found = [
            each
            for each in self.visible()
            if each.type.holds(type) and each.is_mutable >= is_target
        ]
        if not found:
            return None, None
        variable = found[max(self.random.randrange(len(found)) for _ in range(2))]
        node = self.reference(variable)
        while node.type != type or (type.rows > 1 == type.columns and self.chance(0.15)):
            node = self.part(node, type, depth, is_target)
        return node, variable

    def part(self, whole, wanted, depth, is_target=False):
        """One step from a value towards a part of it that has the wanted type."""
        outer = whole.type
        if outer.fields:
            name, type = self.pick(*[each for each in outer.fields if each[1].holds(wanted)])
            step = [f".{name}"]
        elif outer.element or outer.columns > 1:
            type = outer.element or numeric("float", outer.rows)
            step = ["[", self.index(outer.length or outer.columns, whole, depth), "]"]
        elif wanted.rows == 1 and self.chance(0.2) and not str(whole)[-2:].isalpha():
            type, step = wanted, ["[", self.index(outer.rows, whole, depth), "]"]
        else:
            letters = self.pick("xyzw", "xyzw", "rgba", "stpq")[: outer.rows]
            choose = self.random.sample if is_target else self.random.choices
            type, step = wanted, ["." + "".join(choose(letters, k=wanted.rows))]
        bits = whole.bits if type.base in ("float", "") else 0
        is_highp = whole.is_highp and type.base != "bool"
        return Node([whole, *step], type=type, bound=whole.bound, bits=bits, is_highp=is_highp)

    def index(self, length, indexed, depth):
        counters = [each for each in self.visible() if 0 < each.index_limit <= length]
        if counters and self.chance(0.7):
            return self.reference(self.pick(*counters))
        if self.version == "100" or depth <= 0 or self.chance(0.6):
            return Node([str(self.random.randrange(length))])
        value = self.storable(self.beside([indexed], INT, depth - 1))
        clamped = f"clamp(@, 0, {length - 1})" if self.is_modern else None
        template = clamped or f"int(mod(float(@), {length // 2 * 2}.0))"
        return Node(filled(template, value), [["0"]])

    @abstractmethod
    def expression(self, type, depth):
        """Any expression of this type, at most this deep."""

    def beside(self, others, type, depth):
        """An expression whose order of evaluation among the others cannot matter."""
        for _ in range(3):
            node = self.expression(type, depth)
            if not any(node.conflicts_with(other) for other in others):
                return node
        return self.literal(type)

    def operands(self, depth, *types):
        found = []
        for type in types:
            found.append(self.beside(found, type, depth - 1))
        return found

    def call(self, wanted, depth):
        """A call of a function with this result, or of any if `wanted` is None; or None."""
        found = [
            each
            for each in self.functions
            if wanted in (None, each.result)
            and self.cost + each.cost * self.trips <= MAX_COST
            and not (self.is_pure and any(v.is_mutable for v in each.reads | each.writes))
        ]
        if not found or self.is_constant:
            return None
        return self.call_of(self.pick(*found), depth)

    def call_of(self, function, depth):
        is_known = self.chance(0.25)
        arguments, stored = [], []
        for direction, parameter in function.parameters:
            if "out" in direction:
                node, variable = self.place(parameter.type, depth - 1, is_target=True)
                if node is None or variable in stored or any(map(node.conflicts_with, arguments)):
                    return None
                stored.append(variable)
            elif is_known:
                node = self.literal(parameter.type)
            else:
                # Arguments run from left to right, but Mesa reads a variable among them late.
                unordered = [each for each in arguments if not each.is_call]
                node = self.storable(self.beside(unordered, parameter.type, depth - 1))
            arguments.append(node)
        # Where the callee changes an index of its own `out` argument, drivers disagree.
        if any(each.reads - {*stored} & function.writes for each in arguments if stored):
            return None
        self.cost += function.cost * self.trips
        self.called.add(function)
        type = function.result
        return Node(
            filled(f"{function.name}({', '.join('@' * len(arguments))})", *arguments),
            [[f"{type.name}(1)"]] if type and type.base and not self.has_mediump else [],
            uses=function,
            reads=function.reads,
            writes=function.writes | {*stored},
            type=type,
            bound=STORED_BOUND,
            bits=STORED_BITS if type and type.base in ("float", "") else 0,
            is_highp=bool(type) and type.base != "bool",
            is_call=True,
        )
