"""Shows what ten times the input costs in time and memory. docs/limits.md states the bound."""

import argparse
import itertools
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import best_milliseconds, run_process

ROOT = Path(__file__).resolve().parent.parent
PRELUDE = "RWStructuredBuffer<float> data;\nstruct S { float4 a; float b[3]; };\n"
NAMESPACE = "namespace n@ { float f@(float x) { return sin(x) + @; } }"
OVERLOAD = "struct S@ { float v; }; float f(S@ s, float y) { return sin(s.v) + y; }"


def each(pattern: str, count: int) -> str:
    """In `pattern`, `@` stands for the count from one and `~` for the number before it."""
    return "".join(pattern.replace("@", str(i + 1)).replace("~", str(i)) + "\n" for i in range(count))


def shader(body: str, before: str = "") -> str:
    return f"{PRELUDE}{before}float main(float x : X, uint n : N) : SV_Target {{\n{body}\nreturn x;\n}}\n"


def numeric_overloads(count: int) -> str:
    types = [f"{scalar}{length}" for scalar in ("int", "uint", "float") for length in ("", "2", "3", "4")]
    lists = list(itertools.islice(itertools.product(types, repeat=4), count))
    calls = (f"x = f({', '.join(f'({name})x' for name in each_list)});\n" for each_list in lists)
    functions = (f"float f({a} a, {b} b, {c} c, {d} d) {{ return sin(a.x + d.x); }}\n" for a, b, c, d in lists)
    return shader("".join(calls), "".join(functions))


SHAPES: dict[str, Callable[[int], str]] = {
    "statements": lambda n: shader(each("x = sin(x) + @;", n)),
    "variables": lambda n: shader("float v0 = x;" + each("float v@ = sin(v~);", n) + f"x = v{n};"),
    "stores": lambda n: shader(each("data[n + @] = x; x += data[@];", n)),
    "branches": lambda n: shader(each("if (x > @) x = data[@];", n)),
    "branches with variables": lambda n: shader(each("float v@ = x; if (x > @) v@ = data[@]; x += v@;", n)),
    "else-if arms": lambda n: shader(each("if (n == @) x = data[@]; else", n) + ";"),
    "switch cases": lambda n: shader("switch (n) {" + each("case @: x = data[@]; break;", n) + "}"),
    "cases that fall through": lambda n: shader(
        "precise float p = x; switch (n) {" + each("case @: p += data[@];", n) + "} x = p;"),
    "early returns": lambda n: shader(each("if (data[@] > x) return @;", n)),
    "loops": lambda n: shader(each("for (uint i = 0; i < n; ++i) x += data[i + @];", n)),
    "calls": lambda n: shader(each("x = f@(x);", n), each("float f@(float x) { return sin(x) + @; }", n)),
    "struct copies": lambda n: shader(
        "S s0 = (S)x;" + each("S s@ = s~; s@.b[n] += sin(s~.a.x);", n) + f"x = s{n}.b[0];"),
    "struct arguments": lambda n: shader(
        "S s = (S)x;" + each("x = f(s, x);", n), "float f(S s, float x) { return sin(x) + s.a.x; }"),
    "uses of a wide struct": lambda n: shader(
        "", "struct W {" + each("uint m@;", n) + "};" + each("float f@(S s) { W w = (W)1; return s.b[w.m@]; }", n)),
    "reads of a wide constant": lambda n: shader(
        each("x = x * t[w.m@] + t[u[~]];", n),
        "struct W {" + each("uint m@;", n) + "}; static const W w = {" + each("@ % 3,", n) + "};"
        "static const uint u[] = {" + each("@ % 4,", n) + "}; float t[4];"),
    "breaks on one result": lambda n: shader(
        "for (uint i = 0; i < n; ++i) { uint v = 0; if (data[i] > 0) {" + each("x += data[i + @];", n) + "v = 1; }"
        + each("if (v + i > @ + 2) break; x = sin(x);", n) + "}"),
    "unrolled iterations": lambda n: shader(f"[unroll] for (int i = 0; i < {n}; ++i) x = sin(x) + data[i];"),
    "unrolled breaks": lambda n: shader(
        f"[unroll] for (int i = 0; i < {n}; ++i) {{ if (data[i] > x) break; x = sin(x); }}"),
    "unrolled array": lambda n: shader(
        f"float a[{n}]; [unroll] for (int i = 0; i < {n}; ++i) a[i] = x = sin(x); x = a[n];"),
    "breaks past variables": lambda n: shader(
        each("float v@ = data[@];", n) + "for (uint i = 0; i < n; ++i) {"
        + each("v@ += x; if (data[i + @] > v@) break;", n) + "}" + each("x += v@;", n)),
    "using-directives": lambda n: shader(each("x = f@(x);", n), each(NAMESPACE + "using namespace n@;", n)),
    "directives in a block": lambda n: shader(each("using namespace n@; x = f@(x);", n), each(NAMESPACE, n)),
    "chained directives": lambda n: shader(
        each("x = f@(x);", n),
        "namespace n0 { float f0(float x) { return x; } }"
        + each("namespace n@ { using namespace n~; float f@(float x) { return f0(x) + @; } }", n)
        + f"using namespace n{n};"),
    "using-declarations": lambda n: shader(each("x = f@(x);", n), each(NAMESPACE + "using n@::f@;", n)),
    "overloads": lambda n: shader(each("x = f((S@)x, @);", n), each(OVERLOAD, n)),
    "overloads on numbers": numeric_overloads,
    "overloads in namespaces": lambda n: shader(
        each("x = f((S@)x, @);", n),
        each("struct S@ { float v; }; namespace n@ { float f(S@ s, float y) { return s.v * y; } }"
             "using namespace n@;", n)),
    "overloaded methods": lambda n: shader(
        each("x = M::f((S@)x);", n),
        each("struct S@ { float v; };", n) + "struct M {" + each("static float f(S@ s) { return s.v + @; }", n) + "};"),
    "overloaded templates": lambda n: shader(
        each("x = f((S@)x, x);", n),
        each("struct S@ { float v; }; template <typename T> T f(S@ s, T y) { return s.v * y + @; }", n)),
    "overloads on instances": lambda n: shader(
        each("x = f((W<@, float>)x);", n),
        "template <int N, typename T> struct W { T v; };"
        + each("template <typename T> T f(W<@, T> w) { return sin(w.v) + @; }", n)),
    "specializations": lambda n: shader(
        each("x = P<@, float>::f(x);", n),
        "template <int N, typename T> struct P;"
        + each("template <typename T> struct P<@, T> { static T f(T x) { return sin(x) + @; } };", n)),
    "diagnostic regions": lambda n: shader(each(
        '#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored "-Wconversion"\n'
        "x = float2(sin(x), @);\n#pragma dxc diagnostic pop", n)),
}


def peak_megabytes(argv: list[str]) -> float:
    kilobytes = subprocess.run(["/usr/bin/time", "-f", "%M", *argv], check=True, capture_output=True).stderr
    return int(kilobytes) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheen", type=Path, default=ROOT / "build/bin/sheen")
    parser.add_argument("--runs", type=int, default=5, help="of each compile; the best counts")
    parser.add_argument("--match", default="", help="only the shapes whose names hold this")
    options = parser.parse_args()
    print(f"{'from 1,000 to 10,000':32}{'milliseconds':>22}{'megabytes':>20}")
    with tempfile.TemporaryDirectory() as folder:
        sources = {count: Path(folder, f"{count}.hlsl") for count in (1000, 10_000)}
        for name, write in SHAPES.items():
            if options.match not in name:
                continue
            for count, source in sources.items():
                source.write_text(write(count))
            for target, more in ("DXIL", []), ("SPIR-V", ["-spirv"]):
                commands = [[str(options.sheen), "-T", "ps_6_0", *more, str(source), "-Fo", f"{folder}/out"]
                            for source in sources.values()]
                times = best_milliseconds([partial(run_process, argv) for argv in commands], options.runs)
                peaks = [peak_megabytes(argv) for argv in commands]
                cells = (f"{small:7.1f}{large:8.1f}{large / small:6.1f}x" for small, large in (times, peaks))
                print(f"{name:25}{target:7}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
