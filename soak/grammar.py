"""Rules that are added to those of random_program.py, in its notation.

They too are free of undefined behaviour. Where a rule makes a promise to the optimizer, a tagged
symbol ties the promise to operands that keep it, so a relative that promises less also gets
operands that break it. A merge that keeps the stronger promise then computes something else.
"""

Rules = dict[str, list[str]]

COMMON: Rules = {
    "type": ["i128", "Long", "Vector"],
    "word": ["i32", "u32"],
    "math": ["fast", "strict"],
    "vector": ["Aligned", "Unaligned"],
    "mask": ["0xf0", "0xff00", "0xff", "0x7fffffff", "0xfffffffe"],
    "shift": ["1", "4", "9"],
    "small": ["blend", "mingle", "whisk"],
    "relative": ["SELF", "SIBLING"],
    "attribute": ["", "", "", "", "", "", "cold", "hot", "minsize", "used", "aligned(64)",
                  'section("text_apart")', "no_stack_protector", "disable_tail_calls",
                  'visibility("hidden")'],
    "value": [
        "(u64)(((u32)<variable> & <mask>) | ((u32)h & 15))",
        "((u64)(i32)((u32)((i32)<variable> >> <shift>) + 0xa0000000u) + h)",
        "(u64)((i64)<value> >> <shift>)",
        "(u64)((i64)<value> / (i64)((<constant> & 255) + 2))",
        "<small>(<value>, <constant>)",
        "<small>(h, <value>)",
        "(u64)__builtin_popcountll(<value>)",
        "__builtin_rotateleft64(<value>, <constant>)",
    ],
    "statement": [
        "<promise>",
        "<promise>",
        "note(SAME_ADDRESS(<relative>, <relative>));",
        "{ Step chosen = <condition> ? <helper> : <helper>; <variable> = chosen(<value>); }",
        "__builtin_memmove(lanes + 1, lanes + (<constant> & 3), <length>);",
    ],
    "promise": [
        "note((u64)(i32)(word_<word.w>(h) + (<word.w>)0x60000000) + h);",
        "{ MATH_<math.m> double x = real_<math.m>(h), y = real_<math.m>(i);"
        " note(x <relation> y ? h : 5); note(x == y); }",
        "{ <vector.v> *p = (<vector.v> *)OPAQUE(lanes + OFFSET_<vector.v>);"
        " *p += (u32)h; drain(lanes + 4, 5); }",
    ],
}
PROMISE_SYMBOLS = ["word", "math", "vector", "mask", "shift"]

# Two arms that differ in little are what the merging of branches looks for.
REPEATS: Rules = {"statement": ["if (<condition>) {\n<twins>}"] * 3}

CROWD_LINES = ["x = {helper}(x ^ {number});", "note(x * {number});", "x += {place} ^ {number};",
               "{place} += (u32)x / (u32){number}; note({place});", "x = twist(x) % {number};"]

TEMPLATE: Rules = {"local": ["T"] * 6, "constant": ["K"] * 6, "error": ["E"] * 2,
                   "helper": ["F"] * 2}

TRAINED: Rules = {
    "from": ["", "", "s->", "settings."],
    "integer": ["wide", "count", "narrow"],
    "floating": ["real", "single"],
    "setting": ["(u64)<from><integer>"],
    "value": ["<setting>", "(<value> * <setting>)", "(<value> / (<setting> | 1))",
              "(<value> >> (<setting> & 31))"] * 2,
    "condition": ["(<setting> <relation> <constant>)", "(<from><floating> <relation> <real>)"],
    "statement": [
        "<use>", "<use>", "<use>", "<use>", "<use>", "<use>",
        "<loop>", "<loop>",
        "switch (<setting>) {\ncase 0: <block>case 3: <use>break;\ndefault: <use>}",
        "if (<condition>) <owner><integer> ^= 1;",
        "if (<condition>) ((u8 *)s)[<value> & 7] ^= 1;",
        "if (fuel) { const u64 x = <value>, wide = <constant>; const u32 count = <length>;"
        " fuel--; <variable> = CALL_<callee>(x); }",
    ],
    "owner": ["s->", "settings."],
    "use": [
        "note(h / (<setting> | 1) + <value> * <setting>);",
        "note_real(<from><floating> * (1 + (u8)<value>));",
        "if (<from><floating.f> > 1) note(h); else note_real(1 / <from><floating.f>);",
        "<variable> = <from>step(<value>);",
    ],
    "loop": [
        "for (u32 i = 0; i < (<from>count & 7); i++) {\n<use>\n<block>}",
        "for (u32 i = 0; i < (h & 7) + 2; i++) { v0 = (u64)v0 * <setting> + h / (<setting> | 1); }",
    ],
}
