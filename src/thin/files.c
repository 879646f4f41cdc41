#include "thin/files.h"

#include "support/hash.h"
#include "support/thin_job.h"
#include "support/words.h"

#include <inttypes.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>

static const char *const SUFFIXES[] = {
    [THIN_RESOLVED] = ".resolved", [THIN_EMPTIED] = ".emptied", [THIN_JOB] = ".job"};

const char *thin_file_path(Arena *arena, const char *folder, const char *module_id, ThinFile kind)
{
    return arena_format(arena, "%s/%016" PRIx64 "%s", folder, hash_string(0, module_id),
                        SUFFIXES[kind]);
}

bool thin_file_is_resolved(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && strcmp(suffix, SUFFIXES[THIN_RESOLVED]) == 0;
}

bool thin_file_write(const char *path, LLVMModuleRef module, Error *error)
{
    Arena arena = {0};
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    size_t start = strlen(THIN_JOB_HEADER);
    size_t size = start + LLVMGetBufferSize(bitcode);
    char *bytes = ARENA_NEW(&arena, char, size);
    memcpy(bytes, THIN_JOB_HEADER, start); /* NOLINT(bugprone-not-null-terminated-result) */
    memcpy(bytes + start, LLVMGetBufferStart(bitcode), size - start);
    LLVMDisposeMemoryBuffer(bitcode);
    bool ok = file_write(path, bytes, size, error);
    arena_release(&arena);
    return ok;
}

bool thin_file_read(Arena *arena, const char *path, FileContents *bitcode, Error *error)
{
    if (!file_read(arena, path, bitcode, error))
        return false;
    if (!word_after(bitcode->bytes, THIN_JOB_MAGIC))
        return true;
    if (!word_after(bitcode->bytes, THIN_JOB_HEADER))
        return error_set(error, "the ThinLTO job '%s' is from a newer Tailor; run it with that one",
                         path);
    bitcode->bytes += strlen(THIN_JOB_HEADER);
    bitcode->size -= strlen(THIN_JOB_HEADER);
    return true;
}

LLVMModuleRef thin_file_load(LLVMContextRef context, const char *path, Error *error)
{
    Arena arena = {0};
    FileContents bitcode;
    LLVMModuleRef module = NULL;
    if (thin_file_read(&arena, path, &bitcode, error)) {
        LLVMMemoryBufferRef buffer =
            LLVMCreateMemoryBufferWithMemoryRange(bitcode.bytes, bitcode.size, "", false);
        if (LLVMParseBitcodeInContext2(context, buffer, &module))
            error_set(error, "'%s' was damaged during the link; link again", path);
        LLVMDisposeMemoryBuffer(buffer);
    }
    arena_release(&arena);
    return module;
}
