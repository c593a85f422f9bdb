#!/usr/bin/env python3
"""Compares what AMD's RDNA2 would run for Sheen's SPIR-V and for DXC's, using Mesa's RADV driver without a GPU."""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

MEASURES = ("Instructions", "VGPRs")
NULL_DEVICE = {
    "RADV_FORCE_FAMILY": "navi21",
    "RADV_PERFTEST": "rt",
    "VK_ICD_FILENAMES": "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json",
    "MESA_SHADER_CACHE_DISABLE": "true",
}


def build_probe(folder: Path) -> Path:
    probe = folder / "pipeline_statistics"
    source = Path(__file__).with_name("pipeline_statistics.cpp")
    subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", source, "-lvulkan", "-o", probe], check=True)
    return probe


def measure(compiler: str, shader: Path, args: list[str], probe: Path) -> list[int] | None:
    """None if the compiler or the driver rejects the shader."""
    with tempfile.NamedTemporaryFile() as binary:
        command = [compiler, "-spirv", *args, str(shader), "-Fo", binary.name]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            return None
        done = subprocess.run([probe, binary.name], capture_output=True, text=True, check=False,
                              env=os.environ | NULL_DEVICE)
    if done.returncode:
        return None
    found = dict(line.split("=") for line in done.stdout.splitlines())
    return [int(found[name]) for name in MEASURES]


def report(results: list[tuple[Path, list[int], list[int]]], worst: int) -> None:
    for i, name in enumerate(MEASURES):
        ratios = sorted(((ours[i] / theirs[i], ours[i], theirs[i], shader.name) for shader, ours, theirs in results),
                        reverse=True)
        print(f"{name}: {statistics.geometric_mean(row[0] for row in ratios):.3f} of DXC's over {len(ratios)} shaders")
        for ratio, ours, theirs, shader_name in ratios[:worst]:
            print(f"  {ratio:.2f}  {ours} / {theirs}  {shader_name}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheen")
    parser.add_argument("shaders", nargs="+", type=Path, help="compute shaders whose entry point is main")
    parser.add_argument("--args", default="-T cs_6_6 -fspv-target-env=vulkan1.3", help="for both compilers")
    parser.add_argument("--worst", type=int, default=5, help="how many shaders to list")
    options = parser.parse_args()
    dxc = shutil.which(os.environ.get("DXC", "dxc"))
    if not dxc:
        parser.error("dxc is not on PATH")
    args = shlex.split(options.args)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        probe = build_probe(Path(scratch))
        theirs = pool.map(lambda shader: measure(dxc, shader, args, probe), options.shaders)
        ours = pool.map(lambda shader: measure(options.sheen, shader, args, probe), options.shaders)
        rows = list(zip(options.shaders, ours, theirs, strict=True))
    failed = [shader for shader, a, b in rows if b and not a]
    for shader in failed:
        print(f"error: {shader} builds only with DXC", file=sys.stderr)
    results = [(shader, a, b) for shader, a, b in rows if a and b]
    if not results:
        parser.error("no shader builds with both compilers and RADV")
    report(results, options.worst)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
