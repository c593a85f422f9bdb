"""Times Sheen on the benchmark shaders, beside DXC if `dxc` is on PATH. docs/performance.md gives the method."""

import argparse
import itertools
import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

from chart import bar_chart
from dxc_library import DxcLibrary
from engine_shader import FEATURES, write_engine_shader
from permutations import time_permutations
from timing import best_milliseconds, run_process

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {"DXIL": [], "SPIR-V": ["-spirv", "-fspv-target-env=vulkan1.2"]}


def cells(times: list[float]) -> str:
    compared = f" {times[1]:9.1f} {times[1] / times[0]:6.1f}x" if len(times) > 1 else ""
    return f"{times[0]:9.2f}{compared}"


def time_shaders(commands: list[Path], scratch: Path, runs: int) -> dict[str, float]:
    """Prints a row for each shader and target, and returns the whole-process speed-ups."""
    shaders = [
        (ROOT / "examples/tonemap.hlsl", "-T ps_6_0"),
        (ROOT / "examples/skinning.hlsl", "-T vs_6_0 -D SKINNED=1"),
        (ROOT / "examples/histogram.hlsl", "-T cs_6_0"),
        (ROOT / "examples/lit.hlsl", "-T ps_6_6 -D FOG=1 -D LIGHTS=8"),
        (scratch / "engine.hlsl", "-T ps_6_6 " + " ".join(f"-D {name}=1" for name in FEATURES)),
    ]
    paths = [command.resolve().parent.parent / "lib/libdxcompiler.so" for command in commands]
    libraries = [DxcLibrary(path) for path in paths if path.exists()]
    columns = f"{'Sheen':>9}" + (f" {'DXC':>9} {'ratio':>7}" if len(commands) > 1 else "")
    print(f"{'milliseconds':18}{'as processes':>{len(columns)}}  {'in one process':>{len(columns)}}")
    print(f"{'':18}{columns}  {columns}")
    speedups = {}
    for (source, options), (target, more) in itertools.product(shaders, TARGETS.items()):
        arguments = [str(source), *options.split(), *more]
        output = ["-Fo", str(scratch / "out")]
        outside = best_milliseconds([partial(run_process, [str(c), *arguments, *output]) for c in commands], runs)
        inside = best_milliseconds([library.compiler_for(source, arguments) for library in libraries], runs)
        name = f"{source.stem} {target}"
        print(f"{name:18}{cells(outside)}  {cells(inside)}")
        speedups[name] = outside[-1] / outside[0]
    return speedups


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheen", type=Path, default=ROOT / "build/bin/sheen")
    parser.add_argument("--runs", type=int, default=10, help="of each compile; the best counts")
    parser.add_argument("--chart", type=Path, help="write the whole-process speed-ups to this SVG file")
    options = parser.parse_args()
    dxc = shutil.which("dxc")
    if options.chart and not dxc:
        parser.error("--chart needs dxc on PATH")
    commands = [options.sheen, *([Path(dxc)] if dxc else [])]
    with tempfile.TemporaryDirectory() as folder:
        write_engine_shader(Path(folder))
        time_permutations(options.sheen, dxc, [f"{folder}/engine.hlsl", "-T", "ps_6_6"], FEATURES)
        os.environ["SHEEN_STORE_MB"] = "0"  # Or the library would check each shader only in its first run.
        speedups = time_shaders(commands, Path(folder), options.runs)
    if options.chart:
        options.chart.write_text(bar_chart("DXC's time over Sheen's, as processes", speedups))


if __name__ == "__main__":
    main()
