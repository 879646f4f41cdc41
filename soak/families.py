"""Writes small programs whose functions are near copies of each other."""

import copy
from dataclasses import dataclass

from tests.Inputs.random_program import (ALL_SYMBOLS, CONSTANT_SYMBOLS, Function, Generator, Node,
                                         generate)

from . import grammar

# A forced link takes about 10 ms for each 100 characters, so bodies are kept short.
BODY_LENGTHS = range(300, 620)
CHANGES: list[list[str]] = [[], CONSTANT_SYMBOLS, CONSTANT_SYMBOLS, grammar.PROMISE_SYMBOLS,
                            *[ALL_SYMBOLS + grammar.PROMISE_SYMBOLS] * 4]
MAIN = "int main(int argc, char **argv)"


@dataclass(frozen=True)
class Member:
    name: str
    sibling: str
    function: Function
    attribute: str


class Writer(Generator):
    max_depth = 3

    def __init__(self, seed: int, language: str, repeats: bool = False):
        super().__init__(seed, language, repeats)
        self.language = language
        self.grammar["callee"] = ["SELF", "SIBLING"]
        self.extend(grammar.COMMON)
        if repeats:
            self.extend(grammar.REPEATS)

    def extend(self, rules: grammar.Rules) -> None:
        for symbol, added in rules.items():
            self.grammar[symbol] = self.grammar.get(symbol, []) + added

    def open_with(self, symbols: str) -> None:
        """Starts each body with these, so that even a short one has them."""
        self.grammar["function"] = [rule.replace("<block><block>", f"{symbols}\n<block>")
                                    for rule in self.grammar["function"]]

    def derive(self, symbol: str, depth: int = 0) -> Node:
        if symbol != "twins":
            return super().derive(symbol, depth)
        arm = self.derive("block", depth)
        other = Function(Node("none", 0), Node("none", 0), copy.deepcopy(arm))
        for _ in range(self.random.randint(1, 3)):
            self.mutate(other, self.random.choice(["constant", "global", "helper", "variable"]))
        return Node(symbol, depth, [arm, "} else {\n", other.body])

    def founder(self, lengths: range = BODY_LENGTHS) -> Function:
        known = list(self.statements or [])
        while len(str(body := self.derive("function"))) not in lengths:
            if self.statements is not None:
                self.statements = list(known)
        return Function(self.derive("result"), self.derive("parameters"), body)

    def relative(self, function: Function, symbols: list[str]) -> Function:
        relative = copy.deepcopy(function)
        present = {node.symbol for root in (function.result, function.parameters, function.body)
                   for node in root.walk()}
        symbols = [symbol for symbol in symbols if symbol in present]
        for _ in range(self.random.randint(1, 4) if symbols else 0):
            self.mutate(relative, self.random.choice(symbols))
        return relative

    def relatives(self, count: int) -> list[Function]:
        functions = [self.founder()]
        while len(functions) < count:
            functions.append(self.relative(self.random.choice(functions),
                                           self.random.choice(CHANGES)))
        return functions

    def name(self, functions: list[Function]) -> list[Member]:
        usual = str(self.derive("attribute"))
        return [Member(f"f{place}", f"f{(place + 1) % len(functions)}", function,
                       usual if self.random.random() < 0.8 else str(self.derive("attribute")))
                for place, function in enumerate(functions)]

    def declare(self, member: Member, linkage: str = "") -> tuple[str, str]:
        """Returns the declaration and the definition."""
        prefix = f"{linkage} __attribute__(({member.attribute})) "
        declaration, definition = self.render(member.name, member.sibling, member.function)
        return prefix + declaration, prefix + definition

    def exercise(self, names: list[str]) -> str:
        lines = [f"EXERCISE({name});" for name in names]
        if self.random.random() < 0.3:
            a, b = self.random.choices(names, k=2)
            lines.append(f'printf("%d\\n", SAME_ADDRESS({a}, {b}));')
        return "\n".join(lines)

    def plain_file(self, functions: list[Function]) -> str:
        members = self.name(functions)
        parts = [self.declare(member, self.random.choice(["", "static"])) for member in members]
        return file(parts, main(self.exercise([member.name for member in members])))


def file(parts: list[tuple[str, str]], end: str, start: str = "") -> str:
    declarations, definitions = zip(*parts)
    return "\n".join([start, '#include "program.h"', *declarations, *definitions, end])


def main(body: str) -> str:
    return f"{MAIN}\n{{\n{body}\nreturn trace & 63;\n}}\n"


def family(seed: int, language: str) -> list[str]:
    writer = Writer(seed, language)
    if writer.random.random() < 0.4:
        writer.open_with("<promise>")
    return [writer.plain_file(writer.relatives(writer.random.choice([2, 3, 3, 4, 4, 5, 7])))]


def crowd(seed: int, language: str) -> list[str]:
    """Many tiny relatives, whose constants go into tables and whose identifiers fill masks."""
    writer = Writer(seed, language)
    chance = writer.random
    count = chance.choice([5, 6, 8, 8, 10, 12, 12, 34])
    lines = []
    for _ in range(3):
        rule = chance.choice(grammar.CROWD_LINES)
        # Columns lie on a line, or straddle the limit of a field of 8, 16 or 32 bits.
        start = 2**chance.choice([7, 7, 15, 31]) * chance.choice([1, 1, -1])
        slope = chance.randint(1, 3)
        steps = list(range(-count, count, 2))
        if chance.random() < 0.7:
            chance.shuffle(steps)
        share = chance.choice([1, 1, 0.6])
        lines.append([rule.format(number=f"(u64){start + slope * step}ll",
                                  helper=writer.derive("helper"), place=writer.derive("global"))
                      if chance.random() < share else "" for step in steps])
    names = [f"f{place}" for place in range(count)]
    parts = [("", f"static NOINLINE u64 {name}(u64 x)\n{{\n{' '.join(own)}\nreturn x;\n}}")
             for name, *own in zip(names, *lines)]
    calls = [f"note({chance.choice([name, f'OPAQUE(&{name})'])}(trace));" for name in names]
    calls.append('printf("%llx\\n", trace + first + second + own);')
    return [file(parts, main("\n".join(calls)))]


def repeats(seed: int, language: str) -> list[str]:
    writer = Writer(seed, language, repeats=True)
    return [writer.plain_file([writer.founder(range(600, 1100)) for _ in range(2)])]


def large(seed: int, language: str) -> list[str]:
    """Several families that call each other."""
    return [generate(seed, language, repeats=seed % 4 == 0)]


def two_files(seed: int, language: str) -> list[str]:
    """Each name is external, overrides a weak relative, or has a body in both files."""
    writer = Writer(seed, language)
    members = writer.name(writer.relatives(3))
    parts: list[list[tuple[str, str]]] = [[], []]
    for member in members:
        home = writer.random.randrange(2)
        twice = "static" if language == "c" else "inline"
        linkage = writer.random.choice(["", "weak", twice])
        # An inline function must be the same everywhere, and a weak one must keep its type.
        other = Member(member.name, member.sibling,
                       writer.relative(member.function, ["constant", "operator", "statement"]),
                       member.attribute)
        own = writer.declare(member, twice if linkage == twice else "")
        parts[home].append(own)
        parts[1 - home].append(own if linkage == "inline"
                               else writer.declare(other, "static") if linkage == "static"
                               else writer.declare(other, "__attribute__((weak))") if linkage
                               else (own[0], ""))
    names = [member.name for member in members]
    start = "#define STATE __attribute__((weak))\nvoid second_file(void);"
    return [file(parts[0], main(writer.exercise(names) + "\nsecond_file();"), start),
            file(parts[1], f"void second_file(void)\n{{\n{writer.exercise(names)}\n}}\n", start)]


TEMPLATE_HEAD = "template <class T, u64 K, class E, Step F>"
CLASS = """{head} struct Object : {bases} {{
    u64 field = K;
    NOINLINE u64 run(u64 x) override;
    NOINLINE ~Object() override {{ note((T)field); }}
}};
{head} u64 Object<T, K, E, F>::run(u64 x)
{{
const u64 h = trace + x + field++;
{body}}}
{head} static inline u64 pattern(u64 x)
{{
    Object<T, K, E, F> object;
    return OPAQUE((Base *)&object)->run(x);
}}
"""


def templates(seed: int, language: str) -> list[str]:
    """Instances of one function template, or of a class template with virtual functions."""
    writer = Writer(seed, language)
    usual = [writer.derive(symbol) for symbol in ("local", "constant", "error", "helper")]
    instances = [", ".join(str(node if writer.random.random() < 0.5 else writer.derive(node.symbol))
                           for node in usual) for _ in range(3)]
    writer.extend(grammar.TEMPLATE)
    writer.grammar["relative"] = ["twist", "turn"]
    body = (str(writer.founder().body).replace("RESULT", "").replace("riskE(", "risk<E>(")
            .replace("CALL_SELF", "CALL_f0").replace("CALL_SIBLING", "CALL_f1"))
    if writer.random.random() < 0.5:
        bases = writer.random.choice(["Base", "Padding, Base", "Padding, virtual Base"])
        definition = CLASS.format(head=TEMPLATE_HEAD, bases=bases, body=body)
        declaration = f"{TEMPLATE_HEAD} static inline u64 pattern(u64 x);"
    else:
        header = f"{TEMPLATE_HEAD} NOINLINE u64 pattern(u64 x)"
        declaration, definition = f"{header};", f"{header}\n{{\nconst u64 h = trace + x;\n{body}}}"
    names = [f"f{place}" for place in range(len(instances))]
    calls = [(f"#define CALL_{name}(x) (pattern<{arguments}>(x))", "")
             for name, arguments in zip(names, instances)]
    return [file([(declaration, definition), *calls],
                 main("\n".join(f"EXERCISE({name});" for name in names)))]


DRIVER = """static NOINLINE u64 drive(u64 x, SETTING_PARAMETERS)
{{
{calls}
return trace;
}}
#define CALL_drive(x) drive(x, SETTING_ARGUMENTS)
EXERCISE_EACH_INPUT(drive)
"""


def trained(seed: int, language: str) -> list[str]:
    """Functions of settings that come from the command line, as parameters, fields and globals."""
    writer = Writer(seed, language)
    writer.extend(grammar.TRAINED)
    writer.open_with(writer.random.choice(["<use><use>", "<loop>"]))
    writer.grammar["relative"] = ["twist", "turn"]
    functions = writer.relatives(writer.random.choice([1, 1, 2]))
    parts, calls = [], []
    for member in writer.name(functions):
        header = f"static NOINLINE u64 {member.name}(u64 x, SETTING_PARAMETERS)"
        body = (str(member.function.body).replace("RESULT", "").replace("SELF", member.name)
                .replace("SIBLING", member.sibling))
        parts.append((f"{header};\n#define CALL_{member.name}(x) {member.name}(x, "
                      "SETTING_ARGUMENTS)", f"{header}\n{{\nconst u64 h = trace + x;\n{body}}}"))
        literals = writer.random.choice(["", "", "const u32 count = 5; const double real = -0.0;"])
        calls.append(f"{{ {literals} note(CALL_{member.name}(x)); }}")
    return [file(parts, DRIVER.format(calls="\n".join(calls)), "#define TRAINED")]
