"""Compiles mutants of the conformance cases. None may crash or hang the compiler, and its output must be valid."""

import argparse
import json
import random
import shlex
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge import Judge, Verdict
from mutant import Mutator, Shader, without_comments

LARGEST_CASE_BYTES = 40_000
MUTANTS_PER_SEED = 10


def load_cases(suites: Path) -> list[Shader]:
    """The cases that compile, and a few of those that must not."""
    cases = []
    for number, line in enumerate((suites / "compile.jsonl").read_text().splitlines()):
        case = json.loads(line)
        path = suites / case["file"]
        if ("errors" not in case["expect"] or number % 20 == 0) and path.stat().st_size <= LARGEST_CASE_BYTES:
            cases.append(Shader(path.read_text(errors="replace"), case["args"], path))
    return cases


def judge_family(judge: Judge, cases: list[Shader], seed: int) -> Iterator[tuple[Shader, Verdict]]:
    """Each mutant is one change away from the last that was valid, so that many compile and yet they wander far."""
    chance = random.Random(seed)
    parent = chance.choice(cases)
    parent = replace(parent, source=without_comments(parent.source))
    for _ in range(MUTANTS_PER_SEED):
        mutant = replace(parent)
        Mutator(mutant, chance).mutate()
        verdict = judge.judge(mutant)
        yield mutant, verdict
        if verdict.outcome == "valid":
            parent = mutant


def save_example(judge: Judge, mutant: Shader, verdict: Verdict, path: Path) -> None:
    if verdict.outcome != "hang":
        mutant = judge.reduce(mutant, verdict.kind)
        verdict = judge.judge(mutant)
    header = [f"args: {shlex.join(mutant.arguments)}", f"from: {mutant.original}", *verdict.message.splitlines()[:8]]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"// {line}\n" for line in header) + mutant.source)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="best built with assertions")
    parser.add_argument("suites", type=Path, help="the folder that holds compile.jsonl")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=100, help=f"each gives {MUTANTS_PER_SEED} mutants")
    parser.add_argument("--examples", type=Path, default=Path("build/mutants"), help="gets one of each kind of failure")
    parser.add_argument("--dxv", default="dxv")
    parser.add_argument("--spirv-val", default="spirv-val")
    options = parser.parse_args()
    for program in options.compiler, options.dxv, options.spirv_val:
        if not shutil.which(program):
            parser.error(f"cannot run {program}")
    return options


def main() -> int:
    options = parse_options()
    cases = load_cases(options.suites)
    outcomes: Counter[str] = Counter()
    seeds_by_kind: dict[str, list[int]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        judge = Judge(options.compiler, options.dxv, options.spirv_val, Path(scratch))
        for seed in range(options.first, options.first + options.seeds):
            for mutant, verdict in judge_family(judge, cases, seed):
                outcomes[verdict.outcome] += 1
                if not verdict.is_failure:
                    continue
                if verdict.kind not in seeds_by_kind:
                    path = options.examples / f"{verdict.outcome}-{seed}-{len(seeds_by_kind)}.hlsl"
                    save_example(judge, mutant, verdict, path)
                    print(f"{path}: {verdict.kind}", flush=True)
                seeds_by_kind[verdict.kind].append(seed)
    for kind, seeds in sorted(seeds_by_kind.items()):
        print(f"{kind} (seeds {' '.join(map(str, seeds))})")
    tally = ", ".join(f"{outcomes[name]} {name}" for name in ("valid", "refused", "crash", "hang", "invalid"))
    print(f"{outcomes.total()} mutants: {tally}")
    return 1 if seeds_by_kind else 0


if __name__ == "__main__":
    sys.exit(main())
