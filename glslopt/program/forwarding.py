"""Spells out what a multi-stage file leaves unsaid: undeclared inputs, and `passthrough`."""

from __future__ import annotations

from bisect import bisect_right
from functools import partial
from typing import Final

from glslopt.diagnostics import CompileError
from glslopt.program.locations import LocationPlanner
from glslopt.program.ports import Port, ports_of, same_type
from glslopt.program.splicing import Splice, end_of_item, splice
from glslopt.program.stage import Stage, fresh_name
from glslopt.syntax import nodes
from glslopt.syntax.declarators import Declarators
from glslopt.syntax.expression_printer import ExpressionPrinter
from glslopt.syntax.nodes import Syntax
from glslopt.syntax.tokens import TokenStream
from glslopt.translation import Translation
from glslopt.tree.shader import Shader
from glslopt.tree.symbols import INPUT, OUTPUT, Qualifiers, Variable
from glslopt.tree.types import UNSIZED, Member, Type

_INTERPOLATIONS: Final = ("flat", "smooth", "noperspective", "centroid", "sample", "patch")
_ARRAYED_INPUTS: Final = ("tesc", "tese", "geom")

# What a stage offers to the next, by the name that the next one knows it by.
_Offers = dict[str, tuple[Port, Shader]]


def resolve_sections(stages: list[Stage]) -> None:
    """Resolve the stages of one file, in order, each with what the one before offers."""
    words = [stage.words() for stage in stages]
    taken = set().union(*words)
    offers: _Offers = {}
    for index, stage in enumerate(stages):
        wanted = set().union(*words[index + 1 :])
        function = fresh_name("passthrough", stage.name, taken)
        offers = {} if stage.name == "comp" else offers
        for translation in stage.job.translations:
            if translation.syntax is not None:
                _declare_inputs(stage, translation, translation.syntax, offers, wanted, function)
        stage.edits.append(partial(_adopt_output_names, stage, offers))
        stage.resolve()
        if index:
            _agree_on_interpolation(stages[index - 1], stage, offers)
        forwards: dict[str, str] = {}  # the name that each output stands for
        forwarding = [each for each in stage.versions if function in each[1].stream.texts]
        locations = LocationPlanner(stage.shaders)
        for shader, translation in forwarding:
            inputs = _forwarded_inputs(shader, offers, wanted)
            for name in [each for each in inputs if each not in forwards.values()]:
                forwards[fresh_name(name, stage.name, taken)] = name
            outputs = {name: output for output, name in forwards.items()}
            text = _forwarding_code(
                shader, translation.stream, inputs, outputs, locations, function
            )
            end = len(translation.stream.texts)
            splice(translation, [Splice(end, end, text)])
        if forwarding:
            stage.resolve()
        offers = _offers_of(stage, forwards)


def _offers_of(stage: Stage, forwards: dict[str, str]) -> _Offers:
    offers: _Offers = {}
    for shader, translation in stage.versions:
        for name, port in ports_of(shader, OUTPUT).items():
            first = offers.setdefault(forwards.get(name, name), (port, shader))[0]
            if not same_type(first.type, port.type):
                message = f"in a multi-stage file, the type of '{name}' cannot depend on a macro"
                raise CompileError([translation.stream.diagnostic(port.variable.position, message)])
    return offers


def _adopt_output_names(stage: Stage, offers: _Offers, shader: Shader, _: TokenStream) -> None:
    """A forwarded input takes the name and location of its output, which pair the two."""
    for name, port in ports_of(shader, INPUT).items():
        if name in offers and offers[name][0].name != name:
            variable = port.variable
            stage.rename(variable, offers[name][0].name)
            stated = offers[name][0].variable.qualifiers
            layout = stated.layout if stated else []
            words = [word for word in port.words if word != "layout"]
            variable.qualifiers = Qualifiers(["layout"] * bool(layout) + words, layout)


def _agree_on_interpolation(producer: Stage, consumer: Stage, offers: _Offers) -> None:
    """The author cannot qualify a forward, so it follows the input, if that has a qualifier."""
    inputs = {name: x for each in consumer.shaders for name, x in ports_of(each, INPUT).items()}
    for name, (output, _) in offers.items():
        if output.name != name and output.name in inputs:
            asked, given = (_interpolation(each.words) for each in (inputs[output.name], output))
            producer.add_edit(partial(_interpolate, OUTPUT, output.name, asked or given))
            consumer.add_edit(partial(_interpolate, INPUT, output.name, asked or given))


def _interpolation(words: list[str]) -> list[str]:
    return [word for word in words if word in _INTERPOLATIONS and word != "patch"]


def _interpolate(storage: int, name: str, words: list[str], shader: Shader, _: TokenStream) -> None:
    port = ports_of(shader, storage).get(name)
    old = port and port.variable.qualifiers
    if port and old and _interpolation(old.words) != words:
        rest = [word for word in old.words if word not in _interpolation(old.words)]
        port.variable.qualifiers = Qualifiers([*rest[:-1], *words, rest[-1]], old.layout)


def _global_names(unit: Syntax, texts: list[str]) -> set[str]:
    """Variables, blocks, and the members of blocks that have no instance."""
    names: set[str] = set()
    for node in unit.children:
        owners = [node] if node.kind in (nodes.VARIABLES, nodes.BLOCK) else []
        if node.kind == nodes.BLOCK:
            names.add(texts[node.children[1].token])
            if node.child(nodes.DECLARATOR) is None:
                owners = (node.child(nodes.MEMBERS) or node).children
        for owner in owners:
            names.update(texts[x.token] for x in owner.children if x.kind == nodes.DECLARATOR)
        if node.kind in (nodes.FUNCTION, nodes.PROTOTYPE):
            names.add(texts[texts.index("(", node.token) - 1])
    return names


def _declare_inputs(
    stage: Stage,
    translation: Translation,
    unit: Syntax,
    offers: _Offers,
    wanted: set[str],
    function: str,
) -> None:
    """Each goes just before the first declaration that names it."""
    stream, texts = translation.stream, translation.stream.texts
    starts = [node.token for node in unit.children]
    declared = _global_names(unit, texts)
    calls = _passthrough_calls(stage.name, stream, function)
    first_call = calls[0].start if calls else len(texts)
    additions: list[tuple[int, str]] = []
    # An ES fragment stage has no default for floats, and the file may be meant for any version.
    is_es_by_option = stage.request.environment.version.endswith(("es", "100"))
    if is_es_by_option and stage.name == "frag" and "precision" not in texts and texts:
        additions.append((0, "precision highp float; precision highp int;"))
    done: set[object] = set()
    for name, (port, shader) in offers.items():
        variables = port.block.variables if port.block else []
        names = [each.name for each in variables] or [name]
        uses = [texts.index(each) for each in names if each in texts]
        uses += [first_call] if calls and name in wanted else []
        is_declared = not declared.isdisjoint([*names, name.partition(".")[0]])
        if uses and not is_declared and port.declaration not in done:
            done.add(port.declaration)
            additions.append((min(uses), _input_declaration(stage.name, name, port, shader)))
    additions += [(first_call, f"void {function}(int vertex);")] if calls else []
    places = [(starts[max(bisect_right(starts, at) - 1, 0)], text) for at, text in additions]
    splice(translation, [Splice(at, at, text) for at, text in places] + calls)


def _passthrough_calls(stage: str, stream: TokenStream, function: str) -> list[Splice]:
    texts, calls = stream.texts, []
    for start, text in enumerate(texts):
        if text != "passthrough" or texts[start - 1] not in (";", "{", "}", ")", ":", "else", "do"):
            continue
        has_index = texts[start + 1] == "["
        end = end_of_item(texts, start + 2) + 1 if has_index else start + 1
        if texts[end : end + 1] != [";"]:
            continue
        if has_index != (stage in ("tese", "geom")) and not (has_index and stage == "tesc"):
            form = "passthrough;" if has_index else "passthrough[vertex];"
            raise CompileError([stream.diagnostic(start, f"in this stage, write '{form}'")])
        if has_index:
            calls += [Splice(start, start + 2, f"{function}(int("), Splice(end - 1, end, "))")]
        else:
            vertex = "gl_InvocationID" if stage == "tesc" else "0"
            calls.append(Splice(start, end, f"{function}({vertex})"))
    return calls


def _declaration(shader: Shader, declared: Variable | Member) -> str:
    declarators = Declarators(ExpressionPrinter(shader.dialect, False), {})
    return f"{declarators.prefix(declared)}{declarators.declarator(declared, None)};"


def _input_declaration(stage: str, name: str, port: Port, shader: Shader) -> str:
    stated = port.variable.qualifiers or Qualifiers([], [])
    layout = [item for item in stated.layout if item[0] in ("location", "component")]
    words = ["layout"] if layout else []
    words += [word for word in stated.words if word in _INTERPOLATIONS]
    # ES 1.00 and early desktop versions want `invariant` on both sides, and later ones on one.
    is_old = "varying" in stated.words and stage == "frag"
    words = [x for x in stated.words if x != "layout"] if is_old else [*words, "in"]
    qualifiers = Qualifiers(words, layout)
    is_arrayed = stage in _ARRAYED_INPUTS and "patch" not in words
    block = port.block
    if block is None:
        type = port.type.array_of(UNSIZED) if is_arrayed else port.type
        return _declaration(shader, _variable(name, type, port, qualifiers))
    head = Declarators(ExpressionPrinter(shader.dialect, False), {}).qualifiers(qualifiers)
    members = " ".join(_declaration(shader, each) for each in block.type.members)
    instance = port.variable.name + ("[]" if is_arrayed else "") if block.has_instance else ""
    return f"{head}{block.type.name} {{ {members} }} {instance};"


def _variable(name: str, type: Type, like: Port, qualifiers: Qualifiers) -> Variable:
    variable = Variable(name, type, like.variable.storage, like.variable.precision)
    variable.qualifiers = qualifiers
    return variable


def _forwarded_inputs(shader: Shader, offers: _Offers, wanted: set[str]) -> dict[str, Port]:
    """By their names in the source. One that no later stage names is not worth declaring."""
    source_names = {port.name: name for name, (port, _) in offers.items()}
    inputs = {source_names.get(name, name): x for name, x in ports_of(shader, INPUT).items()}
    return {name: port for name, port in inputs.items() if name in wanted and not port.block}


def _forwarding_code(
    shader: Shader,
    stream: TokenStream,
    inputs: dict[str, Port],
    outputs: dict[str, str],
    locations: LocationPlanner,
    function: str,
) -> str:
    stage = shader.dialect.stage
    own = "[gl_InvocationID]" if stage == "tesc" else ""
    vertex = f"[{function}]"  # the parameter takes the one name that is sure to hide no input
    declarations: list[str] = []
    stores: list[str] = []
    for name, port in inputs.items():
        words = _interpolation(port.words)
        if port.type.innermost.base in ("int", "uint", "double") and "flat" not in words:
            words.insert(0, "flat")
        words.append("varying" if "attribute" in port.words else "out")
        type = port.type.array_of(UNSIZED) if own else port.type
        output = _variable(outputs[name], type, port, Qualifiers(words, []))
        declarations.append(locations.qualifier(name, port.type) + _declaration(shader, output))
        stores.append(f"{output.name}{own} = {name}{vertex if port.is_arrayed else ''};")
    if stage in _ARRAYED_INPUTS and "gl_Position" not in stream.texts:
        stores.append(f"{own and f'gl_out{own}.'}gl_Position = gl_in{vertex}.gl_Position;")
    return f"{' '.join(declarations)} void {function}(int {function}) {{ {' '.join(stores)} }}"
