"""Random statements, functions and whole shaders."""

from .context import EFFECT, MAX_COST
from .expressions import SMOOTH_SHAPES, Expressions
from .model import (
    BOOL,
    FLOAT,
    INT,
    UINT,
    Function,
    Node,
    Type,
    Variable,
    array,
    filled,
    numeric,
)

# `digest` takes in exact values, and `soft` the inexact ones. Both end up in the output.
DIGEST = Variable("digest", numeric("float", 3), is_global=True)
REMOVABLE = [[]]


def line(template, *operands, **facts):
    return Node(filled(template + "\n", *operands), REMOVABLE, **facts)


def fixed(template, *operands, **facts):
    """A line that the reducer must keep."""
    return Node(filled(template + "\n", *operands), **facts)


class Programs(Expressions):
    def __init__(self, seed):
        super().__init__(seed)
        self.function = None  # None in main
        self.jumps = ()
        self.output = "gl_Position" if self.stage == "vert" else "gl_FragColor"

    def any_type(self):
        types = {FLOAT: 6, INT: 4, BOOL: 1.5, numeric("int", 2): 1, UINT: self.is_modern}
        types |= {numeric("float", rows): 2 for rows in (2, 3, 4)}
        types |= {numeric("float", 2, 2): 0.6, numeric("float", 3, 3): 0.2}
        types |= {each: 2 for each in self.structs}
        if self.version != "100":
            types |= {numeric("float", 3, 2): 0.2, array(FLOAT, 3): 1, array(INT, 2): 0.5}
            types |= {array(each, 2): 0.4 for each in self.structs[:1]}
        return self.weighted(types)

    def type_in_use(self):
        """Mostly that of a variable that can change, so that stores and reads meet."""
        found = [each.type for each in self.visible() if each.is_mutable]
        usable = [each for each in found if self.version != "100" or not each.element]
        return self.pick(*usable) if usable and self.chance(0.6) else self.any_type()

    def declare(self, variable):
        """Bring it into scope, and spell its declaration."""
        self.scopes[-1][variable.name] = variable
        can_be_medium = self.has_mediump and variable.type.base in ("float", "int")
        if can_be_medium and variable.bound * 2**variable.bits <= 2**10 and self.chance(0.5):
            variable.is_highp = False
        return "mediump " * (not variable.is_highp) + variable.type.declaring(variable.name)

    def declaration(self, depth, is_global=False):
        type, name = self.any_type(), self.fresh_name()
        is_constant = self.chance(0.3 if is_global else 0.12)
        if self.version == "100" and not is_global and self.chance(0.1):
            type = array(self.pick(FLOAT, numeric("float", 2)), 3)
        if not is_global and (self.chance(0.15) or (type.element and self.version == "100")):
            return self.declaration_in_parts(Variable(name, type))
        with self.setting(is_constant=is_constant or is_global):
            value = self.expression(type, 1 if is_global else 3)
        variable = Variable(name, type, is_constant=is_constant, is_global=is_global)
        if is_constant or (type.base and not is_global and self.chance(0.4)):
            variable.is_mutable = False
            variable.bound, variable.bits = value.bound, value.bits
        else:
            value = self.storable(value)
        return line(
            f"{'const ' * is_constant}{self.declare(variable)} = @;", value, declares=variable
        )

    def declaration_in_parts(self, variable):
        type, name = variable.type, variable.name
        if type.fields:
            parts = [(f".{field}", each) for field, each in type.fields]
        elif type.element or type.columns > 1:
            inner = type.element or numeric("float", type.rows)
            parts = [(f"[{index}]", inner) for index in range(type.length or type.columns)]
        else:
            lanes = [(f".{lane}", numeric(type.base)) for lane in "xyzw"[: type.rows]]
            parts = lanes if type.rows > 1 else [("", type)]
        self.random.shuffle(parts)
        # The name hides any outer one from here on, but holds nothing to read yet.
        self.scopes[-1][name] = Variable(name, Type("unset"), is_mutable=False)
        values = [self.storable(self.expression(each, 2)) for _, each in parts]
        stores = "".join(f"\n{name}{step} = @;" for step, _ in parts)
        return line(f"{self.declare(variable)};{stores}", *values, declares=variable)

    def assignment(self, depth):
        for _ in range(4):
            target, variable = self.place(self.type_in_use(), 2, is_target=True)
            if target is not None:
                break
        else:
            return None
        type, writes = target.type, frozenset([variable])
        value = self.storable(self.beside([target], type, 3))
        is_number = type.base in ("float", "int") and type.columns == 1
        # A compound store may leave the range, so a second store to the same place brings it back.
        moves = target.writes or any(index.reads & writes for index in indices(target))
        if not is_number or moves or self.chance(0.6):
            return line("@ = @;", target, value, writes=writes)
        operator = self.pick("+=", "-=", *["*="] * (type.base == "int" and not self.has_mediump))
        back = self.storable(Node([target], type=type, bound=1024, bits=target.bits, is_highp=True))
        return line(f"@ {operator} @;\n@ = @;", target, value, target, back, writes=writes)

    def lane_by_lane(self, depth):
        """Neighbouring scalar operations, which may or may not form one vector operation."""
        vectors = [each for each in self.visible() if each.type.name in ("vec2", "vec3", "vec4")]
        targets = [each for each in vectors if each.is_mutable]
        sources = [each for each in vectors if each.bound <= 32 and each.bits <= 2]
        if not targets:
            return None
        target, left, right = self.pick(*targets), self.pick(*sources), self.pick(*sources)
        shape = self.pick("min(@.{1}, @.{2})", "mod(@.{1} + @.{2}, 16.0)")
        lines = []
        for lane in "xyzw"[: target.type.rows]:
            lanes = [self.pick(*"xyzw"[: each.type.rows]) for each in (left, right)]
            template = ("@.{0} = " + shape + ";").format(lane, *lanes)
            operands = map(self.reference, (target, left, right))
            lines.append(line(template, *operands, writes=frozenset([target])))
        return Node(lines, REMOVABLE)

    def observed(self, value):
        """Make the output depend on a value."""
        while not value.type.base or value.type.columns > 1:
            inner = self.pick(*value.type.parts or [numeric("float", value.type.rows)])
            value = self.part(value, inner, 0)
        value = self.storable(value)
        three = "".join(self.random.sample("xyzw", 3))
        lanes = {1: "vec3(@)", 2: "vec3(@, 1.0)", 3: "vec3(@)", 4: f"vec4(@).{three}"}
        if DIGEST in value.writes:
            return line("@;", value)
        template = f"digest = mod(digest.yzx * 3.0 + {lanes[value.type.rows]}, 64.0);"
        return line(template, value, writes=frozenset([DIGEST]))

    def observation(self, depth):
        if self.is_pure:
            return None
        if self.chance(0.7):
            return self.observed(self.expression(self.type_in_use(), self.pick(0, 2, 3)))
        value = self.storable(self.expression(FLOAT, 2))
        if DIGEST in value.writes or self.has_mediump:
            return None
        shape = self.pick(*SMOOTH_SHAPES)
        return line(f"soft += abs({shape});", value, writes=frozenset([DIGEST]))

    def limited(self, depth):
        """Limits on a variable whose range an earlier statement may, or may not, have settled."""
        value = self.storable(self.expression(FLOAT, 2))
        if self.is_pure or DIGEST in value.writes:
            return None
        ends = [self.pick("-1.0", "0.0", "0.5"), self.pick("0.5", "1.0", "2.0")]
        start = self.pick("clamp(@, {0}, {1})", "max(@, {0})", "min(abs(@), {1})").format(*ends)
        change = self.pick("", "", "held = 1.0 - held;", "if (digest.x > 9.0) held -= 2.0;")
        reads = [
            self.pick("max(#, {0})", "min(#, {1})", "clamp(#, {0}, {1})", "abs(#)", "max({1}, #)")
            .format(self.pick("-1.0", "0.0", "0.5"), self.pick("0.5", "1.0", "2.0"))
            .replace("#", self.pick("held", "held", "-held", "1.0 - held", "held * 2.0"))
            for _ in range(3)
        ]
        digest = f"digest = mod(digest.yzx * 3.0 + vec3({', '.join(reads)}), 64.0);"
        template = f"{{\nfloat held = {start};\n{change}\n{digest}\n}}"
        return line(template, value, writes=frozenset([DIGEST]))

    def around_branch(self, depth):
        """A value, a unit vector and a lane that a branch may, or may not, have changed."""
        value = self.storable(self.expression(numeric("float", 2), 2))
        if self.is_pure or self.has_mediump or DIGEST in value.writes:
            return None
        changes = [
            "held.x = 3.0;", "held = held.yx;", "unit = -unit.zxy;", "unit.y = 2.0;", "", "",
            "unit = vec3(0.0, -1.0, 0.0);", "unit *= vec3(-1.0, 1.0, 1.0);", "unit *= 2.0;",
            "flags.y = 2.0;",
        ]  # fmt: skip
        shared = self.pick("floor(held.x * held.y)", "max(held.x, 1.0) - held.y", "abs(held).y")
        taken = f"digest.z = mod(digest.z + {shared}, 64.0);"
        steps = [
            "vec2 held = @, flags = vec2(0.0);\nvec3 unit = normalize(vec3(held, 3.0));",
            *(
                f"if (held.{lane} < {self.pick('1.0', 'digest.x')}) flags.{lane} = 1.0;"
                for lane in "xy"
            ),
            f"if (digest.y > 9.0) {{\n{self.pick(*changes)}\n{taken}\n{self.pick(*changes)}\n}}",
            self.pick(*changes),
            f"digest = mod(digest.yzx * 3.0 + vec3({shared}, flags), 64.0);",
            "soft += abs(normalize(unit).y) + abs(unit.x);",
        ]
        return line("{\n" + "\n".join(steps) + "\n}", value, writes=frozenset([DIGEST]))

    def call_statement(self, depth):
        node = self.call(None, 3) if self.chance(0.85) else self.expression(FLOAT, 2)
        return node and line("@;", node)

    def statements(self, count, depth):
        forms = {self.declaration: 6, self.assignment: 7, self.observation: 3}
        forms |= {self.call_statement: 2.5, self.lane_by_lane: 0.5, self.jump: 1.5}
        forms |= {self.limited: 0.5, self.around_branch: 0.5}
        if depth > 0:
            forms |= {self.branch: 3.5, self.loop: 2.5, self.nested: 0.7, self.narrowing: 0.6}
            forms |= {self.switch: 1.2 * self.is_modern}
        found = []
        for _ in range(count):
            self.cost += self.trips
            found.append(self.weighted(forms)(depth))
        return Node([each for each in found if each])

    def body(self, depth, leaves=False):
        """Statements for a scope that is already open. Its locals are seen before they end."""
        found = [self.statements(self.random.randint(1, 3), depth - 1)]
        declared = list(self.scopes[-1].values())
        if declared and not self.is_pure and self.chance(0.7):
            found.append(self.observed(self.reference(self.pick(*declared))))
        return Node(["{\n", *found, self.leave() if leaves else "", "}\n"])

    def nested(self, depth, leaves=False):
        with self.scope():
            block = self.body(depth, leaves)
        block.simpler = [["{\n}\n"]]
        return block

    def branch(self, depth):
        condition = self.expression(BOOL, 3)
        then = self.nested(depth, leaves=self.chance(0.15))
        if self.chance(0.5):
            return Node(filled("if (@) @", condition, then), [[], [then]])
        if self.chance(0.2):
            otherwise = Node(["{\n", self.branch(depth - 1), "}\n"])
        else:
            otherwise = then if self.chance(0.1) else self.nested(depth)
        return Node(filled("if (@) @else @", condition, then, otherwise), [[], [then], [otherwise]])

    def narrowing(self, depth):
        """Nested tests of one variable, of which the outer may or may not decide the inner."""
        numbers = [each for each in self.visible() if each.type in (INT, FLOAT)]
        if not numbers or self.is_pure:
            return None
        variable = self.pick(*numbers)
        outer, inner = [
            f"@ {self.pick('<', '<=', '==', '>=', '>')} {self.scalar_text(variable.type.base)}"
            for _ in range(2)
        ]
        first, second = [self.nested(depth) for _ in range(2)]
        template = f"if ({outer}) {{\n@if ({inner}) @}}\n"
        operands = self.reference(variable), first, self.reference(variable), second
        return Node(filled(template, *operands), REMOVABLE)

    def leave(self):
        """A `break`, a `continue` or a `return`."""
        if self.jumps and self.chance(0.7):
            return line(f"{self.pick(*self.jumps)};")
        if self.function is None:
            return line(f"{{\n{self.output} = vec4(digest, soft + 1.0);\nreturn;\n}}")
        result = self.function.result
        return (
            line("return @;", self.storable(self.expression(result, 2))) if result else "return;\n"
        )

    def jump(self, depth):
        condition = self.expression(BOOL, 2)
        if self.stage == "frag" and not self.is_pure and self.chance(0.15):
            template = "if (@ && gl_FragCoord.x > 6.0) discard;"
            return line(template, condition, writes=frozenset([EFFECT]))
        if self.function is None and not self.jumps:
            condition = Node([condition, " && spot.y > 5.0"])
        return Node(filled("if (@) {\n@}\n", condition, self.leave()), REMOVABLE)

    def loop(self, depth):
        trips = self.pick(0, 1, 1, 2, 2, 3, 3, 4)
        if self.cost + 3 * self.trips * trips > MAX_COST:
            return None
        inside = {"trips": self.trips * max(trips, 1), "jumps": ("break", "continue")}
        with self.scope(), self.setting(**inside):
            counter = Variable(self.fresh_name(), INT, is_mutable=False, bound=12, bits=1)
            if self.version == "100" or self.chance(0.65):
                return self.for_loop(counter, trips, depth)
            start, end = self.pick(
                ("while (#++ < N) ", ""),
                ("while (++# <= N && @) ", ""),
                ("do ", "while (++# < N);\n"),
                ("do ", "while (#++ < N && @);\n"),
                ("do ", "while (false);\n"),
                ("while (# < N) {\n#++;\n", "}\n"),
                ("for (;;) {\nif (#++ >= N) break;\n", "}\n"),
            )
            named = {each.name: each for each in self.visible()}
            if start == "do ":
                # Mesa looks up the names of the test inside the body, so none may be hidden there.
                counter.name = f"trip{len(self.scopes)}"
                named = {name: each for name, each in named.items() if len(name) > 3}
            named[counter.name] = self.scopes[-1][counter.name] = counter
            template = f"{{\nint # = 0;\n{start}@{end}}}\n"
            template = template.replace("#", counter.name).replace("N", str(trips))
            with self.setting(scopes=[named]):
                test = self.expression(BOOL, 2)
            with self.scope():
                body = self.body(depth)
            operands = [test, body] if "@" in start else [body, test] if "@" in end else [body]
            return Node(filled(template, *operands), REMOVABLE, declares=counter)

    def for_loop(self, counter, trips, depth):
        headers = [
            (INT, trips, f"int # = 0; # < {trips}; #++"),
            (INT, trips, f"int # = 0; # <= {trips - 1}; ++#"),
            (INT, trips, f"int # = {trips - 1}; # >= 0; #--"),
            (INT, 0, f"int # = -1; # != {2 * trips - 1}; # += 2"),
            (FLOAT, 0, f"float # = 0.5; # < {trips / 2 + 0.5}; # += 0.5"),
        ]
        if self.version != "100":
            headers.append((INT, trips, f"int # = 0; # < {trips} && # < count; #++"))
            headers.append((INT, 0, f"int # = 1; # < {2**trips // 2 + 1}; # *= 2"))
        counter.type, counter.index_limit, header = self.pick(*headers)
        self.scopes[-1][counter.name] = counter
        text = f"for ({header.replace('#', counter.name)}) "
        return Node([text, self.body(depth)], REMOVABLE, declares=counter)

    def switch(self, depth):
        selector = self.storable(self.expression(INT, 2))
        labels = [f"case {number}:" for number in self.random.sample(range(4), 3)]
        if self.chance(0.7):
            labels.insert(self.random.randint(0, 3), "default:")
        cases = []
        with self.setting(jumps=("break", *self.jumps[1:])):
            for label in labels:
                if label is not labels[-1] and self.chance(0.2):
                    cases.append(line(label))
                else:
                    ending = line("break;") if self.chance(0.6) else ""
                    cases.append(Node([f"{label}\n", self.nested(depth), ending], REMOVABLE))
        return Node(["switch (", selector, " & 3) {\n", *cases, "}\n"], REMOVABLE)

    def struct(self, name):
        fields = [
            (field, self.any_type()) for field in self.random.sample("xyabm", self.pick(2, 3))
        ]
        self.structs.append(Type(name, fields=tuple(fields)))
        listed = " ".join(f"{type.declaring(field)};" for field, type in fields)
        return line(f"struct {name} {{ {listed} }};")

    def definition(self, name):
        result = None if self.chance(0.3) else self.any_type()
        function = Function(name, result, [])
        is_pure = self.chance(0.5 if result else 0.2)
        with self.scope(), self.setting(function=function, is_pure=is_pure, cost=1):
            spelled, starts = [], []
            for _ in range(self.pick(0, 1, 1, 2, 2, 3)):
                direction = self.pick("", "", "", "in ", "const ", "inout ", "inout ", "out ")
                parameter = Variable(self.fresh_name(), self.any_type(), direction != "const ")
                spelled.append(direction + self.declare(parameter))
                function.parameters.append((direction, parameter))
                if direction == "out ":
                    starts.append(f"{parameter.name} = {self.literal(parameter.type)};\n")
            parts = [*starts, self.statements(self.pick(0, 1, 2, 3, 4), 2)]
            if result:
                parts.append(fixed("return @;", self.storable(self.expression(result, 3))))
            function.cost = self.cost
        header = f"{result.name if result else 'void'} {name}({', '.join(spelled)}) {{\n"
        node = Node([header, *parts, "}\n"], REMOVABLE, declares=function)
        function.reads = frozenset(each for each in node.reads if each.is_global)
        function.writes = frozenset(each for each in node.writes if each.is_global)
        self.functions.append(function)
        return node

    def preamble(self):
        lines = [f"#version {self.version}"]
        if self.is_es:
            lines += ["precision highp float;", "precision highp int;"]
        lines += ["uniform vec4 knobs;", "uniform int count;", "uniform bool flag;"]
        if self.is_modern:
            self.sampler = Variable("image", Type("sampler2D"), is_mutable=False, is_global=True)
            lines.append("uniform highp sampler2D image;")
        if self.stage == "vert":
            lines.append(f"{'in' if self.is_modern else 'attribute'} vec2 corner;")
        elif self.is_modern:
            self.output = "colour"
            lines.append("out vec4 colour;")
        for name, type in (("count", INT), ("flag", BOOL)):
            self.scopes[0][name] = Variable(name, type, False, bound=9, bits=0, is_global=True)
        return [line(text) if text.startswith("uniform") else fixed(text) for text in lines]

    def observed_call(self, function):
        """Call it, with new variables for its `out` parameters, unless enough calls reach it."""
        if function in self.called and self.chance(0.7):
            return []
        parts = []
        for direction, parameter in function.parameters:
            if "out" in direction:
                value = self.storable(self.expression(parameter.type, 1))
                variable = Variable(self.fresh_name(), parameter.type)
                parts.append(line(f"{self.declare(variable)} = @;", value, declares=variable))
        if node := self.call_of(function, 2):
            parts.append(self.observed(node) if node.type else line("@;", node))
        return parts

    def main(self):
        where = "gl_FragCoord.xy" if self.stage == "frag" else "mod(corner * 8.0, 8.0)"
        with self.scope():
            parts = []
            for name, rows, value in (
                ("spot", 2, f"floor({where})"),
                ("dials", 4, "floor(knobs * 4.0) * 0.25"),
            ):
                variable = Variable(name, numeric("float", rows), is_mutable=False, bound=12)
                self.scopes[-1][name] = variable
                parts.append(line(f"vec{rows} {name} = {value};", declares=variable))
            parts.append(line("digest.xy = spot;"))
            parts.append(self.statements(self.random.randint(3, 7), 2))
            for function in self.functions:
                parts += self.observed_call(function)
            changed = [each for each in self.visible() if each.is_mutable and self.chance(0.7)]
            parts += [self.observed(self.reference(each)) for each in changed]
        parts.append(f"{self.output} = vec4(digest, soft);\n}}\n")
        direct = ["void main() {\n", *parts]
        if self.chance(0.7):
            return Node(direct)
        return Node(["void run() {\n", *parts, "void main() {\nrun();\n}\n"], [direct])

    def program(self):
        parts = self.preamble()
        parts += ["vec3 digest = vec3(0.0);\n", "float soft = 0.0;\n"]
        parts += [self.struct(name) for name in ("S", "T")[: self.pick(0, 1, 1, 2)]]
        parts += [self.declaration(0, is_global=True) for _ in range(self.pick(0, 1, 2, 3, 4))]
        parts += [self.definition(f"f{index}") for index in range(self.pick(1, 2, 2, 3, 4))]
        return Node([*parts, self.main()])


def indices(place):
    """The expressions inside the brackets of a chain of fields, indices and swizzles."""
    return [index for node in place.walk() if "[" in node.parts for index in node.children[1:]]


def generate(seed):
    """A program and its stage."""
    generator = Programs(seed)
    return generator.program(), generator.stage
