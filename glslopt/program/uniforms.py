"""The uniforms and blocks that the stages of a program share."""

from __future__ import annotations

from glslopt.diagnostics import CompileError
from glslopt.finish.unused_declarations import remove_unused_declarations
from glslopt.program.accesses import Place, accesses_of
from glslopt.program.layout import layout_number, resource_blocks
from glslopt.program.ports import same_type
from glslopt.program.stage import Stage, place_text
from glslopt.tree.shader import BlockDeclaration, Shader, VariableDeclaration
from glslopt.tree.symbols import UNIFORM, Variable


def _loose_uniforms(shader: Shader) -> dict[str, Variable]:
    found = [each.variable for each in shader.declarations if isinstance(each, VariableDeclaration)]
    return {each.name: each for each in found if each.storage == UNIFORM}


def check_uniform_types(stages: list[Stage]) -> None:
    """For optimized stages, so that only a uniform in use in both can be at fault."""
    first: dict[str, tuple[Variable, Stage]] = {}
    # With open conditionals, which declarations meet is the driver's to say.
    for stage in [each for each in stages if len(each.shaders) == 1]:
        for name, uniform in _loose_uniforms(stage.shaders[0]).items():
            earlier, owner = first.setdefault(name, (uniform, stage))
            is_by_name = layout_number(uniform.qualifiers, "binding") is None
            if is_by_name and not same_type(earlier.type, uniform.type):
                message = f"the uniform '{name}' has another type in {owner.title}"
                where = place_text(owner.versions[0][1].stream, earlier.position)
                notes = (f"{where}: it is declared as {earlier.type.describe()} here",)
                stream = stage.versions[0][1].stream
                raise CompileError([stream.diagnostic(uniform.position, message, notes=notes)])


def _identity(block: BlockDeclaration) -> object:
    """What the host finds a block by. A binding may be stated in only one of the stages."""
    numbers = [layout_number(block.qualifiers, key) for key in ("binding", "set")]
    members = [(each.name, each.type.describe()) for each in block.type.members]
    return block.type.name, block.variables[0].storage, tuple(numbers), tuple(members)


def drop_repeated_blocks(stages: list[Stage]) -> None:
    """Drop each unused block from an optimized stage, as long as another stage declares it."""
    for stage in stages:
        elsewhere: set[object] = set()
        for other in stages:
            if other is not stage:
                declared = [{*map(_identity, resource_blocks(each))} for each in other.shaders]
                elsewhere |= set.intersection(*declared)
        kept_names = stage.request.options.kept_names
        for shader in stage.shaders:
            repeated = [each for each in resource_blocks(shader) if _identity(each) in elsewhere]
            if repeated:
                accesses = accesses_of(shader)
                used: set[Place] = {*accesses.reads, *accesses.stores}
                for block in repeated:
                    places: list[Place] = [*block.variables, *block.type.members]
                    if not any(each in used or each.name in kept_names for each in places):
                        shader.declarations.remove(block)
            # Structs may have lost their last use, here or with a varying.
            remove_unused_declarations(shader, kept_names)
