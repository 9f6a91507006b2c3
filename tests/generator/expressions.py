"""Random expressions of a given type."""

import re

from . import idioms
from .context import Context
from .model import BOOL, FLOAT, INT, STORED_BITS, STORED_BOUND, UINT, Node, filled, numeric

# Templates that are exact, and no larger than their operand.
FLOAT_SHAPES = [
    "abs(@)", "(-@)", "sign(@)", "floor(@)", "ceil(@)", "fract(@)", "(@ * 1.0)", "(@ + 0.0)",
    "(0.0 - @)", "(@ / 1.0)", "(@ * -1.0)", "(@ * 0.0)", "max(@, 0.0)", "min(@, 1.0)",
    "clamp(@, 0.0, 1.0)", "mod(@, 2.0)", "(-(-@))", "abs(-@)", "max(min(@, 2.0), 1.0)",
    "clamp(abs(@), 0.0, 2.0)", "step(0.5, @)", "max(max(@, 1.0), 0.5)", "floor(floor(@))",
]  # fmt: skip
INTEGER_SHAPES = ["(@ * 1)", "(@ + 0)", "(@ * 0)", "(@ / 1)", "(@ / 2)", "(@ / 3)", "(@ / 4)"]
BIT_SHAPES = ["(@ >> 1)", "(@ >> 0)", "(@ | 0)", "(@ ^ 0)", "(@ & 0)", "((@ & 7) % 4)"]
# Inexact, so their results go straight to an output. Each is well conditioned within 32.
SMOOTH_SHAPES = [
    "sin(@)", "cos(@ * 0.3)", "sqrt(abs(@))", "pow(abs(@) * 0.1 + 0.5, 2.0)", "exp2(@ * 0.1)",
    "log(abs(@) + 1.0)", "inversesqrt(abs(@) + 1.0)", "(@ / 7.0)", "smoothstep(-3.0, 5.0, @)",
    "normalize(vec2(@, 3.0)).x", "length(vec3(@, 1.0, 2.0))", "pow(abs(@) + 1.0, 0.5)",
    "(1.0 / (abs(@) + 1.0))", "distance(vec2(@), vec2(40.0))", "radians(@)", "mix(0.1, 0.3, @)",
]  # fmt: skip


class Expressions(Context):
    def __init__(self, seed):
        super().__init__(seed)
        self.earlier = []
        self.structs = []
        self.sampler = None

    def expression(self, type, depth):
        if depth > 0 and self.chance(0.85):
            node = self.weighted(self.forms(type))(type, depth)
            if node is not None:
                if not node.writes:
                    self.earlier.append(node)
                return node
        node = self.place(type, depth)[0] if self.chance(0.8) else None
        return node or self.literal(type)

    def forms(self, type):
        forms = {self.repeated: 2, self.call: 4}
        if not type.base:
            return {**forms, self.aggregate: 3}
        forms |= {self.ternary: 1.5, self.constructed: 2, self.side_effect: 1}
        if type.columns > 1:
            return {**forms, self.matrix: 5}
        if type == BOOL:
            return {**forms, self.comparison: 10, self.logical: 5}
        if type.base == "bool":
            return {**forms, self.lane_comparison: 8}
        forms |= {self.arithmetic: 9, self.shaped: 4, self.selected: 1.5}
        if type.base == "float":
            return {**forms, self.float_builtin: 4, self.linear: 2, self.idiom: 4}
        return {**forms, self.bitwise: 3} if self.is_modern else forms

    def any_numeric(self, rows):
        return numeric(self.pick("float", "int", "bool", "uint" if self.is_modern else "int"), rows)

    def repeated(self, type, depth):
        """An earlier expression again, though what it reads may have changed since."""
        visible = {*self.visible(), None if self.is_constant else self.sampler}
        for node in reversed(self.earlier[-40:]):
            if node.type == type and node.reads <= visible and self.chance(0.5):
                calls = [each.uses for each in node.walk() if each.is_call]
                if not calls or not (self.is_constant or self.trips > 1):
                    self.cost += sum(function.cost for function in calls)
                    return node
        return None

    def aggregate(self, type, depth):
        parts = [self.storable(each) for each in self.operands(depth, *type.parts)]
        template = f"{type.name}({', '.join('@' * len(parts))})"
        is_highp = bool(type.fields) and not self.is_constant
        return self.node(type, template, *parts, is_highp=is_highp)

    def ternary(self, type, depth):
        condition = self.expression(BOOL, depth - 1)
        then = self.expression(type, depth - 1)
        otherwise = then if self.chance(0.1) else self.expression(type, depth - 1)
        return self.node(type, "(@ ? @ : @)", condition, then, otherwise)

    def constructed(self, type, depth):
        if type.columns > 1:
            # Mesa fills in the rest of a wide matrix wrongly.
            if self.version != "100" and type.columns <= type.rows and self.chance(0.3):
                types = [numeric("float", *[self.pick(2, 3)] * 2)]
            else:
                types = [numeric("float", type.rows)] * type.columns
        elif type.rows == 1 or self.chance(0.3):
            types = [self.any_numeric(self.pick(1, 1, type.rows, 4))]
        else:
            types, left = [], type.rows
            while left:
                rows = min(left, self.pick(1, 1, 2, 3))
                types.append(
                    self.any_numeric(rows) if self.chance(0.2) else numeric(type.base, rows)
                )
                left -= rows
        operands = [self.convertible(each, type.base) for each in self.operands(depth, *types)]
        return self.node(type, f"{type.name}({', '.join('@' * len(types))})", *operands)

    def convertible(self, value, base):
        if value.type.base == base:
            return value
        if base == "uint" and value.type.base in ("float", "int"):
            value = self.storable(value)
            facts = {"bound": value.bound, "bits": value.bits, "is_highp": value.is_highp}
            return Node(filled("abs(@)", value), type=value.type, **facts)
        return self.storable(value) if value.bound > 2**10 else value

    def side_effect(self, type, depth):
        """An assignment or an increment inside an expression. Increments are undone in range."""
        target, variable = (None, None) if self.is_constant else self.place(type, 0, True)
        if target is None:
            return None
        writes = frozenset([variable])
        if type in (INT, FLOAT) and self.chance(0.6):
            limit = "30" if type == INT else "30.0"
            step = self.pick("@++", "++@", "@--", "--@", f"(@ += {type.name}(1))")
            template = f"(@ < {limit} && @ > -{limit} ? {step} : @)"
            return self.node(type, template, *[target] * 4, writes=writes)
        value = self.storable(self.expression(type, depth - 1))
        if value.writes & target.reads:
            return None
        facts = {"type": type, "bound": STORED_BOUND, "bits": target.bits}
        store = Node(filled("(@ = @)", target, value), writes=writes, **facts)
        store.is_highp = target.is_highp
        if self.chance(0.5):
            return store
        last = self.expression(type, depth - 1)
        facts = {"bound": last.bound, "bits": last.bits, "is_highp": last.is_highp}
        return self.node(type, "(@, @)", store, last, **facts)

    def comparison(self, type, depth):
        if self.chance(0.25):
            compared = self.pick(numeric("float", 2), numeric("int", 3), BOOL, *self.structs)
            return self.node(type, f"(@ {self.pick('==', '!=')} @)", *self.pair(compared, depth))
        if self.chance(0.15):
            (lanes,) = self.operands(depth, numeric("bool", self.pick(2, 3)))
            return self.node(type, self.pick("any(@)", "all(@)", "any(not(@))"), lanes)
        compared = self.pick(FLOAT, FLOAT, INT, UINT if self.is_modern else INT)
        operator = self.pick("<", ">", "<=", ">=", "<", ">", "==", "!=")
        return self.node(type, f"(@ {operator} @)", *self.pair(compared, depth))

    def pair(self, type, depth):
        left, right = self.operands(depth, type, type)
        return (left, left) if not left.writes and self.chance(0.05) else (left, right)

    def logical(self, type, depth):
        if self.chance(0.3):
            return self.node(type, "(!@)", self.expression(type, depth - 1))
        if self.chance(0.15):
            return self.node(type, "(@ ^^ @)", *self.pair(type, depth))
        left, right = self.expression(type, depth - 1), self.expression(type, depth - 1)
        return self.node(type, f"(@ {self.pick('&&', '||')} @)", left, right)

    def lane_comparison(self, type, depth):
        name = self.pick("lessThan", "greaterThanEqual", "equal", "notEqual")
        compared = numeric(self.pick("float", "int"), type.rows)
        return self.node(type, f"{name}(@, @)", *self.pair(compared, depth))

    def arithmetic(self, type, depth):
        left, right = self.pair(type, depth)
        if type.rows > 1 and self.chance(0.4):
            right = self.beside([left], numeric(type.base), depth - 1)
        elif type.base == "float" and not self.is_es and self.chance(0.1):
            right = self.storable(self.beside([left], INT, depth - 1))
        if self.chance(0.5):
            left, right = right, left
        if self.chance(0.4):
            bound, bits = left.bound * right.bound, left.bits + right.bits
            return self.node(type, "(@ * @)", left, right, bound=bound, bits=bits)
        operator = self.pick("+", "+", "-")
        wraps = operator == "-" and type.base == "uint"
        bound = 2**32 if wraps else left.bound + right.bound
        return self.node(type, f"(@ {operator} @)", left, right, bound=bound)

    def shaped(self, type, depth):
        value = self.expression(type, depth - 1)
        if type.base == "float":
            if self.chance(0.15):
                template = self.pick("(@ / 2.0)", "(@ / 4.0)", "(0.5 * @)")
                return self.node(type, template, value, bits=value.bits + 2)
            return self.node(type, self.pick(*FLOAT_SHAPES), value, bound=value.bound + 2)
        template = self.pick(*INTEGER_SHAPES, *BIT_SHAPES * self.is_modern)
        if type.base == "uint":
            template = "".join(each + "u" * each.isdigit() for each in template)
        elif self.chance(0.2):
            template = self.pick("(-@)", *["abs(@)", "sign(@)", "max(@, 0)"] * self.is_modern)
        return self.node(type, template, value, bound=max(value.bound, 7))

    def idiom(self, type, depth):
        # The parts of a formula could round, or overflow, where the whole is highp.
        if self.has_mediump:
            return None
        formula = self.pick(*idioms.ANY_WIDTH, *idioms.VECTORS * (type.rows > 1))
        letters = re.findall(r"\b[ABCS]\b", formula)
        values = {
            letter: self.storable(self.expression(FLOAT if letter == "S" else type, depth // 2))
            for letter in dict.fromkeys(letters)
        }
        if any(each.writes for each in values.values()):
            return None
        template = re.sub(r"\b[ABCS]\b", "@", formula).replace("T(", f"{type.name}(")
        facts = {"bound": 8 * STORED_BOUND**2, "bits": 2 * STORED_BITS + 1}
        return self.node(type, template, *map(values.get, letters), **facts)

    def selected(self, type, depth):
        """A part of a value that is not a variable."""
        holders = [each for each in self.structs if each.holds(type)]
        outer = self.pick(numeric(type.base, self.random.randint(max(type.rows, 2), 4)), *holders)
        node = self.part(self.expression(outer, depth - 1), type, 0)
        while node.type != type:
            node = self.part(node, type, 0)
        return node

    def bitwise(self, type, depth):
        left, right = self.pair(type, depth)
        unit = "u" * (type.base == "uint")
        if self.chance(0.2):
            big = self.pick(2147483647, 1103515245, 65537)
            template = self.pick(f"(@ * {big}{unit})", f"(@ + {big}{unit})", "(~@)", "(@ << 29)")
            return self.node(type, template, left, bound=2**32)
        if self.chance(0.3):
            template = f"(@ {self.pick('<<', '>>')} (@ & 3{unit}))"
            facts = {"bound": left.bound * 8, "is_highp": left.is_highp}
            return self.node(type, template, left, right, **facts)
        if self.chance(0.3):
            template = f"((@ & 255{unit}) {self.pick('/', '%')} ((@ & 7{unit}) + 1{unit}))"
            return self.node(type, template, left, right, bound=max(255, left.bound, right.bound))
        template = self.pick("(@ & @)", "(@ | @)", "(@ ^ @)", "min(@, @)", "max(@, @)")
        return self.node(type, template, left, right, bound=2 * max(left.bound, right.bound))

    def float_builtin(self, type, depth):
        left, right = self.pair(type, depth)
        if self.chance(0.5):
            return self.node(type, f"{self.pick('min', 'max', 'step')}(@, @)", left, right)
        if self.chance(0.6):
            weight = self.pick("0.0", "1.0", "0.5", "0.25")
            facts = {
                "bound": 2 * (left.bound + right.bound),
                "bits": max(left.bits, right.bits) + 2,
            }
            return self.node(type, f"mix(@, @, {weight})", left, right, **facts)
        if self.sampler is None or self.is_constant:
            return None
        where = self.storable(self.expression(numeric("int", 2), depth - 1))
        texel = f"floor(texelFetch(image, @ & 7, 0).{'wzyx'[: type.rows]} * 8.0)"
        facts = {"bound": 8, "is_highp": True, "reads": frozenset([self.sampler])}
        return self.node(type, texel, where, **facts)

    def product(self, type, template, depth, *types):
        left, right = self.operands(depth, *types)
        facts = {"bound": 4 * left.bound * right.bound, "bits": left.bits + right.bits}
        return self.node(type, template, left, right, **facts)

    def linear(self, type, depth):
        inner = self.pick(2, 3) if self.version != "100" or type.rows == 1 else type.rows
        vector = numeric("float", inner)
        if type.rows == 1:
            return self.product(type, "dot(@, @)", depth, vector, vector)
        if type.rows == 3 and self.chance(0.2):
            return self.product(type, "cross(@, @)", depth, type, type)
        if self.chance(0.5):
            return self.product(type, "(@ * @)", depth, numeric("float", type.rows, inner), vector)
        return self.product(type, "(@ * @)", depth, vector, numeric("float", inner, type.rows))

    def matrix(self, type, depth):
        if self.chance(0.4):
            square = numeric("float", type.columns, type.columns)
            return self.product(type, "(@ * @)", depth, type, self.pick(square, square, FLOAT))
        if self.chance(0.3):
            return self.product(type, "matrixCompMult(@, @)", depth, type, type)
        if self.version != "100" and self.chance(0.5):
            flipped = numeric("float", type.columns, type.rows)
            return self.node(type, "transpose(@)", self.expression(flipped, depth - 1))
        left, right = self.pair(type, depth)
        return self.node(type, "(@ - @)", left, right, bound=left.bound + right.bound)
