"""The built-in variables, as rows.

A heading gives the storage of its rows, and the stages that have it (`*` for all). A row is a
declaration. The first row that fits the shader's stage wins, so outputs come before inputs of
the same name: when the stage is unknown, they are the safer guess.
"""

from __future__ import annotations

from typing import Final

from glslopt.semantics.builtins.types import builtin_type
from glslopt.semantics.versions import builtin_precision, stated_precision
from glslopt.tree.dialect import Dialect
from glslopt.tree.symbols import CONST, INPUT, OUTPUT, UNIFORM, Variable
from glslopt.tree.types import (
    INT,
    NO_PRECISION,
    PRECISION_WORDS,
    STRUCT,
    UINT,
    UNSIZED,
    UNSTATED,
    Member,
    Type,
)

_ROWS: Final = """
[out vert tesc tese geom]
highp vec4 gl_Position
mediump float gl_PointSize
highp float[] gl_ClipDistance gl_CullDistance
highp int gl_Layer gl_ViewportIndex
vec4 gl_ClipVertex gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor
vec4[] gl_TexCoord
float gl_FogFragCoord
[out geom]
highp int gl_PrimitiveID
[out tesc]
gl_PerVertex[] gl_out
highp float[4] gl_TessLevelOuter
highp float[2] gl_TessLevelInner
highp vec4[2] gl_BoundingBox
[out frag]
mediump vec4 gl_FragColor gl_SecondaryFragColorEXT
mediump vec4[] gl_FragData gl_SecondaryFragDataEXT
highp float gl_FragDepth gl_FragDepthEXT
highp int[] gl_SampleMask
int gl_FragStencilRefARB

[in vert]
highp int gl_VertexID gl_InstanceID gl_VertexIndex gl_InstanceIndex gl_InstanceIDARB
highp int gl_DrawID gl_BaseVertex gl_BaseInstance gl_DrawIDARB gl_BaseVertexARB gl_BaseInstanceARB
vec4 gl_Vertex gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 gl_MultiTexCoord3
vec4 gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 gl_MultiTexCoord7
vec3 gl_Normal
float gl_FogCoord
[in vert frag]
vec4 gl_Color gl_SecondaryColor
[in tesc tese geom]
gl_PerVertex[] gl_in
highp int gl_InvocationID gl_PatchVerticesIn gl_PrimitiveIDIn
[in tesc tese frag]
highp int gl_PrimitiveID
[in tese]
highp vec3 gl_TessCoord
highp float[4] gl_TessLevelOuter
highp float[2] gl_TessLevelInner
[in frag]
highp vec4 gl_FragCoord
mediump vec2 gl_PointCoord gl_SamplePosition
bool gl_FrontFacing gl_HelperInvocation
lowp int gl_SampleID gl_LastFragStencilARM
highp int[] gl_SampleMaskIn
highp int gl_Layer gl_ViewportIndex
highp float[] gl_ClipDistance gl_CullDistance
vec4[] gl_TexCoord
float gl_FogFragCoord
mediump vec4[] gl_LastFragData
mediump vec4 gl_LastFragColorARM
highp float gl_LastFragDepthARM
[in comp]
highp uvec3 gl_NumWorkGroups gl_WorkGroupID gl_LocalInvocationID gl_GlobalInvocationID
highp uint gl_LocalInvocationIndex gl_NumSubgroups gl_SubgroupID
[in *]
mediump uint gl_SubgroupSize gl_SubgroupInvocationID
highp uvec4 gl_SubgroupEqMask gl_SubgroupGeMask gl_SubgroupGtMask gl_SubgroupLeMask
highp uvec4 gl_SubgroupLtMask
uint gl_SubGroupSizeARB gl_SubGroupInvocationARB
uint64_t gl_SubGroupEqMaskARB gl_SubGroupGeMaskARB gl_SubGroupGtMaskARB gl_SubGroupLeMaskARB
uint64_t gl_SubGroupLtMaskARB
highp int gl_ViewIndex gl_DeviceIndex
highp uint gl_ViewID_OVR

[const *]
highp uvec3 gl_WorkGroupSize
bool gl_FragmentShaderFramebufferFetchMRTARM
highp ivec3 gl_MaxComputeWorkGroupCount gl_MaxComputeWorkGroupSize

[uniform *]
gl_DepthRangeParameters gl_DepthRange
lowp int gl_NumSamples
mat4 gl_ModelViewMatrix gl_ProjectionMatrix gl_ModelViewProjectionMatrix
mat4[] gl_TextureMatrix
mat3 gl_NormalMatrix
float gl_NormalScale
vec4[] gl_ClipPlane gl_TextureEnvColor gl_EyePlaneS gl_EyePlaneT gl_EyePlaneR gl_EyePlaneQ
vec4[] gl_ObjectPlaneS gl_ObjectPlaneT gl_ObjectPlaneR gl_ObjectPlaneQ
gl_PointParameters gl_Point
gl_MaterialParameters gl_FrontMaterial gl_BackMaterial
gl_LightSourceParameters[] gl_LightSource
gl_LightModelParameters gl_LightModel
gl_LightModelProducts gl_FrontLightModelProduct gl_BackLightModelProduct
gl_LightProducts[] gl_FrontLightProduct gl_BackLightProduct
gl_FogParameters gl_Fog
"""

_STRUCTS: Final = {
    "gl_PerVertex": """highp vec4 gl_Position; highp float gl_PointSize;
        highp float[] gl_ClipDistance gl_CullDistance; vec4 gl_ClipVertex gl_FrontColor
        gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor; vec4[] gl_TexCoord;
        float gl_FogFragCoord""",
    "gl_DepthRangeParameters": "highp float near far diff",
    "gl_PointParameters": """float size sizeMin sizeMax fadeThresholdSize
        distanceConstantAttenuation distanceLinearAttenuation distanceQuadraticAttenuation""",
    "gl_MaterialParameters": "vec4 emission ambient diffuse specular; float shininess",
    "gl_LightSourceParameters": """vec4 ambient diffuse specular position halfVector;
        vec3 spotDirection; float spotExponent spotCutoff spotCosCutoff constantAttenuation
        linearAttenuation quadraticAttenuation""",
    "gl_LightModelParameters": "vec4 ambient",
    "gl_LightModelProducts": "vec4 sceneColor",
    "gl_LightProducts": "vec4 ambient diffuse specular",
    "gl_FogParameters": "vec4 color; float density start end scale",
}
_STORAGE: Final = {"out": OUTPUT, "in": INPUT, "const": CONST, "uniform": UNIFORM}
# Families of integer constants: the driver's limits, memory scopes and semantics, and ray flags.
_LIMIT_PREFIXES: Final = ("gl_Max", "gl_MinProgram")
_MEMORY_PREFIXES: Final = ("gl_Scope", "gl_Semantics", "gl_StorageSemantics")
_RAY_PREFIXES: Final = ("gl_RayFlags", "gl_RayQuery")

# These are mediump in ES 1.00. An engine that supplies a later version may define the colours.
_PRECISE_AFTER_ES_100: Final = ("gl_FragCoord", "gl_PointSize", "gl_FragColor", "gl_FragData")


class BuiltinVariables:
    """Makes one shader's built-in variables and structs, when they are first named."""

    __slots__ = ("dialect", "structs")

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.structs: dict[str, Type] = {}

    def variable(self, name: str) -> Variable | None:
        listed = name
        if "Matrix" in name and name != "gl_NormalMatrix":
            listed = name.removesuffix("Transpose").removesuffix("Inverse")
        stage = self.dialect.stage
        for heading, row in _rows_naming(listed):
            if not stage or stage in heading or "*" in heading:
                type, precision, _ = self._declaration(row)
                return self._new(name, type, _STORAGE[heading[0]], precision)
        if name.startswith(_LIMIT_PREFIXES):
            return self._new(name, INT, CONST, self._precision("mediump"))
        if name.startswith(_MEMORY_PREFIXES):
            return self._new(name, INT, CONST, self._precision("highp"))
        if name.startswith(_RAY_PREFIXES):
            return self._new(name, UINT, CONST, self._precision("highp"))
        return None

    def struct(self, name: str) -> Type | None:
        if name in _STRUCTS and name not in self.structs:
            struct = self.structs[name] = Type(STRUCT, name)
            struct.is_builtin = True
            struct.is_block = name == "gl_PerVertex"
            for row in _STRUCTS[name].split(";"):
                type, precision, names = self._declaration(row)
                for each in names:
                    struct.members.append(Member(each, type, len(struct.members), precision, None))
        return self.structs.get(name)

    def _new(self, name: str, type: Type, storage: int, precision: int) -> Variable:
        version = self.dialect.version
        if not version and name in _PRECISE_AFTER_ES_100:
            precision = stated_precision(UNSTATED, self.dialect)
        elif version == 100 and name == "gl_FragCoord":
            precision = self._precision("mediump")
        elif version != 100 and name == "gl_PointSize":
            precision = self._precision("highp")
        variable = Variable(name, type, storage, precision)
        variable.is_builtin = True
        variable.is_volatile = name == "gl_HelperInvocation"  # `demote` changes it
        return variable

    def _declaration(self, row: str) -> tuple[Type, int, list[str]]:
        words = row.split()
        word = words.pop(0) if words[0] in PRECISION_WORDS else "highp"
        name, bracket, size = words[0].partition("[")
        type = builtin_type(name) or self.struct(name) or INT
        precision = self._precision(word) if type.base in ("float", "int", "uint") else NO_PRECISION
        if bracket:
            type = type.array_of(UNSIZED if size == "]" else int(size[:-1]))
        return type, precision, words[1:]

    def _precision(self, word: str) -> int:
        return builtin_precision(PRECISION_WORDS.index(word), self.dialect)


def is_builtin_variable(name: str) -> bool:
    """In any stage."""
    return bool(_rows_naming(name))


def builtin_variable_names() -> list[str]:
    return [word for word in _ROWS.split() if word.startswith("gl_") and "[" not in word]


def _rows_naming(name: str) -> list[tuple[list[str], str]]:
    """Each row that declares `name`, with the words of its heading."""
    rows: list[tuple[list[str], str]] = []
    start = _ROWS.find(" " + name)
    while start >= 0:
        end = start + len(name) + 1
        if _ROWS[end] in " \n":
            opening = _ROWS.rindex("\n[", 0, start) + 2
            heading = _ROWS[opening : _ROWS.index("]", opening)]
            rows.append((heading.split(), _ROWS[_ROWS.rindex("\n", 0, start) : end]))
        start = _ROWS.find(" " + name, end)
    return rows
