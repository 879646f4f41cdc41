/* Nearly any change to a function can make it need flash. A constant that becomes a parameter turns
 * a shift into a library call, a switch becomes a table, and a helper is no longer inlined. So
 * placed code is optimized by clang, file by file, and the link changes none of it.
 *
 * The link could also move what the code uses, and three such ways are closed here:
 *
 * - Inlining would copy the function into a caller in flash.
 * - A variable that no file writes would become a constant, in flash.
 * - A caller that knew an argument to be only read would pass a local array's initializer, which is
 *   in flash, for the array.
 */
#include "pipeline/placed.h"

#include "pipeline/global_list.h"
#include "pipeline/stock_passes.h"
#include "profile/block_counts.h"
#include "support/map.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"
#include "llvm/pgo.h"
#include "llvm/walk.h"

#include <fnmatch.h>
#include <string.h>

static const char FINISHED[] = "tailor-placed";
static const char FROZEN[] = "tailor-frozen";
static const char USED_LIST[] = "llvm.compiler.used";

/* Parts of the triples whose programs a loader maps as a whole. */
static const char *const HOSTED[] = {"linux",   "bsd",     "dragonfly", "solaris", "haiku",
                                     "fuchsia", "windows", "apple",     "wasm"};

/* optnone tolerates none of these. Each is kept under its second name meanwhile. */
static const struct {
    const char *name;
    const char *kept_as;
} LEVELS[] = {
    {"minsize", "tailor-minsize"},
    {"optsize", "tailor-optsize"},
    {"optdebug", "tailor-optdebug"},
};

static bool is_firmware(LLVMValueRef function)
{
    /* Boot loaders are often built for a Linux triple, with -ffreestanding. */
    if (attribute_find_string(function, "no-builtins"))
        return true;
    const char *triple = LLVMGetTarget(LLVMGetGlobalParent(function));
    for (size_t i = 0; i < COUNT_OF(HOSTED); i++)
        if (strstr(triple, HOSTED[i]))
            return false;
    return *triple != '\0';
}

bool placed_is_function(LLVMValueRef function)
{
    const char *section = LLVMGetSection(function);
    /* clang puts C++ initializers in .text.startup by itself. */
    return section && *section && strcmp(section, ".text.startup") != 0 &&
           !LLVMIsDeclaration(function) && is_firmware(function);
}

bool placed_is_in_module(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (placed_is_function(function))
            return true;
    return false;
}

static void add_mark(LLVMValueRef function, const char *name)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    attribute_add(function, -1, attribute_create_string(context, name, ""));
}

/* Returns whether it was there. */
static bool remove_mark(LLVMValueRef function, const char *name)
{
    LLVMAttributeRef mark = attribute_find_string(function, name);
    if (mark)
        attribute_remove(function, -1, mark);
    return mark != NULL;
}

static bool visit(Arena *arena, Map *visited, LLVMValueRef value)
{
    bool is_new = map_get(visited, map_key(value)) == NO_INDEX;
    map_put(arena, visited, map_key(value), 0);
    return is_new;
}

static void forget_reading(LLVMValueRef function)
{
    attribute_set(function, "memory", false);
    for (int index = 1; index <= attributes_last_index(function); index++) {
        LLVMAttributeRef read_only = attribute_find(function, index, "readonly");
        if (read_only)
            attribute_remove(function, index, read_only);
    }
}

void placed_finish(LLVMModuleRef module)
{
    Arena arena = {0};
    ValueList pending = {0};
    Map seen = {0};
    FOR_EACH_FUNCTION (function, module) {
        if (placed_is_function(function)) {
            add_mark(function, FINISHED);
            VECTOR_PUSH(&arena, &pending, function);
        }
    }
    /* Callers hand their arguments on, so what was inferred about them goes too. */
    while (pending.count) {
        LLVMValueRef callee = pending.items[--pending.count];
        if (!visit(&arena, &seen, callee))
            continue;
        if (LLVMIsAFunction(callee))
            forget_reading(callee);
        FOR_EACH_USE (use, callee) {
            LLVMValueRef user = LLVMGetUser(use);
            if (bridge_is_callee(use))
                VECTOR_PUSH(&arena, &pending, function_of(user));
            else if (LLVMIsAGlobalAlias(user))
                VECTOR_PUSH(&arena, &pending, user);
        }
    }
    arena_release(&arena);
}

typedef struct {
    Arena arena;
    GlobalList pinned;
    Map seen; /* constants that were searched for globals to pin */
} Freezer;

/* LLVM assumes nothing about how a listed global is used. */
static void pin(Freezer *freezer, LLVMValueRef global)
{
    LLVMTypeRef pointer = freezer->pinned.count
                              ? LLVMTypeOf(freezer->pinned.items[0])
                              : LLVMPointerTypeInContext(LLVMGetTypeContext(LLVMTypeOf(global)), 0);
    VECTOR_PUSH(&freezer->arena, &freezer->pinned, LLVMConstPointerCast(global, pointer));
}

static void pin_variables(Freezer *freezer, LLVMValueRef user)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        LLVMValueRef operand = LLVMGetOperand(user, (unsigned)i);
        if (!LLVMIsAConstant(operand) || LLVMIsAFunction(operand) ||
            !visit(&freezer->arena, &freezer->seen, operand))
            continue;
        if (!LLVMIsAGlobalVariable(operand))
            pin_variables(freezer, operand);
        else if (!LLVMIsDeclaration(operand) && *name_of(operand))
            pin(freezer, operand);
    }
}

static void freeze(Freezer *freezer, LLVMValueRef function)
{
    pin(freezer, function);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            pin_variables(freezer, instruction);
    if (attribute_find(function, -1, "optnone"))
        return;
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        if (attribute_find(function, -1, LEVELS[i].name))
            add_mark(function, LEVELS[i].kept_as);
        attribute_set(function, LEVELS[i].name, false);
    }
    attribute_set(function, "alwaysinline", false);
    attribute_set(function, "noinline", true);
    attribute_set(function, "optnone", true);
    add_mark(function, FROZEN);
}

bool placed_freeze(LLVMModuleRef module, const Options *options, Error *error)
{
    if (!placed_is_in_module(module))
        return true;
    /* A pinned function stays, and the linker cannot collect a part of a section. */
    if (!stock_passes_run(module, options, "globaldce", error))
        return false;
    Freezer freezer = {0};
    freezer.pinned = global_list_read(&freezer.arena, module, USED_LIST);
    FOR_EACH_FUNCTION (function, module)
        if (remove_mark(function, FINISHED) && placed_is_function(function))
            freeze(&freezer, function);
    global_list_write(module, USED_LIST, freezer.pinned);
    arena_release(&freezer.arena);
    return true;
}

void placed_thaw(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module) {
        if (!remove_mark(function, FROZEN))
            continue;
        attribute_set(function, "optnone", false);
        for (size_t i = 0; i < COUNT_OF(LEVELS); i++)
            attribute_set(function, LEVELS[i].name, remove_mark(function, LEVELS[i].kept_as));
    }
}

void placed_keep_warm(LLVMModuleRef module)
{
    BridgeThresholds thresholds;
    if (!bridge_pgo_thresholds(module, &thresholds))
        return;
    FOR_EACH_FUNCTION (function, module)
        if (placed_is_function(function))
            bridge_set_entry_count(function, (uint64_t)HIGHEST_COUNT);
}

static bool is_matched(Arena *arena, StringList sections, LLVMValueRef function)
{
    /* Linking renames a static that has a namesake, as in `erase.12`. */
    const char *name = name_of(function);
    const char *section = arena_format(arena, ".text.%.*s", (int)strcspn(name, "."), name);
    for (size_t i = 0; i < sections.count; i++)
        if (fnmatch(sections.items[i], section, 0) == 0)
            return true;
    return false;
}

void placed_warn_of_names(LLVMModuleRef module, StringList sections, Report *report)
{
    Arena *arena = &report->arena;
    const char *first = NULL;
    size_t count = 0;
    FOR_EACH_FUNCTION (function, module) {
        const char *section = LLVMGetSection(function);
        if (!sections.count || LLVMIsDeclaration(function) || (section && *section) ||
            LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage ||
            !is_matched(arena, sections, function))
            continue;
        if (!count++)
            first = name_of(function);
    }
    if (count)
        VECTOR_PUSH(arena, &report->warnings,
                    arena_format(arena,
                                 "the linker script places '%s'%s by name, but the link may move "
                                 "a function's code into others; give it "
                                 "__attribute__((section)), or compile its file with -fno-lto",
                                 first,
                                 count > 1 ? arena_format(arena, " and %zu more", count - 1) : ""));
}
