"""The uniforms and blocks that the stages of a program share."""

from __future__ import annotations

from typing import NamedTuple

from glslopt.diagnostics import CompileError
from glslopt.finish.unused_declarations import remove_unused_declarations
from glslopt.program.accesses import Place, accesses_of
from glslopt.program.layout import block_kind, layout_number, resource_blocks
from glslopt.program.ports import same_type
from glslopt.program.stage import Stage, place_text
from glslopt.tree.shader import BlockDeclaration, Shader
from glslopt.tree.symbols import UNIFORM
from glslopt.tree.types import Type


class _Shared(NamedTuple):
    """A uniform or a block, which the driver pairs by name with those of other stages."""

    title: str
    type: Type
    position: int


def _shared_by_name(shader: Shader) -> list[_Shared]:
    return [
        _Shared(f"uniform '{each.name}'", each.type, each.position)
        for each in shader.loose_variables()
        if each.storage == UNIFORM and layout_number(each.qualifiers, "binding") is None
    ] + [
        _Shared(f"{block_kind(each)} block '{each.type.name}'", each.type, each.position)
        for each in resource_blocks(shader)
        if not any(map(each.qualifiers.has_layout, ("binding", "push_constant")))
    ]


def check_uniform_types(stages: list[Stage]) -> None:
    """For optimized stages, so that only a uniform in use in both can be at fault."""
    first: dict[str, tuple[_Shared, Stage]] = {}
    # With open conditionals, which declarations meet is the driver's to say.
    for stage in [each for each in stages if len(each.shaders) == 1]:
        for uniform in _shared_by_name(stage.shaders[0]):
            earlier, owner = first.setdefault(uniform.title, (uniform, stage))
            if not same_type(earlier.type, uniform.type):
                what = "other members" if uniform.type.is_block else "another type"
                message = f"the {uniform.title} has {what} in {owner.title}"
                where = place_text(owner.versions[0][1].stream, earlier.position)
                as_what = "" if earlier.type.is_block else f" as {earlier.type.describe()}"
                notes = (f"{where}: it is declared{as_what} here",)
                stream = stage.versions[0][1].stream
                raise CompileError([stream.diagnostic(uniform.position, message, notes=notes)])


def _identity(block: BlockDeclaration) -> object:
    """What the host finds a block by. A binding may be stated in only one of the stages."""
    numbers = [layout_number(block.qualifiers, key) for key in ("binding", "set")]
    members = [(each.name, each.type.describe()) for each in block.type.members]
    return block.type.name, block.variables[0].storage, tuple(numbers), tuple(members)


def _unused(
    blocks: list[BlockDeclaration], shader: Shader, kept_names: list[str]
) -> list[BlockDeclaration]:
    if not blocks:
        return []
    accesses = accesses_of(shader)
    kept = {*kept_names, *shader.named_by_macros}
    used: set[Place] = {*accesses.reads, *accesses.stores}

    def is_used(block: BlockDeclaration) -> bool:
        places: list[Place] = [*block.variables, *block.type.members]
        return any(each in used or each.name in kept for each in places)

    return [each for each in blocks if not is_used(each)]


def _blocks_in_use(stage: Stage) -> int:
    shader = stage.shaders[0]
    blocks = resource_blocks(shader)
    return len(blocks) - len(_unused(blocks, shader, []))


def drop_repeated_blocks(stages: list[Stage]) -> None:
    """Drop each unused block from an optimized stage, as long as another stage declares it."""
    # A block that no stage uses stays in the last that has it. Blocks compress best together.
    for stage in sorted(stages, key=_blocks_in_use):
        elsewhere: set[object] = set()
        for other in stages:
            if other is not stage:
                declared = [{*map(_identity, resource_blocks(each))} for each in other.shaders]
                elsewhere |= set.intersection(*declared)
        kept_names = stage.request.options.kept_names
        for shader in stage.shaders:
            repeated = [each for each in resource_blocks(shader) if _identity(each) in elsewhere]
            for block in _unused(repeated, shader, kept_names):
                shader.declarations.remove(block)
            # Structs may have lost their last use, here or with a varying.
            remove_unused_declarations(shader, kept_names)
