#include "report/names.h"

#include "support/text.h"
#include "support/words.h"
#include "llvm/rust_names.h"
#include "llvm/symbol_names.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <string.h>

enum {
    /* LLVM's demangler recurses once for each byte at worst. */
    LONGEST_DEMANGLED_SYMBOL = 4096,
    /* About 50 kB of text. Forty nested pairs of one type would fill any memory. */
    MOST_PARTS = 10000,
    LONGEST_WITH_ARGUMENTS = 44,
};

/* No `to` is longer than its `from`. */
typedef struct {
    const char *from;
    const char *to;
} Spelling;

static const Spelling INLINE_NAMESPACES[] = {{"std::__cxx11::", "std::"},
                                             {"std::__1::", "std::"},
                                             {"[abi:cxx11]", ""},
                                             {"(anonymous namespace)::", ""},
                                             {0}};
static const Spelling STRINGS[] = {
    {"std::basic_string<char, std::char_traits<char>, std::allocator<char>>", "std::string"}, {0}};

static void respell(char *name, const Spelling *spellings)
{
    char *end = name;
    for (const char *next = name; *next;) {
        const Spelling *spelling = spellings;
        while (spelling->from && !word_after(next, spelling->from))
            spelling++;
        if (spelling->from) {
            end = mempcpy(end, spelling->to, strlen(spelling->to));
            next += strlen(spelling->from);
        } else {
            *end++ = *next++;
        }
    }
    *end = '\0';
}

/* The length of the name of an operator at `at` that holds a bracket; else 0. */
static size_t operator_length(const char *at)
{
    const char *signs = word_after(at, "operator");
    size_t count = signs ? strspn(signs, "<=>-") : 0;
    /* In `operator<<char>`, the last bracket opens the arguments. */
    if (count && signs[count - 1] == '<' &&
        (isalnum((unsigned char)signs[count]) || signs[count] == '_'))
        count--;
    return count ? (size_t)(signs - at) + count : 0;
}

/* Rust's `<T as Trait>` and `<impl T>` are no arguments, and stay. */
static const char *without_arguments(Arena *arena, const char *name)
{
    static const char ELIDED[] = "<…>";
    char *brief = ARENA_NEW(arena, char, (strlen(name) * strlen(ELIDED)) + 1);
    char *end = brief;
    size_t depth = 0;
    for (const char *at = name; *at; at++) {
        if (depth) {
            depth += *at == '<';
            depth -= *at == '>' && at[-1] != '-';
        } else if (operator_length(at)) {
            size_t length = operator_length(at);
            end = mempcpy(end, at, length);
            at += length - 1;
        } else if (*at == '<' && at > name && !word_after(at, "<impl ")) {
            end = stpcpy(end, ELIDED);
            depth = 1;
        } else {
            *end++ = *at;
        }
    }
    return depth ? name : brief;
}

static const char *demangle(Arena *arena, const char *symbol, bool is_brief)
{
    const char *suffix = symbol + symbol_stem_length(symbol);
    if (*symbol != '_' || suffix - symbol > LONGEST_DEMANGLED_SYMBOL)
        return text_printable(arena, symbol);
    const char *stem = arena_string(arena, symbol, (size_t)(suffix - symbol));
    if (bridge_symbol_count_parts(stem, MOST_PARTS) == MOST_PARTS)
        return text_printable(arena, symbol);
    char *name = is_brief ? bridge_symbol_qualified_name(stem) : bridge_symbol_signature(stem);
    const char *shown = symbol;
    if (strcmp(name, stem) != 0) {
        respell(name, INLINE_NAMESPACES);
        respell(name, STRINGS);
        bool is_long = is_brief && strlen(name) > LONGEST_WITH_ARGUMENTS;
        shown =
            arena_format(arena, "%s%s", is_long ? without_arguments(arena, name) : name, suffix);
    }
    LLVMDisposeMessage(name);
    return text_printable(arena, shown);
}

const char *name_in_full(Arena *arena, const char *symbol)
{
    return demangle(arena, symbol, false);
}

const char *name_in_brief(Arena *arena, const char *symbol)
{
    return demangle(arena, symbol, true);
}
