"""The built-in functions, as rows. `table` reads them.

A heading gives what its rows share:

    [130 300 T=int,uint observable GL_EXT_gpu_shader4]

That is the first desktop and ES versions (0 for never), the scalars that `T` stands for, the
effects, and extensions that supply the rows earlier. Versions only break ties: a call that
nothing of the shader's version matches is tried against every row.

A row is a prototype for one or more names. After a scalar, `#` is a size from 1 to 4, `%` is
one from 2 to 4, and `%x@` makes a matrix. A parameter may be `out`, `inout`, `fixed` (see
`Builtin.fixed_arguments`) or optional (`?`). A result may have a fixed precision, or `first`
for that of the first argument.
"""

from typing import Final

ROWS: Final = """
[110 100 T=float,float16_t]
T# radians|degrees|sin|cos|tan|asin|acos|atan|exp|log|exp2|log2(T#)
T# atan|pow(T#, T#)
[130 300 T=float,float16_t]
T# sinh|cosh|tanh|asinh|acosh|atanh(T#)
[110 100 T=floats]
T# sqrt|inversesqrt|abs|sign|floor|ceil|fract|normalize(T#)
T# mod|min|max|step|reflect(T#, T#)
T% mod|min|max(T%, T)
T% step(T, T%)
T# clamp|mix|smoothstep|faceforward(T#, T#, T#)
T% clamp(T%, T, T)
T% mix(T%, T%, T)
T% smoothstep(T, T, T%)
T# refract(T#, T#, T)
T length(T#)
T distance|dot(T#, T#)
T3 cross(T3, T3)
T%x@ matrixCompMult(T%x@, T%x@)
[120 300 T=floats]
T%x@ outerProduct(T@, T%)
T%x@ transpose(T@x%)
[140 300 T=floats]
T%x% inverse(T%x%)
[150 300 T=floats]
T determinant(T%x%)
[130 300 T=floats]
T# trunc|round|roundEven(T#)
T# modf(T#, out T#)
T# mix(T#, T#, bool#)
bool# isnan|isinf(T#)
[130 300 T=signed GL_EXT_gpu_shader4]
T# abs|sign(T#)
[130 300 T=integers GL_EXT_gpu_shader4]
T# min|max(T#, T#)
T% min|max(T%, T)
T# clamp(T#, T#, T#)
T% clamp(T%, T, T)
[450 310 T=integers,bool GL_EXT_shader_integer_mix GL_ARB_ES3_1_compatibility]
T# mix(T#, T#, bool#)
[400 320 T=floats GL_ARB_gpu_shader5 GL_EXT_gpu_shader5 GL_OES_gpu_shader5]
T# fma(T#, T#, T#)
[400 310 T=floats GL_ARB_gpu_shader5]
highp T# frexp(T#, out int#)
highp T# ldexp(T#, int#)

[110 100 T=floats,integers]
bool% lessThan|lessThanEqual|greaterThan|greaterThanEqual|equal|notEqual(T%, T%)
[110 100]
bool% equal|notEqual(bool%, bool%)
bool any|all(bool%)
bool% not(bool%)

[330 300 GL_ARB_shader_bit_encoding GL_ARB_gpu_shader5]
highp int# floatBitsToInt(float#)
highp uint# floatBitsToUint(float#)
highp float# intBitsToFloat(int#)
highp float# uintBitsToFloat(uint#)
[400 300 GL_ARB_shading_language_packing GL_ARB_gpu_shader5]
highp uint packUnorm2x16|packSnorm2x16|packHalf2x16(float2)
highp float2 unpackUnorm2x16|unpackSnorm2x16(uint)
mediump float2 unpackHalf2x16(uint)
[400 310 GL_ARB_shading_language_packing GL_ARB_gpu_shader5]
highp uint packUnorm4x8|packSnorm4x8(float4)
mediump float4 unpackUnorm4x8|unpackSnorm4x8(uint)
[400 0 GL_ARB_gpu_shader_fp64]
double packDouble2x32(uint2)
uint2 unpackDouble2x32(double)
[400 310 T=int,uint GL_ARB_gpu_shader5]
highp uint# uaddCarry|usubBorrow(uint#, uint#, out uint#)
void umulExtended(uint#, uint#, out uint#, out uint#)
void imulExtended(int#, int#, out int#, out int#)
first T# bitfieldExtract(T#, int, int)
T# bitfieldInsert(T#, T#, int, int)
highp T# bitfieldReverse(T#)
lowp int# bitCount|findLSB|findMSB(T#)

[0 0 T=int64_t,uint64_t]
int64_t# bitCount|findLSB|findMSB(T#)
[0 0 T=int16_t,uint16_t]
int16_t# bitCount|findLSB|findMSB(T#)
T# bitfieldReverse(T#)
T# bitfieldExtract(T#, int16_t, int16_t)
T# bitfieldInsert(T#, T#, int16_t, int16_t)
[0 0 T=int8_t,uint8_t]
int8_t# bitCount|findLSB|findMSB(T#)
T# bitfieldReverse(T#)
T# bitfieldExtract(T#, int8_t, int8_t)
T# bitfieldInsert(T#, T#, int8_t, int8_t)
[0 0]
int64_t# doubleBitsToInt64(double#)
uint64_t# doubleBitsToUint64(double#)
double# int64BitsToDouble(int64_t#)
double# uint64BitsToDouble(uint64_t#)
int16_t# halfBitsToInt16|float16BitsToInt16(float16_t#)
uint16_t# halfBitsToUint16|float16BitsToUint16(float16_t#)
float16_t# int16BitsToHalf|int16BitsToFloat16(int16_t#)
float16_t# uint16BitsToHalf|uint16BitsToFloat16(uint16_t#)
float16_t# frexp(float16_t#, out int16_t#)
float16_t# ldexp(float16_t#, int16_t#)
int64_t packInt2x32|pack64(int2)
uint64_t packUint2x32|pack64(uint2)
int2 unpackInt2x32|unpack32(int64_t)
uint2 unpackUint2x32|unpack32(uint64_t)
uint packFloat2x16(float16_t2)
float16_t2 unpackFloat2x16(uint)
int packInt2x16|pack32(int16_t2)
uint packUint2x16|pack32(uint16_t2)
int16_t2 unpackInt2x16|unpack16(int)
uint16_t2 unpackUint2x16|unpack16(uint)
int64_t packInt4x16|pack64(int16_t4)
uint64_t packUint4x16|pack64(uint16_t4)
int16_t4 unpackInt4x16|unpack16(int64_t)
uint16_t4 unpackUint4x16|unpack16(uint64_t)
int16_t pack16(int8_t2)
uint16_t pack16(uint8_t2)
int pack32(int8_t4)
uint pack32(uint8_t4)
int8_t2 unpack8(int16_t)
uint8_t2 unpack8(uint16_t)
int8_t4 unpack8(int)
uint8_t4 unpack8(uint)

[110 300 T=floats derivative GL_OES_standard_derivatives]
T# dFdx|dFdy|fwidth(T#)
[450 0 T=floats derivative GL_ARB_derivative_control]
T# dFdxFine|dFdyFine|fwidthFine|dFdxCoarse|dFdyCoarse|fwidthCoarse(T#)
[400 320 T=floats derivative GL_ARB_gpu_shader5 GL_OES_shader_multisample_interpolation]
first T# interpolateAtCentroid(fixed T#)
first T# interpolateAtSample(fixed T#, int)
first T# interpolateAtOffset(fixed T#, T2)
[110 0 runtime]
float4 ftransform()
[110 0 observable]
float noise1(float#)
float2 noise2(float#)
float3 noise3(float#)
float4 noise4(float#)

[150 320 observable GL_EXT_geometry_shader GL_OES_geometry_shader]
void EmitVertex|EndPrimitive()
[400 310 observable GL_ARB_gpu_shader5 GL_ARB_tessellation_shader GL_ARB_compute_shader]
void EmitStreamVertex|EndStreamPrimitive(fixed int)
void barrier|memoryBarrier|memoryBarrierAtomicCounter|memoryBarrierBuffer()
void memoryBarrierShared|memoryBarrierImage|groupMemoryBarrier()
[420 310 observable GL_ARB_shader_atomic_counters]
highp uint atomicCounter|atomicCounterIncrement|atomicCounterDecrement(fixed atomic_uint)
[460 0 observable GL_ARB_shader_atomic_counter_ops]
uint atomicCounterAdd|atomicCounterSubtract|atomicCounterMin(fixed atomic_uint, uint)
uint atomicCounterMax|atomicCounterAnd|atomicCounterOr(fixed atomic_uint, uint)
uint atomicCounterXor|atomicCounterExchange(fixed atomic_uint, uint)
uint atomicCounterCompSwap|atomicCounterCompSwapARB(fixed atomic_uint, uint, uint)
uint atomicCounterAddARB|atomicCounterSubtractARB|atomicCounterMinARB(fixed atomic_uint, uint)
uint atomicCounterMaxARB|atomicCounterAndARB|atomicCounterOrARB(fixed atomic_uint, uint)
uint atomicCounterXorARB|atomicCounterExchangeARB(fixed atomic_uint, uint)
bool anyInvocation|allInvocations|allInvocationsEqual(bool)
[430 310 T=int,uint,int64_t,uint64_t,floats observable GL_ARB_shader_storage_buffer_object]
highp T atomicAdd|atomicMin|atomicMax|atomicAnd|atomicOr|atomicXor(fixed inout T, T)
highp T atomicExchange(fixed inout T, T)
highp T atomicCompSwap(fixed inout T, T, T)
[0 0 T=int,uint,int64_t,uint64_t,floats observable GL_KHR_memory_scope_semantics]
highp T atomicAdd|atomicMin|atomicMax|atomicExchange(fixed inout T, T, SCOPE)
highp T atomicAnd|atomicOr|atomicXor(fixed inout T, T, SCOPE)
highp T atomicCompSwap(fixed inout T, T, T, SCOPE, fixed int, fixed int)
highp T atomicLoad(fixed T, SCOPE)
void atomicStore(fixed inout T, T, SCOPE)
void controlBarrier(fixed int, SCOPE)
void memoryBarrier(SCOPE)

[0 0 T=float,int,uint observable]
bool anyInvocationARB|allInvocationsARB|allInvocationsEqualARB(bool)
uint64_t ballotARB(bool)
T# readInvocationARB(T#, uint)
T# readFirstInvocationARB(T#)
uint64_t clockARB()
uint2 clock2x32ARB()
void beginInvocationInterlockARB|endInvocationInterlockARB()
bool helperInvocationEXT()

[0 0 T=floats,integers,bool observable GL_KHR_shader_subgroup_basic]
void subgroupBarrier|subgroupMemoryBarrier|subgroupMemoryBarrierBuffer()
void subgroupMemoryBarrierShared|subgroupMemoryBarrierImage()
bool subgroupElect()
bool subgroupAll|subgroupAny(bool)
bool subgroupAllEqual(T#)
highp uint4 subgroupBallot(bool)
bool subgroupInverseBallot(uint4)
bool subgroupBallotBitExtract(uint4, uint)
highp uint subgroupBallotBitCount|subgroupBallotFindLSB|subgroupBallotFindMSB(uint4)
highp uint subgroupBallotInclusiveBitCount|subgroupBallotExclusiveBitCount(uint4)
T# subgroupBroadcast|subgroupQuadBroadcast(T#, fixed uint)
T# subgroupShuffle|subgroupShuffleXor|subgroupShuffleUp|subgroupShuffleDown(T#, uint)
T# subgroupRotate(T#, uint)
T# subgroupClusteredRotate(T#, uint, fixed uint)
T# subgroupBroadcastFirst|subgroupQuadSwapHorizontal(T#)
T# subgroupQuadSwapVertical|subgroupQuadSwapDiagonal(T#)
T# subgroupAdd|subgroupMul|subgroupMin|subgroupMax|subgroupAnd|subgroupOr|subgroupXor(T#)
T# subgroupInclusiveAdd|subgroupInclusiveMul|subgroupInclusiveMin|subgroupInclusiveMax(T#)
T# subgroupInclusiveAnd|subgroupInclusiveOr|subgroupInclusiveXor(T#)
T# subgroupExclusiveAdd|subgroupExclusiveMul|subgroupExclusiveMin|subgroupExclusiveMax(T#)
T# subgroupExclusiveAnd|subgroupExclusiveOr|subgroupExclusiveXor(T#)
T# subgroupClusteredAdd|subgroupClusteredMul|subgroupClusteredMin(T#, fixed uint)
T# subgroupClusteredMax|subgroupClusteredAnd|subgroupClusteredOr(T#, fixed uint)
T# subgroupClusteredXor(T#, fixed uint)
"""
