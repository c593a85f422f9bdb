"""Compiles and validates one shader, and cuts a failing one down."""

import re
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from mutant import Shader

TIME_LIMIT_SECONDS = 60
MOST_REDUCTION_STEPS = 200


@dataclass
class Verdict:
    outcome: str  # valid, refused, crash, hang or invalid
    message: str = ""

    @property
    def is_failure(self) -> bool:
        return self.outcome not in ("valid", "refused")

    @property
    def kind(self) -> str:
        """The first telling line of the message, without the names and numbers of this one shader."""
        lines = [line for line in self.message.splitlines() if re.search("error|Assert", line)]
        line = next((line for line in lines if "internal" in line or "Assert" in line), lines[0] if lines else "")
        line = re.sub(r"^.*?error: (line \d+: )?", "", line)
        return f"{self.outcome}: " + re.sub(r"'[^']*'|%[\w.]+|\d+", "_", line)[:110]


def spirv_val_flags(arguments: list[str]) -> list[str]:
    """What the options promise about the device."""
    environments = [each.partition("=")[2] for each in arguments if each.startswith("-fspv-target-env=")]
    environment = re.sub("universal|spirv", "spv", environments[-1]) if environments else "vulkan1.0"
    layouts = [each for each in arguments if re.fullmatch(r"-fvk-use-\w+-layout", each)]
    if not layouts:
        return ["--target-env", environment, "--relax-block-layout"]
    return ["--target-env", environment, *([] if layouts[-1] == "-fvk-use-gl-layout" else ["--scalar-block-layout"])]


def run(command: list[str | Path]) -> tuple[int, str]:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=TIME_LIMIT_SECONDS)
    return done.returncode, done.stdout.decode(errors="replace")


@dataclass
class Judge:
    compiler: str
    dxv: str
    spirv_val: str
    scratch: Path

    def judge(self, shader: Shader) -> Verdict:
        source, binary = self.scratch / "mutant.hlsl", self.scratch / "mutant.bin"
        source.write_text(shader.source)
        try:
            status, message = run(
                [self.compiler, *shader.arguments, "-I", shader.original.parent, source, "-Fo", binary]
            )
            if status not in (0, 1) or "internal compiler error" in message:
                return Verdict("crash", f"{message}error: exit status {status}")
            if status == 1:
                return Verdict("refused", message)
            is_spirv = "-spirv" in shader.arguments
            validator = [self.spirv_val, *spirv_val_flags(shader.arguments)] if is_spirv else [self.dxv]
            status, message = run([*validator, binary])
        except subprocess.TimeoutExpired as timeout:
            return Verdict("hang", f"error: {Path(timeout.cmd[0]).name} gave no answer")
        return Verdict("invalid" if status else "valid", message)

    def reduce(self, shader: Shader, kind: str) -> Shader:
        """Drops ever shorter runs of lines, from the end, and then options, for as long as the failure stays."""
        steps = 0
        lines = shader.source.splitlines(keepends=True)
        lengths = [length for length in (256, 64, 16, 8, 4, 3, 2, 1, 2, 1) if length < len(lines)]
        for length in lengths:
            end = len(lines)
            while end > 0 and steps < MOST_REDUCTION_STEPS:
                steps += 1
                start = max(end - length, 0)
                if self.judge(replace(shader, source="".join(lines[:start] + lines[end:]))).kind == kind:
                    del lines[start:end]
                end = start
        shader = replace(shader, source="".join(lines))
        for index in reversed(range(len(shader.arguments))):
            fewer = replace(shader, arguments=shader.arguments[:index] + shader.arguments[index + 1 :])
            shader = fewer if self.judge(fewer).kind == kind else shader
        return shader
