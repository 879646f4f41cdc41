/* Archives work as in lld: a member joins only to define a symbol that is needed, wherever it
 * stands on the line. With nothing but archives there is no such need, so every member joins.
 */
#include "cli/cost_input.h"

#include "cli/cost_source.h"
#include "cli/ir_input.h"
#include "cli/message.h"
#include "pipeline/exclude.h"
#include "llvm/archive.h"
#include "llvm/module.h"
#include "llvm/walk.h"

#define HOW_TO_GET_BITCODE "compile with -flto or tailor-cc, and give the objects or the sources"

typedef struct {
    const char *name;
    LLVMModuleRef module; /* NULL once it has joined */
} ArchiveMember;

typedef struct {
    Arena arena;
    IrProgram program;
    SourceSettings sources;
    const CostProfile *profile;
    Error *error;
    VECTOR(ArchiveMember) members;
    StringList left_out; /* the files without bitcode */
    const char *archive; /* the one being read */
    bool has_failed;     /* on one of its members */
} Reader;

static LLVMModuleRef parse(Reader *reader, const char *name, FileContents contents)
{
    LLVMModuleRef module =
        ir_input_parse(reader->program.diagnostics->context, name, contents, reader->error);
    if (!module)
        return NULL;
    function_record_sources(module);
    bridge_module_forget_lto_kind(module);
    return module;
}

static bool join(Reader *reader, LLVMModuleRef module, const char *name)
{
    return cost_profile_apply_to_file(reader->profile, module, name, reader->error) &&
           ir_input_link(&reader->program, module, name, reader->error);
}

/* Copies, since the parser needs a terminator. */
static FileContents copy_of(Arena *arena, const char *bytes, size_t size)
{
    return (FileContents){arena_string(arena, bytes, size), size};
}

static bool add_member(const char *member, const char *bytes, size_t size, void *state)
{
    Reader *reader = state;
    const char *name = arena_format(&reader->arena, "%s(%s)", reader->archive, member);
    if (!bridge_is_bitcode(bytes, size))
        bytes = bridge_embedded_bitcode(bytes, size, &size);
    if (!bytes) {
        VECTOR_PUSH(&reader->arena, &reader->left_out, name);
        return true;
    }
    Arena arena = {0};
    LLVMModuleRef module = parse(reader, name, copy_of(&arena, bytes, size));
    arena_release(&arena);
    VECTOR_PUSH(&reader->arena, &reader->members, (ArchiveMember){name, module});
    reader->has_failed = !module;
    return !reader->has_failed;
}

static bool add_archive(Reader *reader, const char *name, FileContents contents)
{
    reader->archive = name;
    char *problem = bridge_archive_visit(name, contents.bytes, contents.size, add_member, reader);
    if (problem)
        error_set(reader->error, "the archive '%s' is incomplete or damaged (%.*s); build it again",
                  name, (int)strcspn(problem, "\n"), problem);
    bool ok = !problem && !reader->has_failed;
    LLVMDisposeMessage(problem);
    return ok;
}

static bool add_file(Reader *reader, Arena *arena, const char *path)
{
    const char *name = ir_input_name(path);
    FileContents contents;
    if (!ir_input_load(arena, path, &contents, reader->error))
        return false;
    if (contents.bytes[0] == '{')
        return error_set(
            reader->error,
            "'%s' is a saved estimate or other JSON, not code; compare it by 'tailor cost diff'",
            name);
    BridgeFileKind kind = bridge_file_kind(contents.bytes, contents.size);
    if (kind == BRIDGE_FILE_ARCHIVE)
        return add_archive(reader, name, contents);
    if (kind == BRIDGE_FILE_MACHINE_CODE) {
        size_t size;
        const char *bitcode = bridge_embedded_bitcode(contents.bytes, contents.size, &size);
        if (!bitcode) {
            VECTOR_PUSH(&reader->arena, &reader->left_out, name);
            return true;
        }
        contents = copy_of(arena, bitcode, size);
    }
    LLVMModuleRef module = parse(reader, name, contents);
    return module && join(reader, module, name);
}

/* The compiler applies a profile of LLVM's itself. */
static bool add_source(Reader *reader, Arena *arena, const char *path)
{
    FileContents bitcode;
    if (!cost_source_compile(arena, path, &reader->sources, &bitcode, reader->error))
        return false;
    LLVMModuleRef module = parse(reader, path, bitcode);
    return module && ir_input_link(&reader->program, module, path, reader->error);
}

static LLVMValueRef find_symbol(LLVMModuleRef module, const char *name)
{
    LLVMValueRef found = LLVMGetNamedFunction(module, name);
    if (!found)
        found = LLVMGetNamedGlobal(module, name);
    return found ? found : LLVMGetNamedGlobalAlias(module, name, strlen(name));
}

static bool is_defined(LLVMValueRef global)
{
    return !LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage;
}

static bool fills_need(LLVMModuleRef program, LLVMValueRef global)
{
    if (!is_defined(global) || has_local_linkage(global))
        return false;
    LLVMValueRef known = find_symbol(program, name_of(global));
    if (!known)
        return strcmp(name_of(global), "main") == 0;
    return !is_defined(known) && LLVMGetLinkage(known) != LLVMExternalWeakLinkage;
}

static bool is_needed(LLVMModuleRef program, LLVMModuleRef member)
{
    FOR_EACH_FUNCTION (function, member)
        if (fills_need(program, function))
            return true;
    for (LLVMValueRef global = LLVMGetFirstGlobal(member); global;
         global = LLVMGetNextGlobal(global))
        if (fills_need(program, global))
            return true;
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(member); alias;
         alias = LLVMGetNextGlobalAlias(alias))
        if (fills_need(program, alias))
            return true;
    return false;
}

static bool join_members(Reader *reader)
{
    bool takes_all = !reader->program.module;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = 0; i < reader->members.count; i++) {
            ArchiveMember member = reader->members.items[i];
            if (!member.module || !(takes_all || is_needed(reader->program.module, member.module)))
                continue;
            reader->members.items[i].module = NULL;
            if (!join(reader, member.module, member.name))
                return false;
            has_grown = true;
        }
    }
    return true;
}

static bool report_left_out(Reader *reader, const char *first_path)
{
    StringList files = reader->left_out;
    if (!reader->program.module)
        return error_set(reader->error, "'%s' holds no bitcode; " HOW_TO_GET_BITCODE,
                         files.count ? files.items[0] : ir_input_name(first_path));
    if (files.count == 1)
        message_warning(arena_format(&reader->arena,
                                     "'%s' holds no bitcode, and is left out; " HOW_TO_GET_BITCODE,
                                     files.items[0]));
    else if (files.count)
        message_warning(
            arena_format(&reader->arena,
                         "'%s' and %zu more hold no bitcode, and are left out; " HOW_TO_GET_BITCODE,
                         files.items[0], files.count - 1));
    return true;
}

LLVMModuleRef cost_input_read(StringList paths, StringList compiler_flags,
                              const CostProfile *profile, const Diagnostics *diagnostics,
                              Error *error)
{
    Reader reader = {.program = {.diagnostics = diagnostics},
                     .sources = {compiler_flags, profile->kind == COUNTS_TAILOR,
                                 profile->kind == COUNTS_LLVM ? profile->path : NULL},
                     .profile = profile,
                     .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        Arena arena = {0};
        ok = cost_source_recognize(paths.items[i]) ? add_source(&reader, &arena, paths.items[i])
                                                   : add_file(&reader, &arena, paths.items[i]);
        arena_release(&arena);
    }
    ok = ok && join_members(&reader) && report_left_out(&reader, paths.items[0]);
    arena_release(&reader.arena);
    return ir_input_finish(&reader.program, ok);
}
