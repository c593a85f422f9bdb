"""Measures `sheen lsp`, beside DXC if `dxc` is on PATH. docs/performance.md gives the methods."""

import argparse
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote, urlparse

from engine_shader import write_engine_shader
from language_client import LanguageClient, read_source

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("*.hlsl", "*.hlsli", "*.h")
# Comments, strings, numbers, and what follows `#include` or `register`, are matched only to pass them.
WORDS = re.compile(
    r'//.*|/\*[\s\S]*?\*/|"[^"\n]*"|#\s*(?:include.*|pragma.*|\w+)|(?:register|packoffset)\s*\(.*?\)|\d[\w.]*'
    r"|(?P<name>[A-Za-z_]\w*)"
)
KEYWORDS = set(
    "break case cbuffer centroid class column_major const continue default defined discard do else enum false for"
    " groupshared if in indices inline inout linear namespace nointerpolation noperspective out payload precise"
    " primitives return row_major sample sizeof static struct switch template this true typedef typename uniform"
    " vertices void while".split()
)


def milliseconds_since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def time_dxc(project: Path, shader: str, scratch: Path) -> float | None:
    """The median of five runs, with the first line of the batch file that builds the shader."""
    if not (dxc := shutil.which("dxc")):
        return None
    line = next(words for words in map(shlex.split, project.read_text().splitlines()) if shader in words[:1])
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run([dxc, *line, "-Fo", scratch / "out"], cwd=project.parent, check=True, capture_output=True)
        times.append(milliseconds_since(start))
    return statistics.median(times)


def time_keystrokes(client: LanguageClient, options: argparse.Namespace, scratch: Path) -> None:
    """Types statements into the entry point, and asks for completions after each key as an editor does."""
    path = options.project.parent / options.file
    client.open(path, read_source(path))
    client.show_as(options.shader)
    offset = client.text.index("\n", client.text.index(options.after))
    completions, diagnostics = [], []
    for number in range(options.lines):
        for letter in "\n" + options.statement.format(n=number):
            start = time.perf_counter()
            client.insert(offset, letter)
            offset += 1
            client.ask_at("completion", offset)
            completions.append(milliseconds_since(start))
            found = client.wait_for_diagnostics()
            diagnostics.append(milliseconds_since(start))
        if errors := [each["message"] for each in found if each["severity"] == 1]:
            raise SystemExit(f"the typed statement is faulty: {errors}")
    dxc = time_dxc(options.project, options.shader, scratch)
    print(f"{len(completions)} keystrokes in {options.file}, as {client.status['permutation']}")
    print(f"{'milliseconds':14}{'median':>8}{'95%':>8}" + (f"   DXC takes {dxc:.0f}" if dxc else ""))
    for name, times in ("diagnostics", diagnostics), ("completion", completions):
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"{name:14}{statistics.median(times):8.2f}{slow:8.2f}" + (f"{dxc / slow:9.0f}x" if dxc else ""))


def count_errors(client: LanguageClient, options: argparse.Namespace, _scratch: Path) -> None:
    """Opens every shader and header, and with --builds waits for each one's whole compiles too."""
    folder = options.project.parent
    paths = sorted(path for pattern in SOURCES for path in folder.rglob(pattern))[:: options.every]
    faulty, alone = 0, []
    for path in paths:
        client.open(path, read_source(path))
        found = client.wait_for_diagnostics(of_builds=options.builds)
        if errors := [each for each in found if each["severity"] == 1]:
            faulty += 1
            line = errors[0]["range"]["start"]["line"] + 1
            print(f"{path.relative_to(folder)}:{line}: {errors[0]['message']} ({client.status['permutation']})")
        if any("checked alone" in each["message"] for each in found):
            alone.append(path.relative_to(folder))
    print(f"{faulty} of {len(paths)} files show an error")
    print(f"{len(alone)} headers that no shader includes show warnings for what they lack:", *alone)


def count_definitions(client: LanguageClient, options: argparse.Namespace, _scratch: Path) -> None:
    """A name counts unless it is a keyword, built in, or a macro that is only tested. It must lead to its spelling."""
    path = options.project.parent / options.file
    client.open(path, read_source(path))
    client.show_as(options.shader)
    client.insert(len(client.text), "\n")
    skipped = [each["range"] for each in client.wait_for_diagnostics() if each.get("code") == "inactive"]
    legend = client.capabilities["capabilities"]["semanticTokensProvider"]["legend"]
    data = client.ask("textDocument/semanticTokens/full", {"textDocument": {"uri": client.uri}})["data"]
    built_in, line, column = set(), 0, 0
    for down, right, _, kind, modifiers in (data[at : at + 5] for at in range(0, len(data), 5)):
        line, column = line + down, right if down else column + right
        is_library = modifiers >> legend["tokenModifiers"].index("defaultLibrary") & 1
        if is_library or legend["tokenTypes"][kind] == "modifier":
            built_in.add((line, column))
    lines, resolved, missed = client.text.split("\n"), 0, []
    for word in WORDS.finditer(client.text):
        name, line = word["name"], client.text.count("\n", 0, word.start())
        column = word.start() - client.text.rfind("\n", 0, word.start()) - 1
        is_skipped = any(each["start"]["line"] <= line <= each["end"]["line"] for each in skipped)
        if not name or name in KEYWORDS or (line, column) in built_in or is_skipped:
            continue
        places = client.ask_at("definition", word.start())
        if places and all(spelling_at(place["uri"], place["range"]) == name for place in places):
            resolved += 1
        elif places or not re.match(r"\s*#\s*(if|elif|undef)", lines[line]):
            missed.append(f"{name}:{line + 1}")
    total = resolved + len(missed)
    print(f"{resolved} of {total} names in {options.file} lead to their definitions: {100 * resolved / total:.1f}%")
    print(*missed[:40])


def spelling_at(uri: str, span: dict[str, dict[str, int]]) -> str:
    line = read_source(Path(unquote(urlparse(uri).path))).split("\n")[span["start"]["line"]]
    return line[span["start"]["character"] : span["end"]["character"]]


def type_shaders(client: LanguageClient, options: argparse.Namespace, _scratch: Path) -> None:
    """Types each from nothing, with a completion and a hover after every character."""
    keys, slowest, peaks = 0, 0.0, []
    for name in options.typed or [options.shader]:
        path = options.project.parent / name
        client.open(path, "")
        memory = [client.resident_megabytes()]
        for offset, letter in enumerate(read_source(path)):
            start = time.perf_counter()
            client.insert(offset, letter)
            client.ask_at("completion", offset + 1)
            client.ask_at("hover", offset)
            keys, slowest = keys + 1, max(slowest, milliseconds_since(start))
            if keys % 50 == 0:
                memory.append(client.resident_megabytes())
        peaks.append(max(memory))
    print(f"{len(peaks)} shaders, {keys} keys; the slowest took {slowest:.0f} ms")
    print("most resident MB in each:", *(f"{peak:.0f}" for peak in peaks))


def main() -> None:
    measures = {
        "keystrokes": time_keystrokes,
        "errors": count_errors,
        "definitions": count_definitions,
        "typing": type_shaders,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures, nargs="?", default="keystrokes")
    parser.add_argument("--sheen", type=Path, default=ROOT / "build/bin/sheen")
    parser.add_argument("--project", type=Path, help="a batch file beside real shaders; no file is changed")
    parser.add_argument("--shader", default="engine.hlsl", help="the one in which --file is shown")
    parser.add_argument("--file", default="effects0.hlsli")
    parser.add_argument("--after", default="float4 sum = 0;", help="text on the line after which to type")
    parser.add_argument("--statement", default="float3 glow{n} = saturate(pixel.normal.xyz * weight);")
    parser.add_argument("--lines", type=int, default=10, help="how many statements to type")
    parser.add_argument("--builds", action="store_true", help="for errors: wait for whole compiles too")
    parser.add_argument("--every", type=int, default=1, help="for errors: take only every so many files")
    parser.add_argument("--typed", nargs="*", help="for typing: the shaders")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if not options.project:
            write_engine_shader(scratch)
            options.project = scratch / "shaders.cfg"
            options.project.write_text("engine.hlsl -T ps_6_6 -D FEATURE_0=1\n")
        options.project = options.project.resolve()
        client = LanguageClient(options.sheen, options.project.parent, [str(options.project)])
        measures[options.measure](client, options, scratch)
        client.close()


if __name__ == "__main__":
    main()
