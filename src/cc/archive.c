/* lld's -r keeps every symbol of the bitcode visible, so little could be inlined, merged or
 * removed. Instead, a link that exports only the listed symbols is stopped once it has generated
 * code. A partial link adds the native inputs to that, and objcopy makes all other symbols local.
 */
#include "cc/archive.h"

#include "cc/clang_flags.h"
#include "cc/launch.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/handoff.h"
#include "support/link_record.h"
#include "support/text.h"
#include "support/words.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const Invocation *invocation;
    const Toolchain *toolchain;
    StringList exports;
    const char *scratch; /* a folder beside the output */
} Archiver;

static const char *scratch_file(const Archiver *archiver, const char *name)
{
    return arena_format(archiver->arena, "%s/%s", archiver->scratch, name);
}

static const char *llvm_tool(const Archiver *archiver, const char *name)
{
    return arena_format(archiver->arena, "%s/%s",
                        file_folder(archiver->arena, archiver->toolchain->clang), name);
}

static void add(const Archiver *archiver, Launch *launch, const char *flag, const char *value)
{
    VECTOR_PUSH(archiver->arena, &launch->arguments,
                arena_format(archiver->arena, "%s%s", flag, value));
}

static void add_for_linker(const Archiver *archiver, Launch *launch, const char *flag,
                           const char *value)
{
    add(archiver, launch, "-Xlinker", "");
    add(archiver, launch, flag, value);
}

static bool run(const Archiver *archiver, const Launch *launch, Error *error)
{
    int status;
    return launch_and_wait(archiver->arena, launch, &status, error) &&
           (status == 0 || error_set(error, "cannot make %s: %s failed",
                                     archiver->invocation->output, launch->program));
}

static bool list_global_symbols(const Archiver *archiver, const char *object, StringList *symbols,
                                Error *error)
{
    const char *command[] = {llvm_tool(archiver, "llvm-nm"), "-gUj", "--quiet", object, NULL};
    const char *output;
    int status;
    if (!toolchain_run(archiver->arena, command, &output, &status, error))
        return false;
    if (status != 0)
        return error_set(error, "%s failed: %s", command[0], output);
    words_split(archiver->arena, output, symbols);
    return true;
}

static bool read_exports(Archiver *archiver, Error *error)
{
    FileContents contents;
    if (!file_read(archiver->arena, archiver->invocation->exports_path, &contents, error))
        return false;
    text_decode(archiver->arena, &contents);
    for (char *rest = contents.bytes; rest;) {
        char *line = strsep(&rest, "\n");
        words_split(archiver->arena, strsep(&line, "#"), &archiver->exports);
    }
    for (size_t i = 0; i < archiver->exports.count; i++)
        if (strpbrk(archiver->exports.items[i], "{};:(\" "))
            return error_set(error,
                             "%s holds '%s'; give one symbol or glob on each line, and C++ names "
                             "in mangled form",
                             archiver->invocation->exports_path, archiver->exports.items[i]);
    return archiver->exports.count ||
           error_set(error, "%s is empty; list the symbols to export, one on each line",
                     archiver->invocation->exports_path);
}

static bool write_version_script(const Archiver *archiver, const char *path, Error *error)
{
    FILE *file = fopen(path, "w");
    bool ok = file && fputs("{ global:\n", file) != EOF;
    for (size_t i = 0; ok && i < archiver->exports.count; i++)
        ok = fprintf(file, "%s;\n", archiver->exports.items[i]) > 0;
    ok = ok && fputs("local: *; };\n", file) != EOF;
    return (file && fclose(file) == 0 && ok) ||
           error_set(error, "cannot write %s: %s", path, strerror(errno));
}

/* A glob takes longer to match than a name. Both also draw members from archives. */
static const char *keeping_flag(const char *export)
{
    return strpbrk(export, "*?[") ? "--undefined-glob=" : "--undefined=";
}

static bool generate_code(const Archiver *archiver, const char *object, Error *error)
{
    const Invocation *invocation = archiver->invocation;
    Launch link = {.program = archiver->toolchain->tailor_cc};
    for (size_t i = 0; i < invocation->settings.count; i++)
        add(archiver, &link, FLAG_PREFIX, invocation->settings.items[i]);
    words_append(archiver->arena, &link.arguments, invocation->arguments);
    add(archiver, &link, "-nostdlib", "");
    if (!words_contain(invocation->linker_words, "-no-pie")) {
        const char *script = scratch_file(archiver, "exports.map");
        if (!write_version_script(archiver, script, error))
            return false;
        add(archiver, &link, "-shared", "");
        add_for_linker(archiver, &link, "--version-script=", script);
    }
    for (size_t i = 0; i < archiver->exports.count; i++)
        add_for_linker(archiver, &link, keeping_flag(archiver->exports.items[i]),
                       archiver->exports.items[i]);
    /* The user's linker may fold nothing, so Tailor must. */
    add_for_linker(archiver, &link, "--icf=none", "");
    /* This stops lld after link-time optimization, and lists the modules that it left out. */
    const char *thin_list = scratch_file(archiver, "thin.txt");
    add_for_linker(archiver, &link, "--thinlto-index-only=", thin_list);
    add_for_linker(archiver, &link, "--lto-obj-path=", object);
    /* `tailor tune` could not repeat this link, whose files are about to go. */
    unsetenv(LINK_RECORD_VARIABLE);
    if (!run(archiver, &link, error))
        return false;

    FileContents thin = {0};
    if (access(thin_list, F_OK) == 0 && !file_read(archiver->arena, thin_list, &thin, error))
        return false;
    if (thin.size)
        return error_set(error,
                         "cannot make %s from ThinLTO objects; compile them without -flto=thin",
                         invocation->output);
    StringList symbols = {0};
    struct stat code;
    if (stat(object, &code) == 0 && code.st_size &&
        !list_global_symbols(archiver, object, &symbols, error))
        return false;
    return symbols.count ||
           error_set(error,
                     "cannot make %s: no bitcode defines a symbol that %s lists; check the list, "
                     "and compile with tailor-cc and -O2, -O3, -Os or -Oz",
                     invocation->output, invocation->exports_path);
}

static bool is_bitcode(const char *path)
{
    static const char MAGIC[] = {'B', 'C', '\xC0', '\xDE'};
    char start[sizeof MAGIC];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool found = fread(start, sizeof start, 1, file) == 1 && !memcmp(start, MAGIC, sizeof start);
    (void)fclose(file);
    return found;
}

static bool add_native_inputs(const Archiver *archiver, const char *generated, const char *member,
                              Error *error)
{
    Launch link = {.program = archiver->toolchain->lld};
    add(archiver, &link, "-r", "");
    /* The user's linker would discard a group whose name it has seen, local symbols and all. */
    add(archiver, &link, "--force-group-allocation", "");
    add(archiver, &link, "--output=", member);
    add(archiver, &link, generated, "");
    for (size_t i = 0; i < archiver->exports.count; i++)
        add(archiver, &link, keeping_flag(archiver->exports.items[i]), archiver->exports.items[i]);
    StringList words = archiver->invocation->arguments;
    for (size_t i = 0; i < words.count; i++) {
        if (clang_flag_takes_value(words.items[i]))
            i++;
        else if (words.items[i][0] != '-' && !is_bitcode(words.items[i]))
            add(archiver, &link, words.items[i], "");
    }
    return run(archiver, &link, error);
}

static bool hide_other_symbols(const Archiver *archiver, const char *member, Error *error)
{
    Launch objcopy = {.program = llvm_tool(archiver, "llvm-objcopy")};
    add(archiver, &objcopy, "--wildcard", "");
    for (size_t i = 0; i < archiver->exports.count; i++)
        add(archiver, &objcopy, "--keep-global-symbol=", archiver->exports.items[i]);
    /* It refers to symbols by their numbers, which change. */
    add(archiver, &objcopy, "--remove-section=.llvm_addrsig", "");
    add(archiver, &objcopy, member, "");
    return run(archiver, &objcopy, error);
}

static bool matches_any(const char *export, StringList symbols)
{
    for (size_t i = 0; i < symbols.count; i++)
        if (fnmatch(export, symbols.items[i], 0) == 0)
            return true;
    return false;
}

static bool check_exports(const Archiver *archiver, const char *member, Error *error)
{
    StringList symbols = {0};
    if (!list_global_symbols(archiver, member, &symbols, error))
        return false;
    for (size_t i = 0; i < archiver->exports.count; i++)
        if (!matches_any(archiver->exports.items[i], symbols))
            return error_set(error, "%s lists '%s', which no object defines; correct or remove it",
                             archiver->invocation->exports_path, archiver->exports.items[i]);
    return true;
}

static bool pack(const Archiver *archiver, const char *member, Error *error)
{
    const char *packed = scratch_file(archiver, "packed.a");
    Launch ar = {.program = llvm_tool(archiver, "llvm-ar")};
    add(archiver, &ar, "rcsD", "");
    add(archiver, &ar, packed, "");
    add(archiver, &ar, member, "");
    FileContents contents;
    return run(archiver, &ar, error) && file_read(archiver->arena, packed, &contents, error) &&
           file_write(archiver->invocation->output, contents.bytes, contents.size, error);
}

static bool check_request(const Invocation *invocation, const Options *options, Error *error)
{
    if (invocation->action != ACTION_LINK || invocation->has_sources || !invocation->output)
        return error_set(error, "--tailor-archive takes objects and -o LIBRARY.a; compile the "
                                "sources with -c first");
    if (invocation->target && !clang_target_is_elf(invocation->target))
        return error_set(
            error,
            "--tailor-archive is for ELF targets, which %s is not; use ar, and link with tailor-cc",
            invocation->target);
    if (options->training_folder)
        return error_set(error, "an archive cannot be a training build; link its objects into a "
                                "program with -ftailor-generate, and give -ftailor-use here");
    if (words_contain(invocation->linker_words, "--whole-archive"))
        return error_set(error, "--tailor-archive cannot take --whole-archive; name the objects");
    return file_check_writable(invocation->output, error);
}

bool archive_create(Arena *arena, const Invocation *invocation, const Options *options,
                    const Toolchain *toolchain, Error *error)
{
    Archiver archiver = {.arena = arena, .invocation = invocation, .toolchain = toolchain};
    if (!check_request(invocation, options, error) || !read_exports(&archiver, error))
        return false;
    const char *folder = file_folder(arena, invocation->output);
    archiver.scratch = mkdtemp(arena_format(arena, "%s/.tailor-archive-XXXXXX", folder));
    if (!archiver.scratch)
        return error_set(error, "cannot create a folder in %s: %s", folder, strerror(errno));

    const char *generated = scratch_file(&archiver, "generated");
    const char *member =
        scratch_file(&archiver, arena_format(arena, "%s.o", file_base_name(invocation->output)));
    bool ok = generate_code(&archiver, generated, error) &&
              add_native_inputs(&archiver, generated, member, error) &&
              hide_other_symbols(&archiver, member, error) &&
              check_exports(&archiver, member, error) && pack(&archiver, member, error);
    folder_remove(archiver.scratch);
    return ok;
}
