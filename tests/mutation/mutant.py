"""Small random changes to a shader and its options, most of which leave it well formed."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import vocabulary as words

COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*")|//[^\n]*|/\*.*?\*/', re.S)
TOKEN = re.compile(r'"[^"\n]*"|\.?\d[\w.]*|\w+|<<=?|>>=?|\+\+|--|&&|\|\||::|[-+*/%&|^<>=!]=?|\S')
NUMERIC_TYPE = rf"\b({'|'.join(words.BASES)})([1-4](?:x[1-4])?)?\b"
DECLARATION = r"\b(?!return|else|struct|class|enum|namespace|case|define)[A-Za-z_]\w*(?:<[^<>;\n]*>)? +(\w+)"
VARIABLE = DECLARATION + r"(?= *[;,:=)\[])"
STATEMENT = r"(?m)^[ \t]+(?!\w+(?:<.*>)? +\w)\w[^\n{}]*;"
PROFILE = re.compile(r"([a-z]+)_6_(\d)")


@dataclass
class Shader:
    source: str
    arguments: list[str]
    original: Path


def without_comments(source: str) -> str:
    return re.sub(r"\s*\n", "\n", COMMENT.sub(lambda found: found[1] or " ", source)).lstrip() + "\n"


class Mutator:
    """Each change does nothing if it finds no place."""

    def __init__(self, shader: Shader, chance: random.Random) -> None:
        self.shader = shader
        self.chance = chance

    def mutate(self) -> None:
        weights: dict[Callable[[], None], int] = {
            self.swap_word: 10, self.swap_number: 6, self.swap_name: 5, self.swap_swizzle: 2, self.drop_token: 1,
            self.index_by_name: 3, self.swap_base: 10, self.swap_shape: 6, self.make_array: 3, self.qualify: 6,
            self.swap_semantic: 5, self.add_attribute: 6, self.drop_attribute: 2, self.place: 2,
            self.add_option: 12, self.swap_profile: 5, self.swap_target: 4,
            self.drop_line: 5, self.copy_line: 3, self.wrap_statement: 7, self.drop_initializer: 2,
            self.add_field: 5, self.wrap_value: 10, self.swap_lines: 2,
        }  # fmt: skip
        before = replace(self.shader)
        while self.shader == before:
            self.chance.choices(list(weights), list(weights.values()))[0]()

    def rewrite(self, pattern: str | re.Pattern[str], change: Callable[[re.Match[str]], str]) -> None:
        source = self.shader.source
        if places := list(re.finditer(pattern, source)):
            found = self.chance.choice(places)
            self.shader.source = source[: found.start()] + change(found) + source[found.end() :]

    def numbered(self, patterns: list[str]) -> str:
        return re.sub("#", lambda _: str(self.chance.choice([0, 1, 2, 3, 4, 8, 12, 20])), self.chance.choice(patterns))

    def name_before(self, place: re.Match[str]) -> str:
        names: list[str] = re.findall(VARIABLE, self.shader.source[: place.start()])
        return self.chance.choice(names[-6:] or ["1"])

    # Tokens

    def swap_word(self) -> None:
        present = set(TOKEN.findall(self.shader.source))
        if groups := [group for group in words.SIBLINGS if present.intersection(group)]:
            group = self.chance.choice(groups)
            old = re.escape(self.chance.choice([word for word in group if word in present]))
            self.rewrite(
                rf"\b{old}\b" if old[0].isalpha() else rf"(?<= ){old}(?= )", lambda _: self.chance.choice(group)
            )

    def swap_number(self) -> None:
        self.rewrite(r"(?<![\w.])\d[\w.]*", lambda _: self.chance.choice(words.NUMBERS))

    def swap_name(self) -> None:
        self.rewrite(r"(?<=[-+*/=(,\[] )[\w.]+(?= *[-+*/;,)\]])", self.name_before)

    def swap_swizzle(self) -> None:
        self.rewrite(r"(?<=\.)[xyzw]{1,4}\b", lambda old: "".join(self.chance.choices("xxyyzw", k=len(old[0]))))

    def drop_token(self) -> None:
        self.rewrite(TOKEN, lambda _: "")

    def index_by_name(self) -> None:
        form = self.chance.choice(["[(uint){}]", "[NonUniformResourceIndex((uint){})]"])
        self.rewrite(r"(?<=[\w\]])\[\w+\]", lambda old: form.format(self.name_before(old)))

    def wrap_value(self) -> None:
        def wrap(old: re.Match[str]) -> str:
            form = self.numbered(words.VALUE_WRAPPERS).replace("$", self.chance.choice(words.UNARY_FUNCTIONS))
            form = form.replace("~", self.chance.choice(words.BASES) + self.chance.choice(words.SHAPES))
            return re.sub("`", lambda _: self.name_before(old), form).replace("@", f"({old[0]})")

        self.rewrite(r"(?:(?<== )|(?<=return ))[^;{}\n]+(?=;\n)", wrap)

    # Types

    def swap_type(self, part: int, choices: list[str]) -> None:
        """Changes one mention, or, so that the types still fit each other, all that are spelt alike."""
        if not (mentions := re.findall(NUMERIC_TYPE, self.shader.source)):
            return
        old, new = self.chance.choice(mentions)[part], self.chance.choice(choices)

        def change(found: re.Match[str]) -> str:
            parts = [found[1], found[2] or ""]
            parts[part] = new if parts[part] == old else parts[part]
            return "".join(parts)

        if self.chance.random() < 0.35:
            self.shader.source = re.sub(NUMERIC_TYPE, change, self.shader.source)
        else:
            self.rewrite(NUMERIC_TYPE, change)
        if new.endswith("16_t"):
            self.shader.arguments = [*self.shader.arguments, "-enable-16bit-types"]

    def swap_base(self) -> None:
        self.swap_type(0, words.BASES)

    def swap_shape(self) -> None:
        self.swap_type(1, words.SHAPES)

    def make_array(self) -> None:
        """Makes a variable or field an array, and each later mention one of its elements."""
        source = self.shader.source
        if places := list(re.finditer(DECLARATION + r"(?= *[;,:)\[])", source)):
            found = self.chance.choice(places)
            length = self.chance.choice(["1", "2", "3", "3", ""])
            index = self.chance.choice(["0", "0", "1", f"(uint){self.name_before(found)}"])
            rest = re.sub(rf"\b{found[1]}\b", rf"\g<0>[{index}]", source[found.end() :])
            self.shader.source = f"{source[: found.end()]}[{length}]{rest}"

    def add_field(self) -> None:
        """Before a field without a semantic it moves that one; before any other it needs a semantic too."""
        kind = self.chance.choice(words.BASES[:8]) + self.chance.choice(words.SHAPES)
        name = f"extra{self.chance.randrange(100)}_"
        field = f"{kind} {name}{self.chance.choice(['', '', '[1]', '[2]', '[2][3]'])}"
        pattern = rf"(?m)^ +{DECLARATION}(\[\d+\])?( *: *[A-Z]\w*)?;"
        self.rewrite(pattern, lambda old: f"  {field}{f' : {name.upper()}' if old[3] else ''};\n{old[0]}")

    def qualify(self) -> None:
        self.rewrite(DECLARATION, lambda old: f"{self.chance.choice(words.QUALIFIERS)} {old[0]}")

    # Attributes

    def swap_semantic(self) -> None:
        self.rewrite(r"(?<=[\w\])]) *: *[A-Z]\w*(?=\s*[;,){])", lambda _: f" : {self.chance.choice(words.SEMANTICS)}")

    def add_attribute(self) -> None:
        pattern, choices = self.chance.choice([
            (rf"(?m)(?:^ *|(?<=[(,]) *)(?:\w+ )?{VARIABLE}", words.DECLARATION_ATTRIBUTES),
            (rf"(?m)^{DECLARATION} *\(", words.FUNCTION_ATTRIBUTES),
            (r"\b(for|while) *\(", ["[unroll]", "[unroll(#)]", "[loop]"]),
            (r"\b(if|switch) *\(", ["[branch]", "[flatten]"]),
        ])  # fmt: skip
        self.rewrite(pattern, lambda old: f"{self.numbered(choices)} {old[0]}")

    def drop_attribute(self) -> None:
        self.rewrite(r"(?m)\[\[.*?\]\]|^ *\[.*?\]|: *(register|packoffset) *\(.*?\)", lambda _: "")

    def place(self) -> None:
        self.rewrite(rf"{DECLARATION}(\[\d*\])?(?=;)", lambda old: f"{old[0]} : {self.numbered(words.PLACEMENTS)}")

    # Options

    def add_option(self) -> None:
        own = words.SPIRV_OPTIONS if "-spirv" in self.shader.arguments else words.DXIL_OPTIONS
        option = self.chance.choice(self.chance.choice([own, words.COMMON_OPTIONS]))
        self.shader.arguments = [*self.shader.arguments, *option.split("+")]

    def swap_profile(self) -> None:
        form = self.chance.choice(
            [rf"\1_6_{self.chance.randrange(9)}"] * 3 + [rf"{self.chance.choice(words.STAGES)}_6_6"]
        )
        self.shader.arguments = [PROFILE.sub(form, argument) for argument in self.shader.arguments]

    def swap_target(self) -> None:
        arguments = self.shader.arguments
        if "-spirv" not in arguments:
            self.shader.arguments = [*arguments, "-spirv", "-fspv-target-env=vulkan1.3"]
        elif not any(argument.startswith("-fvk") for argument in arguments):
            self.shader.arguments = [each for each in arguments if not each.startswith(("-spirv", "-fspv"))]

    # Lines

    def drop_line(self) -> None:
        self.rewrite(r"(?m)^[^\n{}]*;\n", lambda _: "")

    def swap_lines(self) -> None:
        self.rewrite(r"(?m)^([^\n{}]*;\n)([^\n{}]*;\n)", lambda old: old[2] + old[1])

    def copy_line(self) -> None:
        if statements := re.findall(STATEMENT, self.shader.source):
            self.rewrite(STATEMENT, lambda old: f"{old[0]}\n{self.chance.choice(statements)}")

    def wrap_statement(self) -> None:
        def wrap(old: re.Match[str]) -> str:
            return re.sub("`", lambda _: self.name_before(old), self.chance.choice(words.WRAPPERS)).replace("@", old[0])

        self.rewrite(STATEMENT, wrap)

    def drop_initializer(self) -> None:
        self.rewrite(rf"({DECLARATION}) *=[^;]*;", lambda old: f"{old[1]};")
