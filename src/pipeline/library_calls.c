#include "pipeline/library_calls.h"

#include "pipeline/global_list.h"
#include "support/words.h"

#include <llvm-c/Core.h>
#include <string.h>

static const char USED_LIST[] = "llvm.compiler.used";

/* A name that starts with this reaches the linker without it. So a reference stands for the same
 * symbol as the real function, but is another function in the IR and needs no true prototype. */
static const char VERBATIM[] = "\001";

/* One step of LLVM's library call simplification. memcpy, memmove, memset and the usual
 * mathematical functions are absent: code generation calls them too, so lld keeps them itself. */
static const struct {
    const char *call;
    const char *replacements;
} REWRITES[] = {
    {"printf", "puts putchar"},
    {"puts", "putchar"},
    {"fprintf", "fwrite fputs fputc"},
    {"fputs", "fwrite"},
    {"fwrite", "fputc"},
    {"sprintf", "strcpy stpcpy strlen"},
    {"strcat", "strlen"},
    {"strncat", "strlen"},
    {"stpcpy", "strcpy strlen"},
    {"strlcpy", "strlen"},
    {"strcspn", "strlen"},
    {"strstr", "strchr strncmp strlen"},
    {"strpbrk", "strchr"},
    {"strchr", "memchr strlen"},
    {"strrchr", "strchr memrchr"},
    {"strcmp", "memcmp"},
    {"strncmp", "memcmp"},
    {"memcmp", "bcmp"},
    {"strndup", "strdup"},
    {"realloc", "malloc"},
    {"malloc", "calloc"},
    {"__memccpy_chk", "memccpy"},
    {"__mempcpy_chk", "mempcpy"},
    {"__snprintf_chk", "snprintf"},
    {"__sprintf_chk", "sprintf"},
    {"__stpcpy_chk", "stpcpy __memcpy_chk"},
    {"__stpncpy_chk", "stpncpy"},
    {"__strcat_chk", "strcat"},
    {"__strcpy_chk", "strcpy __memcpy_chk"},
    {"__strlcat_chk", "strlcat"},
    {"__strlcpy_chk", "strlcpy"},
    {"__strlen_chk", "strlen"},
    {"__strncat_chk", "strncat"},
    {"__strncpy_chk", "strncpy"},
    {"__vsnprintf_chk", "vsnprintf"},
    {"__vsprintf_chk", "vsprintf"},
};

/* Any loop may turn out to be one of these. */
static const char LOOP_IDIOMS[] = "strlen wcslen";

/* False under -ffreestanding and -fno-builtin. */
static bool may_gain_calls(LLVMModuleRef module)
{
    static const char NO_BUILTINS[] = "no-builtins";
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function) &&
            !LLVMGetStringAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                           NO_BUILTINS, sizeof NO_BUILTINS - 1))
            return true;
    return false;
}

static void add_replacements(Arena *arena, const char *call, StringList *names)
{
    for (size_t i = 0; i < COUNT_OF(REWRITES); i++)
        if (strcmp(REWRITES[i].call, call) == 0)
            words_split(arena, REWRITES[i].replacements, names);
}

/* May repeat names. The table has no cycles, so following it ends. */
static StringList possible_calls(Arena *arena, LLVMModuleRef module)
{
    StringList names = {0};
    words_split(arena, LOOP_IDIOMS, &names);
    for (size_t i = 0; i < COUNT_OF(REWRITES); i++)
        if (LLVMGetNamedFunction(module, REWRITES[i].call))
            add_replacements(arena, REWRITES[i].call, &names);
    for (size_t i = 0; i < names.count; i++)
        add_replacements(arena, names.items[i], &names);
    return names;
}

void library_calls_reserve(LLVMModuleRef module)
{
    if (!may_gain_calls(module))
        return;
    Arena arena = {0};
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false);
    GlobalList used = global_list_read(&arena, module, USED_LIST);
    StringList names = possible_calls(&arena, module);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = arena_format(&arena, "%s%s", VERBATIM, names.items[i]);
        if (LLVMGetNamedFunction(module, name))
            continue;
        /* Some targets keep functions in an address space of their own. */
        VECTOR_PUSH(&arena, &used,
                    LLVMConstPointerCast(LLVMAddFunction(module, name, type),
                                         LLVMPointerTypeInContext(context, 0)));
    }
    global_list_write(module, USED_LIST, used);
    arena_release(&arena);
}

static bool is_reservation(LLVMValueRef entry)
{
    size_t length;
    return LLVMIsAFunction(entry) && LLVMIsDeclaration(entry) &&
           word_after(LLVMGetValueName2(entry, &length), VERBATIM);
}

void library_calls_release(LLVMModuleRef module)
{
    Arena arena = {0};
    GlobalList used = global_list_read(&arena, module, USED_LIST);
    GlobalList others = {0};
    for (size_t i = 0; i < used.count; i++)
        if (!is_reservation(used.items[i]))
            VECTOR_PUSH(&arena, &others, used.items[i]);
    if (others.count != used.count)
        global_list_write(module, USED_LIST, others);
    arena_release(&arena);
}
