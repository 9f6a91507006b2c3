"""Formulas that the algebraic rules look for, and near misses of them.

Random operators seldom repeat an operand, so these spell the repeats out. A, B and C stand for
float operands, S for a float scalar, and T for the type of A. Each is exact in any order, and no
more than a product of two operands and small constants.
"""

ANY_WIDTH = [
    "(A + (B - A) * C)", "(A - (A - B) * S)", "(A - (B - A) * C)", "((B - A) * S - A)",
    "(A * (1.0 - C) + B * C)", "(B * S - A * (1.0 - S))", "(A * (C - 1.0) + B * C)",
    "(A * B + A * C)", "(A * S - S * B + C)", "(A * 2.0 + A * 3.0 - A)", "(-A * B - B * -C)",
    "((A + 1.0) * 2.0 - 3.0)", "(1.0 - (2.0 - A) * 0.5)", "(3.0 * A * S * 0.5)", "(A + B - A)",
    "(A / 2.0 - B / 2.0)", "(A * 4.0 / 8.0)", "(S - (A - S) - 1.0)", "(A * 2.0 * 3.0)",
    "(-A + B)", "(-A - 2.0)", "(-(A * 2.0))", "(-(A - B) * -C)", "(A * -(B - C))", "(-A / -2.0)",
    "(T(S) * A)", "(T(S) - T(2.0))", "max(T(S), T(1.0))", "clamp(A, T(-1.0), T(2.0))",
    "mix(A, B, T(0.25))", "mix(T(0.0), A, S)", "mix(A, A, B)", "mix(A, B, T(S > 0.0))",
    "min(max(A, -1.0), 2.0)", "min(max(A, 2.0), 1.0)", "max(min(A, 1.0), 2.0)", "mod(A, 1.0)",
    "min(min(A, 2.0), 1.0)", "min(min(A, 1.0), 2.0)", "max(fract(A), 1.0)", "abs(max(A, 0.0))",
    "clamp(step(A, B) * fract(C), 0.0, 1.0)", "abs(min(abs(A), B))", "step(T(S), A)",
    "(-min(-A, B))", "(-max(A * 2.0, -S))", "(A + -2.0)", "(A - -1.0)", "T(S * 2.0 + 1.0 < 3.0)",
    "T(S * -2.0 >= 1.0)", "T(S / 4.0 - 1.0 > 0.0)", "T(2.0 - S <= 1.0)",
    "(A * -2.0 + B)", "(A - B * S * -2.0)", "(-(A * B))", "(-(A * S) * 2.0 - -(B / 2.0))",
    "(-(A + 2.0))", "(-B * (A + 0.5))", "(S > 0.0 ? T(1.0) : T(0.0))", "(S < 0.0 ? T(S) : T(2.0))",
    "T(S < 0.0 ? -S : S)", "T(S > 0.0 ? -S : S)", "(A - -B * S)", "(A + -2.0 * B * 0.5)",
]  # fmt: skip
VECTORS = [
    "T(A.x * B.x + A.y * B.y)", "T(A.x * 2.0 - A.y * 3.0 + B.x)", "T(A.x + A.y - S * B.y)",
    "T(dot(A, T(0.0)))", "T(dot(A.xy, vec2(0.0, 2.0)))", "T(dot(-A, -B))", "T(dot(-A, T(2.0)))",
    "T(vec4(A.x * S, A.y * S, B.y * 2.0, B.x * 3.0))", "T(vec4(-A.y, -A.x, S + 1.0, S + B.x))",
    "T(vec4(max(A.x, 1.0), max(A.y, S), floor(B.xy)))", "T(vec4(A.xy * S, B.y * S, S * S))",
    "T(vec4(A.x * B.y + 1.0, A.y * B.x + 2.0, A.x - S, S - A.y))",
    "T(A.x >= 0.0 && A.x <= 2.0 && A.y >= 0.0 && A.y <= 2.0)", "T(S >= 2.0 && S <= 1.0)",
    "T(A.x >= -1.0 && B.y <= 2.0 && A.x <= 1.0)", "T(A.x == B.x && A.y == B.y)",
    "T(A.x != 1.0 || A.y != 0.0)", "T(A.x == 1.0 || A.y == 0.0)", "T(all(equal(A, B)))",
    "T(any(notEqual(A, B)))", "T(any(equal(A, B)))", "mix(A, B, T(lessThan(A, C)))",
    "mix(A, B, float(lessThan(A, C)))", "T(vec4(S, S * 2.0, S * -3.0, A.x * 2.0))",
    "T(vec4(A.x < S ? B.x : 0.0, A.y < S ? B.y : 2.0, S > 0.0 ? A.x : B.y, S > 0.0 ? A.y : B.x))",
    "T(vec4(A.x >= B.y ? -A.x : S, A.y >= B.x ? -A.y : S, S == A.x ? S : 1.0, S < A.y ? S : 2.0))",
    "T(vec4(mat2(A.xy, B.xy) * vec2(0.0, 2.0), vec2(1.0, 0.0) * mat2(A.xy, B.xy)))",
    "T(vec4(mat2(2.0, 0.0, 0.0, 3.0) * A.xy, B.xy * mat2(1.0)))",
    "T(vec4(mat2(A.xy, B.xy) * mat2(0.0, 1.0, 2.0, 1.0) * vec2(1.0, -2.0), S, S))",
    "T(vec4((mat2(A.xy, B.xy) / mat2(2.0, 4.0, 1.0, 2.0))[1], (mat2(A.xy, S, S) * 2.0 * 0.5)[0]))",
]  # fmt: skip
