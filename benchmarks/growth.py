"""How time and memory grow with ten times the input, and over many library calls."""

import argparse
import resource
import time
import tracemalloc

from inputs import OUR_SHADERS
from tools import MAXRSS_BYTES

import glslopt

HEAD = "#version 330\nuniform float x;\nin vec4 v;\nout float result;\n"


def each(template, count):
    """The template for every `n` from 1, with `p` as the number before."""
    return "".join(template.format(n=n, p=n - 1) + "\n" for n in range(1, count + 1))


def shader(before, body):
    return f"{HEAD}{before}void main() {{\nfloat s = v.x;\n{body}result = s;\n}}\n"


def functions(count):
    definitions = each("float f{n}(float a) {{ return sin(a * {n}.5) + a * x; }}", count)
    return shader(definitions, each("s = f{n}(s) * f{n}(v.y);", count))


def statements(count):
    return shader("", each("s = sin(s * {n}.5) + v.y * x;", count))


def branches(count):
    return shader("", each("if (s > {n}.5) {{ s = sin(s); result += s; }} else s *= x;", count))


def loops(count):
    return shader("", each("for (float t = 0.0; t < x; t++) s += sin(t * {n}.5 + s);", count))


def live_variables(count):
    declarations = each("float a{n} = sin(v.y * {n}.5 + s);", count)
    return shader("", declarations + each("s += a{n} * s;", count) + each("s *= a{n} + s;", count))


def call_depth(count):
    chain = each("float f{n}(float a) {{ return sin(f{p}(a * x)) + {n}.5; }}", count)
    return shader("float f0(float a) { return a; }\n" + chain, f"s = f{count}(s);\n")


def macros(count):
    return shader(each("#define M{n}(a) sin((a) * {n}.5)", count), each("s = M{n}(s);", count))


SHAPES = {functions: 100, statements: 300, branches: 100, loops: 100, live_variables: 200}
SHAPES |= {call_depth: 50, macros: 300}


def cost(source, options, repeat):
    """Seconds of CPU, and the peak of Python's allocations in bytes."""
    times = []
    for _ in range(repeat):
        start = time.process_time()
        result = glslopt.optimize(source, stage="frag", **options)
        times.append(time.process_time() - start)
    if result.diagnostics:
        raise SystemExit(f"not optimized: {result.diagnostics[0]}")
    tracemalloc.start()
    glslopt.optimize(source, stage="frag", **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def print_memory_over_calls(calls, options):
    source, peaks = (OUR_SHADERS / "blur.frag").read_text(), []
    for number in range(calls):
        # No two calls have the same names and literals, so an unbounded cache would show.
        varied = source.replace("256.0", f"{number}.5").replace("weight", f"weight{number}")
        glslopt.optimize(varied, stage="frag", **options)
        if number + 1 in (max(calls // 10, 1), calls):
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_BYTES
            peaks.append(f"{peak / 1e6:.1f} MB after {number + 1:,} calls")
    print(f"Peak process memory: {', '.join(peaks)}.\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minify", action="store_true")
    parser.add_argument("--repeat", type=int, default=3, help="each time is the best of these")
    parser.add_argument("--calls", type=int, default=10000, help="0 skips the run of many calls")
    flags = parser.parse_args()
    options = {"minify": flags.minify}
    if flags.calls:
        print_memory_over_calls(flags.calls, options)
    print("| Ten times the | Count | Time | Time grows | Allocated | Memory grows |")
    print("|---|--:|--:|--:|--:|--:|")
    for shape, count in SHAPES.items():
        small, large = (cost(shape(n), options, flags.repeat) for n in (count, 10 * count))
        cells = [shape.__name__.replace("_", " "), f"{10 * count:,}"]
        cells += [f"{1000 * large[0]:.0f} ms", f"{large[0] / small[0]:.1f}x"]
        cells += [f"{large[1] / 1e6:.1f} MB", f"{large[1] / small[1]:.1f}x"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
