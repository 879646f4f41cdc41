/* tailor-rust-cc: what rustc runs as its linker. See environment.h.
 *
 * rustc cannot load the plugin, so Tailor's compile step happens here, on the one module that fat
 * LTO has joined. Writing it anew also drops the summary that would send it through ThinLTO.
 */
#include "cargo/environment.h"
#include "cli/ir_input.h"
#include "cli/ir_output.h"
#include "cli/message.h"
#include "pipeline/pipeline.h"
#include "support/words.h"
#include "llvm/attributes.h"
#include "llvm/walk.h"

#include <llvm-c/DebugInfo.h>
#include <stdio.h>
#include <unistd.h>

static const char BITCODE_MAGIC[] = "BC\xc0\xde";

typedef struct {
    const char *rust;
    const char *name;
    bool unrolls;
    bool vectorizes_loops;
    bool vectorizes_straight_code;
} Level;

/* With rustc's own tuning. The last stands for any other level too. */
static const Level LEVELS[] = {
    {"z", "Oz", false, false, false},
    {"s", "Os", false, true, false},
    {"3", "O3", true, true, true},
    {"2", "O2", true, true, false},
};

static const Level *find_level(void)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(LEVELS) && strcmp(LEVELS[i].rust, environment_get(LEVEL_VARIABLE)) != 0)
        i++;
    return &LEVELS[i];
}

static StringList deferred_work(Arena *arena, const Level *level)
{
    StringList deferred = {0};
    VECTOR_PUSH(arena, &deferred, level->name);
    if (level->unrolls)
        VECTOR_PUSH(arena, &deferred, DEFERRED_UNROLL);
    if (level->vectorizes_loops)
        VECTOR_PUSH(arena, &deferred, DEFERRED_VECTORIZE);
    if (level->vectorizes_straight_code)
        VECTOR_PUSH(arena, &deferred, DEFERRED_SLP_VECTORIZE);
    return deferred;
}

/* The standard library comes compiled for speed, whatever the program's level. */
static void compile_all_for_size(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) || attribute_find(function, -1, "optnone"))
            continue;
        attribute_set(function, "optsize", true);
        attribute_set(function, "minsize", true);
    }
}

/* In place: the file is rustc's temporary. */
static bool compile(Arena *arena, const char *path, const Level *level, bool strips, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    FileContents contents;
    LLVMModuleRef module = file_read(arena, path, &contents, error)
                               ? ir_input_parse(context, path, contents, error)
                               : NULL;
    /* The standard library always has debug information, which would only slow the link. */
    if (module && strips)
        LLVMStripModuleDebugInfo(module);
    if (module && strcmp(level->rust, "z") == 0)
        compile_all_for_size(module);
    Handoff handoff = {.deferred = deferred_work(arena, level)};
    bool deferred;
    bool ok = module && pipeline_compile(module, &handoff, &deferred, error) &&
              ir_output_write(module, path, false, error);
    LLVMContextDispose(context);
    return ok;
}

static bool is_bitcode_from_rustc(const char *word)
{
    static const char SUFFIX[] = ".rcgu.o";
    size_t length = strlen(word);
    if (length < strlen(SUFFIX) || strcmp(word + length - strlen(SUFFIX), SUFFIX) != 0)
        return false;
    FILE *file = fopen(word, "rb");
    if (!file)
        return false;
    char start[sizeof BITCODE_MAGIC] = "";
    bool found = fread(start, strlen(BITCODE_MAGIC), 1, file) && strcmp(start, BITCODE_MAGIC) == 0;
    (void)fclose(file);
    return found;
}

/* rustc's own lld, or the one that a project prefers, cannot load the plugin. */
static bool chooses_linker(const char *word)
{
    return word_after(word, "-fuse-ld=") || word_after(word, "--ld-path=") ||
           (word_after(word, "-B") && strcmp(file_base_name(word), "gcc-ld") == 0);
}

static StringList start_command(Arena *arena, const Level *level)
{
    StringList command = {0};
    VECTOR_PUSH(arena, &command, environment_get(TAILOR_CC_VARIABLE));
    VECTOR_PUSH(arena, &command, arena_format(arena, "-%s", level->name));
    const char *target = environment_get(TARGET_VARIABLE);
    if (*target)
        VECTOR_PUSH(arena, &command, arena_format(arena, "--target=%s", target));
    const char *output = environment_get(OUTPUT_VARIABLE);
    if (*output)
        VECTOR_PUSH(arena, &command, arena_format(arena, FLAG_PREFIX "output-name=%s", output));
    return command;
}

/* Becomes tailor-cc, so returns only on failure. */
static bool link_with_tailor(Arena *arena, char **words, Error *error)
{
    if (!*environment_get(TAILOR_CC_VARIABLE))
        return error_set(error, "this program is run by `cargo tailor build`");
    const Level *level = find_level();
    StringList command = start_command(arena, level);
    StringList given = {0};
    for (; *words; words++)
        if (!words_expand(arena, *words, &given, error))
            return false;
    bool strips =
        words_contain(given, "-Wl,--strip-debug") || words_contain(given, "-Wl,--strip-all");
    for (size_t i = 0; i < given.count; i++) {
        const char *word = given.items[i];
        if (is_bitcode_from_rustc(word) && !compile(arena, word, level, strips, error))
            return false;
        if (!chooses_linker(word))
            VECTOR_PUSH(arena, &command, word);
    }
    VECTOR_PUSH(arena, &command, NULL);
    execv(command.items[0], (char *const *)command.items);
    return error_set(error, "cannot run %s: %s", command.items[0], strerror(errno));
}

int main(int argc, char **argv)
{
    (void)argc;
    Arena arena = {0};
    Error error;
    link_with_tailor(&arena, argv + 1, &error);
    arena_release(&arena);
    return (int)message_failure(&error);
}
