#include "cli/ir_input.h"

#include "cli/message.h"
#include "pipeline/exclude.h"
#include "support/text.h"
#include "llvm/module.h"

#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOW_TO_MAKE_IR "compile with 'clang -c -emit-llvm' to get bitcode"

typedef struct {
    const char *name;
    FileContents contents;
    bool bitcode;
} Input;

/* The number after `banner` in `text`, or 0. */
static unsigned long version_after(const char *text, const char *banner)
{
    const char *found = strstr(text, banner);
    return found ? strtoul(found + strlen(banner), NULL, 10) : 0;
}

static bool refuse_newer(const Input *input, unsigned long major, Error *error)
{
    return error_set(error,
                     "'%s' was written by LLVM %lu, which is newer than this Tailor's LLVM %d; "
                     "use a Tailor built for LLVM %lu, or compile with clang %d",
                     input->name, major, TAILOR_LLVM_MAJOR, major, TAILOR_LLVM_MAJOR);
}

/* Newer bitcode is refused even if it would parse: the reader drops some of what it does not
 * know. */
static bool check_bitcode(const Input *input, Error *error)
{
    char *producer = bridge_bitcode_producer(input->contents.bytes, input->contents.size);
    unsigned long major = producer ? version_after(producer, "LLVM") : 0;
    LLVMDisposeMessage(producer);
    return major <= TAILOR_LLVM_MAJOR || refuse_newer(input, major, error);
}

static bool check_text(const Input *input, Error *error)
{
    if (!input->contents.size)
        return error_set(error, "'%s' is empty; " HOW_TO_MAKE_IR, input->name);
    /* LLVM takes zero bytes for spaces, so a zeroed file would pass as an empty module. */
    if (strlen(input->contents.bytes) != input->contents.size)
        return error_set(error, "'%s' is neither bitcode nor textual IR; " HOW_TO_MAKE_IR,
                         input->name);
    return true;
}

static bool recognize(Arena *arena, Input *input, Error *error)
{
    FileContents *contents = &input->contents;
    input->bitcode = bridge_is_bitcode(contents->bytes, contents->size);
    if (input->bitcode)
        return check_bitcode(input, error);
    text_decode(arena, contents);
    return check_text(input, error);
}

static void explain(const Input *input, const BridgeRead *read, Error *error)
{
    int length = (int)strcspn(read->message, "\n");
    unsigned long clang_major =
        input->bitcode ? 0 : version_after(input->contents.bytes, "clang version ");
    if (clang_major > TAILOR_LLVM_MAJOR)
        refuse_newer(input, clang_major, error);
    else if (read->status == BRIDGE_READ_INVALID)
        error_set(error, "'%s' is not valid IR (%.*s); 'opt -passes=verify' shows where to fix it",
                  input->name, length, read->message);
    else if (read->line)
        error_set(error, "%s:%u:%u: %.*s; check that the file is whole and is IR for LLVM %d",
                  input->name, read->line, read->column, length, read->message, TAILOR_LLVM_MAJOR);
    else
        error_set(error, "'%s' is truncated or damaged (%.*s); build it again", input->name, length,
                  read->message);
}

const char *ir_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

bool ir_input_load(Arena *arena, const char *path, FileContents *contents, Error *error)
{
    return file_read(arena, strcmp(path, "-") == 0 ? "/dev/stdin" : path, contents, error);
}

static LLVMModuleRef parse(LLVMContextRef context, const Input *input, Error *error)
{
    BridgeRead read =
        bridge_module_read(context, input->name, input->contents.bytes, input->contents.size);
    if (read.status != BRIDGE_READ_OK)
        explain(input, &read, error);
    if (read.status == BRIDGE_READ_CRASHED)
        _exit((int)message_failure(error));
    LLVMDisposeMessage(read.message);
    return read.module;
}

LLVMModuleRef ir_input_parse(LLVMContextRef context, const char *name, FileContents contents,
                             Error *error)
{
    Arena arena = {0};
    Input input = {.name = name, .contents = contents};
    LLVMModuleRef module = recognize(&arena, &input, error) ? parse(context, &input, error) : NULL;
    arena_release(&arena);
    return module;
}

static LLVMModuleRef read_one(LLVMContextRef context, const char *path, Error *error)
{
    Arena arena = {0};
    FileContents contents;
    LLVMModuleRef module = NULL;
    if (ir_input_load(&arena, path, &contents, error))
        module = ir_input_parse(context, ir_input_name(path), contents, error);
    arena_release(&arena);
    return module;
}

/* LLVM only warns about this, and then produces code for neither machine. */
static bool layouts_conflict(LLVMModuleRef first, LLVMModuleRef second)
{
    const char *first_layout = LLVMGetDataLayoutStr(first);
    const char *second_layout = LLVMGetDataLayoutStr(second);
    return *first_layout && *second_layout && strcmp(first_layout, second_layout) != 0;
}

bool ir_input_link(IrProgram *program, LLVMModuleRef module, const char *name, Error *error)
{
    if (!program->module) {
        program->module = module;
        return true;
    }
    if (layouts_conflict(program->module, module)) {
        error_set(error,
                  "cannot link '%s': its data layout (for %s) differs from that of the inputs "
                  "before it (for %s); compile all of them for one target",
                  name, LLVMGetTarget(module), LLVMGetTarget(program->module));
        LLVMDisposeModule(module);
        return false;
    }
    function_record_sources(module);
    if (!program->linker)
        program->linker = bridge_linker_create(program->module);
    return bridge_linker_add(program->linker, module) ||
           error_set(error, "cannot link '%s' (%s); give the files of one program, each once", name,
                     program->diagnostics->first_error.message);
}

LLVMModuleRef ir_input_finish(IrProgram *program, bool ok)
{
    bridge_linker_destroy(program->linker);
    if (!ok && program->module)
        LLVMDisposeModule(program->module);
    return ok ? program->module : NULL;
}

LLVMModuleRef ir_input_read(const StringList *paths, const Diagnostics *diagnostics, Error *error)
{
    IrProgram program = {.diagnostics = diagnostics};
    bool ok = true;
    for (size_t i = 0; ok && i < paths->count; i++) {
        LLVMModuleRef module = read_one(diagnostics->context, paths->items[i], error);
        ok = module && ir_input_link(&program, module, paths->items[i], error);
    }
    return ir_input_finish(&program, ok);
}
