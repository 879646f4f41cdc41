"""Source edits of a function: refactors that keep its cost, and mistakes that raise it.

An edit need not be right: the caller compiles and runs it, and draws another if it misbehaves.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from .syntax import Function, Node, code_matches

LOOPS = ("ForStmt", "WhileStmt", "DoStmt")

# Volatile or visible to other files, so that the optimizer can neither drop nor unroll the work.
ADDITIONS = """
unsigned bench_sum, bench_count = 12, bench_table[64];
const char *volatile bench_text = "a string of some length, measured again and again";
__attribute__((noinline)) void bench_refresh(void)
{
    for (unsigned i = 0; i < bench_count; i++)
        bench_sum = bench_sum * 31 + bench_table[i];
}
"""
INNER_LOOP = ("for (unsigned bench_i = 0; bench_i < bench_count; bench_i++) "
              "bench_sum = bench_sum * 31 + bench_table[bench_i];")
CALLS = ("bench_refresh();", "bench_sum += __builtin_strlen(bench_text);")


@dataclass(frozen=True)
class Edit:
    new: str
    old: str | None = None  # None for the file as it is.


@dataclass(frozen=True)
class EditKind:
    name: str
    is_regression: bool
    make: Callable[[Function, Random], Edit | None]  # None if the function has no place for it.
    changes_symbol: bool = False


def _splice(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    for begin, end, replacement in sorted(changes, reverse=True):
        text = text[:begin] + replacement + text[end:]
    return text


def _rename(function: Function, draw: Random) -> Edit | None:
    name = function.declaration.fields["name"]
    if not name.isidentifier() or name == "main":
        return None
    uses = code_matches(rf"\b{name}\b", function.text)
    return Edit(_splice(function.text, [(*use.span(), f"renamed_{name}") for use in uses]))


def _end_of_scope(text: str, start: int) -> int:
    depth = 0
    for brace in code_matches("[{}]", text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return brace.start()
    return len(text)


def _move_function(function: Function, draw: Random) -> Edit | None:
    """To the end of its file, namespace or class."""
    text, whole = function.text, function.declaration
    place = _end_of_scope(text, whole.end)
    if "{" not in text[whole.end:place]:
        return None
    is_declared = "previousDecl" in whole.fields or whole.kind == "CXXMethodDecl"
    prototype = "" if is_declared else text[whole.begin:function.body.begin] + ";"
    return Edit(_splice(text, [(whole.begin, whole.end, prototype),
                               (place, place, f"\n{text[whole.begin:whole.end]}\n")]))


def _swap_branches(function: Function, draw: Random) -> Edit | None:
    choices = [node for node in function.body.walk()
               if node.fields.get("hasElse") and len(node.children) == 3]
    if not choices:
        return None
    choice = draw.choice(choices)
    condition, then, otherwise = choice.children
    swapped = (f"if (!({function.text[condition.begin:condition.end]})) "
               f"{{ {function.statement_text(otherwise)} }} "
               f"else {{ {function.statement_text(then)} }}")
    return Edit(_splice(function.text, [(choice.begin, function.statement_end(choice), swapped)]))


def _is_loop(node: Node) -> bool:
    """Macros wrap statements in do ... while (0)."""
    return node.kind in LOOPS and not (
        node.kind == "DoStmt" and [each.fields.get("value") for each in node.children[1].walk()
                                   if not each.kind.endswith("CastExpr")] in (["0"], [False]))


def _is_self_contained(statement: Node) -> bool:
    """Control enters only at its start and leaves only at its end."""
    owners = {"BreakStmt": (*LOOPS, "SwitchStmt"), "ContinueStmt": LOOPS,
              "CaseStmt": ("SwitchStmt",), "DefaultStmt": ("SwitchStmt",),
              "ReturnStmt": (), "GotoStmt": (), "IndirectGotoStmt": (), "LabelStmt": ()}
    return all(any(outer.kind in owners[node.kind] for outer in node.ancestors())
               for node in Node(statement.fields).walk() if node.kind in owners)


def _is_read(use: Node) -> bool:
    user = next(outer for outer in use.ancestors() if outer.kind != "ParenExpr")
    return user.fields.get("castKind") == "LValueToRValue"


def _extract_c(function: Function, statement: Node) -> str:
    """Variables that the statement only reads are passed by value, and the others by address."""
    begin, end = statement.begin, function.statement_end(statement)
    outside = {node.fields["id"]: node for node in function.declaration.walk()
               if node.kind in ("VarDecl", "ParmVarDecl") and "name" in node.fields
               and node.fields["loc"]["offset"] < begin}
    uses: dict[str, list[Node]] = {}
    for node in statement.walk():
        if (identity := node.fields.get("referencedDecl", {}).get("id")) in outside:
            uses.setdefault(identity, []).append(node)

    parameters, arguments, changes = [], [], set()
    for identity, references in uses.items():
        name, type_name = outside[identity].fields["name"], outside[identity].fields["type"]
        by_value = all(map(_is_read, references))
        parameters.append(f"__typeof__({type_name['qualType']}) {'' if by_value else '*'}{name}")
        arguments.append(name if by_value else f"&{name}")
        if not by_value:
            changes |= {(use.begin - begin, use.end - begin, f"(*{name})") for use in references}
    body = _splice(function.text[begin:end], changes)
    helper = f"static void extracted({', '.join(parameters) or 'void'})\n{{\n{body}\n}}\n"
    start = function.declaration.begin
    return _splice(function.text, [(start, start, helper),
                                   (begin, end, f"extracted({', '.join(arguments)});")])


def _extract_function(function: Function, draw: Random) -> Edit | None:
    """A loop if there is one to take, since that moves the most cost; else a conditional."""
    statements = [node for node in function.body.walk()
                  if (_is_loop(node) or node.kind == "IfStmt") and _is_self_contained(node)]
    if not statements:
        return None
    statement = draw.choice(list(filter(_is_loop, statements)) or statements)
    if not function.is_cxx:
        return Edit(_extract_c(function, statement))
    # A lambda is a function that can still reach private members.
    call = f"[&] {{ {function.statement_text(statement)} }}();"
    return Edit(_splice(function.text,
                        [(statement.begin, function.statement_end(statement), call)]))


def _draw_loop(function: Function, draw: Random) -> tuple[int, int] | None:
    """The places just before a loop, and just inside its body."""
    places = []
    for loop in filter(_is_loop, function.body.walk()):
        body = loop.children[0 if loop.kind == "DoStmt" else -1]
        if body.kind == "CompoundStmt" and loop.parent and loop.parent.kind == "CompoundStmt":
            places.append((loop.begin, body.begin + 1))
    return draw.choice(places) if places else None


def _insert(function: Function, place: int, statement: str) -> str:
    return ADDITIONS + _splice(function.text, [(place, place, f"\n{statement}\n")])


def _add_inner_loop(function: Function, draw: Random) -> Edit | None:
    places = _draw_loop(function, draw)
    return places and Edit(_insert(function, places[1], INNER_LOOP))


def _move_call_into_loop(function: Function, draw: Random) -> Edit | None:
    """Few of a program's own calls can be repeated without harm, so both versions get a new one."""
    places = _draw_loop(function, draw)
    call = draw.choice(CALLS)
    return places and Edit(old=_insert(function, places[0], call),
                           new=_insert(function, places[1], call))


def without_register(text: str) -> str:
    """The keyword changes no code, but forbids taking a variable's address."""
    return _splice(text, [(*word.span(), "") for word in code_matches(r"\bregister\b", text)])


EDIT_KINDS = (
    EditKind("rename a function", False, _rename, changes_symbol=True),
    EditKind("reorder functions", False, _move_function),
    EditKind("reorder branches", False, _swap_branches),
    EditKind("extract a function", False, _extract_function),
    EditKind("new inner loop", True, _add_inner_loop),
    EditKind("call moved into a loop", True, _move_call_into_loop),
)
