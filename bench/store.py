"""Times what the libraries' store is for, beside DXC if `dxc` is on PATH. docs/performance.md gives the method."""

import argparse
import os
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from dxc_library import DxcLibrary
from engine_shader import write_engine_passes
from timing import best_milliseconds

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {"DXIL": False, "SPIR-V": True}
HEADER_EDITS = 10
Job = list[str]  # The arguments, with the source last.


def load_anew(path: Path, scratch: Path, *, keeps_work: bool) -> DxcLibrary:
    """A copy of Sheen's library has a store of its own, whose limit its first compile reads."""
    library = DxcLibrary(Path(shutil.copy(path, tempfile.mkdtemp(dir=scratch))))
    os.environ["SHEEN_STORE_MB"] = "" if keeps_work else "0"
    (scratch / "empty.hlsl").write_text("void main() {}")
    library.compiler_for(scratch / "empty.hlsl", ["-T", "vs_6_0"])()
    return library


def time_job(libraries: list[DxcLibrary], job: Job) -> list[float]:
    return best_milliseconds([library.compiler_for(Path(job[-1]), job) for library in libraries], 1)


def time_pass(library: DxcLibrary, jobs: list[Job]) -> float:
    return statistics.mean(time_job([library], job)[0] for job in jobs)


def files_of(sheen: Path, job: Job) -> list[Path]:
    rule = subprocess.run([sheen, *job, "-M"], check=True, capture_output=True, text=True).stdout
    return [Path(name) for name in shlex.split(rule.replace("\\\n", ""))[1:]]


def time_after_edit(sheen: Path, libraries: list[DxcLibrary], job: Job, number: int) -> list[float]:
    """Adds a statement to the entry point, in the job's files that define a function of its name. Empty if none do."""
    entry = job[job.index("-E") + 1] if "-E" in job else "main"
    opening = re.compile(rb"\b%b\s*\([^{;]*\{" % entry.encode())
    texts = {path: path.read_bytes() for path in files_of(sheen, job)}
    originals = {path: text for path, text in texts.items() if opening.search(text)}
    if not originals:
        return []
    time_job(libraries[:1], job)
    for path, text in originals.items():
        path.write_bytes(opening.sub(rb"\g<0> float edited = %d;\n" % number, text))
    times = time_job(libraries, job)
    for path, text in originals.items():
        path.write_bytes(text)
    return times


def time_after_header_edits(sheen: Path, library: DxcLibrary, jobs: list[Job]) -> float:
    """Compiles every job after each of a few edits, to functions spread over the header with the most of them."""
    opening = re.compile(rb"^\w[^;{}#=]*\)\s*\{", re.MULTILINE)
    header = max(files_of(sheen, jobs[0]), key=lambda path: len(opening.findall(path.read_bytes())))
    original = text = header.read_bytes()
    ends = [found.end() for found in opening.finditer(text)]
    times = []
    for end in reversed(ends[:: max(1, len(ends) // HEADER_EDITS)]):
        text = text[:end] + b" float edited = 1;\n" + text[end:]
        header.write_bytes(text)
        times.append(time_pass(library, jobs))
    header.write_bytes(original)
    return statistics.mean(times)


def print_row(name: str, times: list[float]) -> None:
    compared = "".join(f"{each:10.2f}{each / times[0]:7.1f}x" for each in times[1:])
    print(f"{name:22}{times[0]:9.2f}{compared}", flush=True)


def time_jobs(sheen: Path, jobs: list[Job], scratch: Path) -> None:
    dxc = shutil.which("dxc")
    theirs = [DxcLibrary(Path(dxc).resolve().parent.parent / "lib/libdxcompiler.so")] if dxc else []
    ours = sheen.resolve().parent.parent / "lib/libdxcompiler.so"
    print(f"{'milliseconds':22}{'Sheen':>9}{'without its store':>18}{'DXC' if dxc else '':>18}")
    for target, is_spirv in TARGETS.items():
        chosen = [job for job in jobs if ("-spirv" in job) == is_spirv]
        if not chosen:
            continue
        libraries = [load_anew(ours, scratch, keeps_work=True), load_anew(ours, scratch, keeps_work=False), *theirs]
        # Each library has the processor's caches to itself, as in an engine.
        passes = [time_pass(library, chosen) for library in libraries]
        print_row(f"{target}, one pass", passes)
        time_pass(libraries[0], chosen)  # The store keeps outputs from a file's second compile on.
        edits = [time_after_edit(sheen, libraries, job, number) for number, job in enumerate(chosen)]
        if by_library := list(zip(*filter(None, edits), strict=True)):
            print_row(f"{target}, after an edit", [statistics.geometric_mean(each) for each in by_library])
        # The others keep nothing, so they take as long as in their first pass.
        print_row(f"{target}, header edited", [time_after_header_edits(sheen, libraries[0], chosen), *passes[1:]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheen", type=Path, default=ROOT / "build/bin/sheen")
    parser.add_argument("--tree", type=Path, help="real shaders, of which a copy is edited")
    parser.add_argument("--jobs", type=Path, help="a compile on each line: its source last, {root} for the tree")
    options = parser.parse_args()
    if bool(options.tree) != bool(options.jobs):
        parser.error("--tree and --jobs go together")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if options.tree:
            root = shutil.copytree(options.tree, scratch / "tree")
            lines = (line for line in options.jobs.read_text().splitlines() if line and not line.startswith("#"))
            jobs = [[word.replace("{root}", str(root)) for word in shlex.split(line)] for line in lines]
        else:
            sources = write_engine_passes(scratch)
            jobs = [["-T", "ps_6_6", *more, str(source)] for more in ([], ["-spirv"]) for source in sources]
        time_jobs(options.sheen, jobs, scratch)


if __name__ == "__main__":
    main()
