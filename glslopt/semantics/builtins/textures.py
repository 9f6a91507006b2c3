"""The texture and image functions, as rows like those of `functions`.

`implicit` marks a read that takes its level of detail from derivatives. A first parameter in
angle brackets stands for every type of those families and shapes (`-Cube` leaves a shape out),
and gives the capitalised words their meaning: see `placeholders`.
"""

from __future__ import annotations

from typing import Final

from glslopt.semantics.builtins.types import ImageForm

ROWS: Final = """
[130 300 implicit]
first RESULT texture(<sampler -MS -Buffer>, POINT, float?)
first RESULT textureOffset(<sampler -MS -Buffer -Cube>, POINT, OFFSET, float?)
first RESULT textureProj(<sampler -MS -Buffer -Cube -Array>, PROJECTED, float?)
first RESULT textureProj(<sampler -MS -Buffer -Cube -Array>, float4, float?)
first RESULT textureProjOffset(<sampler -MS -Buffer -Cube -Array>, PROJECTED, OFFSET, float?)
first RESULT textureProjOffset(<sampler -MS -Buffer -Cube -Array>, float4, OFFSET, float?)
[130 300 texture]
first RESULT textureLod(<sampler -MS -Buffer -Rect>, POINT, float)
first RESULT textureLodOffset(<sampler -MS -Buffer -Rect -Cube>, POINT, float, OFFSET)
first RESULT textureProjLod(<sampler -MS -Buffer -Cube -Array>, PROJECTED, float)
first RESULT textureProjLod(<sampler -MS -Buffer -Cube -Array>, float4, float)
first RESULT textureProjLodOffset(<sampler -MS -Buffer -Cube -Array>, PROJECTED, float, OFFSET)
first RESULT textureProjLodOffset(<sampler -MS -Buffer -Cube -Array>, float4, float, OFFSET)
first RESULT textureGrad(<sampler -MS -Buffer>, POINT, SLOPES)
first RESULT textureGradOffset(<sampler -MS -Buffer -Cube>, POINT, SLOPES, OFFSET)
first RESULT textureProjGrad(<sampler -MS -Buffer -Cube -Array>, PROJECTED, SLOPES)
first RESULT textureProjGrad(<sampler -MS -Buffer -Cube -Array>, float4, SLOPES)
first RESULT textureProjGradOffset(<sampler -MS -Buffer -Cube -Array>, PROJECTED, SLOPES, OFFSET)
first RESULT textureProjGradOffset(<sampler -MS -Buffer -Cube -Array>, float4, SLOPES, OFFSET)
first TEXEL texelFetch(<sampler texture -Cube -Shadow>, CELL, LEVEL, SAMPLE)
first TEXEL texelFetchOffset(<sampler texture -Cube -Shadow -MS -Buffer>, CELL, LEVEL, OFFSET)
[400 310 texture GL_ARB_texture_gather GL_ARB_gpu_shader5]
first TEXEL textureGather(<sampler -1D -3D -MS -Buffer>, LAYERED, CHANNEL)
first TEXEL textureGatherOffset(<sampler 2D -MS -Shadow>, LAYERED, OFFSET, CHANNEL)
first TEXEL textureGatherOffset(<sampler 2D Shadow>, LAYERED, float, OFFSET)
first TEXEL textureGatherOffsets(<sampler 2D -MS -Shadow>, LAYERED, FOUR, CHANNEL)
first TEXEL textureGatherOffsets(<sampler 2D Shadow>, LAYERED, float, FOUR)
[130 300 runtime]
highp SIZE textureSize(<sampler texture>, LEVEL)
[400 0 derivative GL_ARB_texture_query_lod]
float2 textureQueryLod|textureQueryLOD(<sampler -MS -Buffer -Rect>, DIRECTION)
[430 0 runtime GL_ARB_texture_query_levels]
highp int textureQueryLevels(<sampler texture -MS -Buffer -Rect>)
highp int textureSamples(<sampler texture MS>)
highp int imageSamples(<image MS>)

[420 310 runtime GL_ARB_shader_image_size]
highp SIZE imageSize(<image>)
[420 310 memory GL_ARB_shader_image_load_store]
first TEXEL imageLoad(<image>, CELL, SAMPLE)
first TEXEL subpassLoad(<subpassInput>, SAMPLE)
[420 310 observable GL_ARB_shader_image_load_store]
void imageStore(<image>, CELL, SAMPLE, TEXEL)
highp SCALAR imageAtomicAdd|imageAtomicMin|imageAtomicMax(<image>, CELL, SAMPLE, SCALAR)
highp SCALAR imageAtomicAnd|imageAtomicOr|imageAtomicXor(<image>, CELL, SAMPLE, SCALAR)
highp SCALAR imageAtomicExchange(<image>, CELL, SAMPLE, SCALAR)
highp SCALAR imageAtomicCompSwap(<image>, CELL, SAMPLE, SCALAR, SCALAR)
[0 0 observable GL_KHR_memory_scope_semantics]
highp SCALAR imageAtomicAdd|imageAtomicMin|imageAtomicMax(<image>, CELL, SAMPLE, SCALAR, SCOPE)
highp SCALAR imageAtomicAnd|imageAtomicOr|imageAtomicXor(<image>, CELL, SAMPLE, SCALAR, SCOPE)
highp SCALAR imageAtomicExchange(<image>, CELL, SAMPLE, SCALAR, SCOPE)
highp SCALAR imageAtomicCompSwap(<image>, CELL, SAMPLE, SCALAR, SCALAR, SCOPE, fixed int, fixed int)
highp SCALAR imageAtomicLoad(<image>, CELL, SAMPLE, SCOPE)
void imageAtomicStore(<image>, CELL, SAMPLE, SCALAR, SCOPE)

[110 100 implicit]
first float4 texture1D|shadow1D(<sampler 1D -Array>, POINT, float?)
first float4 texture2D|shadow2D(<sampler 2D -Array -MS -Rect>, POINT, float?)
first float4 texture3D(sampler3D, float3, float?)
first float4 textureCube(samplerCube, float3, float?)
first float4 texture2DRect|shadow2DRect(<sampler Rect>, POINT)
first float4 texture1DProj|shadow1DProj(<sampler 1D -Array>, PROJECTED, float?)
first float4 texture2DProj|shadow2DProj(<sampler 2D -Array -MS -Rect>, PROJECTED, float?)
first float4 texture2DRectProj|shadow2DRectProj(<sampler Rect>, PROJECTED)
first float4 texture1DProj(sampler1D, float4, float?)
first float4 texture2DProj(<sampler 2D -Array -MS -Rect>, float4, float?)
first float4 texture3DProj(sampler3D, float4, float?)
first float4 texture2DRectProj(sampler2DRect, float4)
[110 100 texture]
first float4 texture1DLod|shadow1DLod(<sampler 1D -Array>, POINT, float)
first float4 texture2DLod|shadow2DLod(<sampler 2D -Array -MS -Rect>, POINT, float)
first float4 texture3DLod(sampler3D, float3, float)
first float4 textureCubeLod(samplerCube, float3, float)
first float4 texture1DProjLod|shadow1DProjLod(<sampler 1D -Array>, PROJECTED, float)
first float4 texture2DProjLod|shadow2DProjLod(<sampler 2D -Array -MS -Rect>, PROJECTED, float)
first float4 texture1DProjLod(sampler1D, float4, float)
first float4 texture2DProjLod(sampler2D, float4, float)
first float4 texture3DProjLod(sampler3D, float4, float)

[0 0 implicit GL_EXT_texture_array GL_EXT_shadow_samplers]
first float4 texture1DArray|shadow1DArray(<sampler 1DArray>, POINT, float?)
first float4 texture2DArray|shadow2DArray(<sampler 2DArray>, POINT, float?)
first float shadow2DEXT(sampler2DShadow, float3)
first float shadow2DProjEXT(sampler2DShadow, float4)
[0 0 texture GL_EXT_texture_array GL_EXT_shader_texture_lod GL_ARB_shader_texture_lod]
first float4 texture1DArrayLod|shadow1DArrayLod(<sampler 1DArray>, POINT, float)
first float4 texture2DArrayLod(sampler2DArray, float3, float)
first float4 texture2DLodEXT(sampler2D, float2, float)
first float4 texture2DProjLodEXT(sampler2D, float3, float)
first float4 texture2DProjLodEXT(sampler2D, float4, float)
first float4 textureCubeLodEXT(samplerCube, float3, float)
first float4 texture1DGradARB|shadow1DGradARB(<sampler 1D -Array>, POINT, SLOPES)
first float4 texture2DGradARB|texture2DGradEXT|shadow2DGradARB(<sampler 2D -Array>, POINT, SLOPES)
first float4 texture2DRectGradARB|shadow2DRectGradARB(<sampler Rect>, POINT, SLOPES)
first float4 texture3DGradARB(<sampler 3D>, POINT, SLOPES)
first float4 textureCubeGradARB|textureCubeGradEXT(<sampler Cube -Array>, POINT, SLOPES)
first float4 texture1DProjGradARB|shadow1DProjGradARB(<sampler 1D -Array>, PROJECTED, SLOPES)
first float4 texture2DProjGradARB|texture2DProjGradEXT(<sampler 2D -Array>, PROJECTED, SLOPES)
first float4 texture2DRectProjGradARB|shadow2DRectProjGradARB(<sampler Rect>, PROJECTED, SLOPES)
first float4 texture1DProjGradARB(<sampler 1D -Array>, float4, SLOPES)
first float4 texture2DProjGradARB|texture2DProjGradEXT(<sampler 2D -Array>, float4, SLOPES)
first float4 shadow2DProjGradARB(<sampler 2DShadow>, float4, SLOPES)
first float4 texture2DRectProjGradARB(<sampler Rect>, float4, SLOPES)
first float4 texture3DProjGradARB(<sampler 3D>, float4, SLOPES)
"""


def fits(pattern: list[str], form: ImageForm) -> bool:
    """Is this one of the types that a row's first parameter stands for?"""
    features = form.shape + ("Shadow" if form.is_shadow else "")
    for word in pattern:
        if word[0] == "-":
            if word[1:] in features:
                return False
        elif not word[0].islower() and word not in features:
            return False
    return form.family in pattern


def placeholders(form: ImageForm) -> dict[str, str]:
    """The parameters that each capitalised word stands for: none, one or several."""
    shape, size = form.shape, form.dimensions
    layers = 1 if "Array" in shape else 0
    is_cube = "Cube" in shape
    has_levels = not ("MS" in shape or "Rect" in shape or "Buffer" in shape)
    # The depth to compare comes last, is never before the third lane, and may not fit at all.
    point = max(3, size + layers + 1) if form.is_shadow else size + layers
    return {
        "RESULT": "float" if form.is_shadow else f"{form.base}4",
        "TEXEL": f"{form.base}4",
        "SCALAR": form.base,
        "POINT": f"float{point}" if point <= 4 else "float4, float",
        "PROJECTED": "float4" if form.is_shadow else f"float{min(4, size + 1)}",
        "LAYERED": f"float{size + layers}",
        "DIRECTION": f"float{size}",
        "SLOPES": f"float{size}, float{size}",
        "OFFSET": f"fixed int{size}",
        "FOUR": "fixed int2[4]",
        "CHANNEL": "float" if form.is_shadow else "fixed int?",
        "CELL": f"int{3 if is_cube else size + layers}",
        "SIZE": f"int{(2 if is_cube else size) + layers}",
        "LEVEL": "int" if has_levels else "",
        "SAMPLE": "int" if "MS" in shape else "",
    }
