"""Generates a program of any size as LLVM IR, with the shapes that make an optimizer quadratic.

Of N functions, one in twenty belongs to a single family of near-identical ones, one has N
instructions and calls most of that family, and the rest are small. Two helpers and one global have
uses everywhere. `main` calls every function through a table, so that none is dead or disappears by
inlining, and prints a hash of what they return.
"""

import random

FUNCTIONS_PER_RELATIVE = 20
STATE_WORDS = 64
# Enough calls of each function for a profile to believe the values that it saw.
ROUNDS = 200
OPERATIONS = ("add", "sub", "xor", "mul")
SIGNATURE = "(i32 %x, i32 %mode)"

HELPERS = f"""
@state = internal global [{STATE_WORDS} x i32] zeroinitializer
@mode = global i32 7
@format = private constant [6 x i8] c"%08x\\0A\\00"
declare i32 @printf(ptr, ...)

define internal i32 @note(i32 %x) noinline #0 {{
  %old = load i32, ptr @state
  %scaled = mul i32 %old, 31
  %new = add i32 %scaled, %x
  store i32 %new, ptr @state
  ret i32 %new
}}

define internal i32 @stir(i32 %x) #0 {{
  %high = lshr i32 %x, 15
  %mixed = xor i32 %x, %high
  ret i32 %mixed
}}
"""


class _Body:
    """The lines of one function."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.lines: list[str] = []
        self.instructions = 0

    def do(self, instruction: str) -> None:
        self.lines.append(f"  {instruction}")
        self.instructions += 1

    def value(self, instruction: str) -> str:
        name = f"%v{len(self.lines)}"
        self.do(f"{name} = {instruction}")
        return name

    def constant(self) -> int:
        return self.chance.randrange(1 << 20) | 1

    def word(self) -> str:
        return f"getelementptr (i32, ptr @state, i64 {self.chance.randrange(STATE_WORDS)})"

    def step(self, x: str) -> str:
        return self.value(f"{self.chance.choice(OPERATIONS)} i32 {x}, {self.constant()}")

    def update(self, x: str) -> str:
        """What a macro would expand to: food for the search for regions."""
        word = self.word()
        old = self.value(f"load i32, ptr {word}")
        mixed = self.value(f"xor i32 {old}, {x}")
        scaled = self.value(f"mul i32 {mixed}, {self.constant()}")
        self.do(f"store i32 {scaled}, ptr {word}")
        return self.value(f"call i32 @note(i32 {scaled})")

    def choice(self, x: str) -> str:
        """Two similar arms: food for branch fusion."""
        label = f"b{len(self.lines)}"
        test = self.value(f"icmp ult i32 {x}, {self.constant() << 11}")
        self.do(f"br i1 {test}, label %{label}.then, label %{label}.else")
        results = []
        for arm in ("then", "else"):
            self.lines.append(f"{label}.{arm}:")
            results.append(f"[{self.step(self.update(x))}, %{label}.{arm}]")
            self.do(f"br label %{label}")
        self.lines.append(f"{label}:")
        return self.value(f"phi i32 {', '.join(results)}")

    def define(self, name: str, result: str) -> str:
        self.do(f"ret i32 {result}")
        return "\n".join([f"define internal i32 @{name}{SIGNATURE} #0 {{", *self.lines, "}"])


def _ordinary(chance: random.Random, index: int) -> str:
    body = _Body(chance)
    # The index keeps any two from being identical.
    x = body.step(body.value(f"xor i32 %x, {index + 1}"))
    kind = chance.randrange(8)
    if kind < 2:
        x = body.value(f"call i32 @{('note', 'stir')[kind]}(i32 {x})")
    elif kind == 2 and index:
        x = body.value(f"call i32 @small{chance.randrange(index)}(i32 {x}, i32 %mode)")
    elif kind == 3:
        body.do(f"store i32 {x}, ptr {body.word()}")
    return body.define(f"small{index}", x)


def _relative(chance: random.Random, index: int) -> str:
    """They differ in three constants, and one in four in an operation too."""
    body = _Body(random.Random(0))
    x = body.value(f"xor i32 %x, {index + 1}")
    x = body.update(body.value(f"udiv i32 {x}, %mode"))
    x = body.choice(body.value(f"mul i32 {x}, {chance.randrange(1 << 20) | 1}"))
    operation = "add" if chance.randrange(4) else chance.choice(OPERATIONS)
    return body.define(f"relative{index}",
                       body.value(f"{operation} i32 {x}, {chance.randrange(1, 1 << 20)}"))


def _huge(chance: random.Random, instructions: int, relatives: int) -> str:
    body = _Body(chance)

    def call(x: str) -> str:
        return body.value(f"call i32 @relative{chance.randrange(relatives)}(i32 {x}, i32 %mode)")

    x = body.value("add i32 %x, %mode")
    while body.instructions < instructions:
        x = chance.choice((body.step, call, body.update, body.choice))(x)
    return body.define("huge", x)


def _main(names: list[str]) -> str:
    table = f"[{len(names)} x ptr]"
    return f"""
@table = internal constant {table} [{", ".join(f"ptr @{name}" for name in names)}]

define i32 @main() #0 {{
entry:
  br label %loop
loop:
  %turn = phi i64 [0, %entry], [%next, %loop]
  %hash = phi i32 [1, %entry], [%sum, %loop]
  %index = urem i64 %turn, {len(names)}
  %slot = getelementptr ptr, ptr @table, i64 %index
  %function = load ptr, ptr %slot
  %mode = load volatile i32, ptr @mode
  %result = call i32 %function(i32 %hash, i32 %mode)
  %scaled = mul i32 %hash, 33
  %mixed = call i32 @stir(i32 %scaled)
  %sum = add i32 %mixed, %result
  %next = add i64 %turn, 1
  %done = icmp eq i64 %next, {len(names) * ROUNDS}
  br i1 %done, label %exit, label %loop
exit:
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum)
  ret i32 0
}}
"""


def generate(functions: int, for_size: bool) -> str:
    """`for_size` adds the attributes that clang's front end gives under -Oz."""
    chance = random.Random(1)
    relatives = functions // FUNCTIONS_PER_RELATIVE
    ordinary = functions - relatives - len(("huge", "main", "note", "stir"))
    names = [*(f"small{i}" for i in range(ordinary)), *(f"relative{i}" for i in range(relatives))]
    level = "minsize optsize " if for_size else ""
    return "\n".join([HELPERS, *(_ordinary(chance, i) for i in range(ordinary)),
                      *(_relative(chance, i) for i in range(relatives)),
                      _huge(chance, functions, relatives), _main([*names, "huge"]),
                      f"attributes #0 = {{ {level}nounwind uwtable }}\n"])
