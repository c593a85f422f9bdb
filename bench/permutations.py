"""Times `sheen batch` on every combination of a shader's features, beside DXC if `dxc` is on PATH."""

import argparse
import itertools
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from timing import best_milliseconds, run_process

ROOT = Path(__file__).resolve().parent.parent


def time_permutations(sheen: Path, dxc: str | None, arguments: list[str], features: list[str]) -> None:
    """Each feature is a macro that is either defined as 1 or not defined."""
    lines = [[*arguments, *(f"-D{name}" for name in itertools.compress(features, chosen))]
             for chosen in itertools.product((False, True), repeat=len(features))]
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "shaders.cfg")
        config.write_text("".join(" ".join(f'"{word}"' for word in line) + "\n" for line in lines))

        def build(threads: str) -> str:
            command = [str(sheen), "batch", str(config), "-o", tempfile.mkdtemp(dir=folder), "-j", threads]
            return subprocess.run(command, check=True, capture_output=True, text=True).stdout

        print(f"{len(lines)} permutations: {build('2')}", end="")
        one, two = best_milliseconds([partial(build, "1"), partial(build, "2")], 3)
        print(f"Sheen: {one:.0f} ms on one thread, {two:.0f} ms on two ({one / two:.2f}x)")
        if not dxc:
            return
        compiles = [[dxc, *line, "-Fo", f"{folder}/{number}.out"] for number, line in enumerate(lines)]
        with ThreadPoolExecutor(2) as pool:
            [theirs] = best_milliseconds([lambda: list(pool.map(run_process, compiles))], 1)
        print(f"DXC, two processes at a time: {theirs:.0f} ms ({theirs / two:.0f}x)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shader", type=Path)
    parser.add_argument("features", nargs="+", help="macros to switch on and off")
    parser.add_argument("--args", required=True, help="for both compilers, with absolute paths")
    parser.add_argument("--sheen", type=Path, default=ROOT / "build/bin/sheen")
    options = parser.parse_args()
    arguments = [str(options.shader.resolve()), *shlex.split(options.args)]
    time_permutations(options.sheen, shutil.which("dxc"), arguments, options.features)


if __name__ == "__main__":
    main()
