#include "cli/ir_output.h"

#include "support/file.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <string.h>
#include <unistd.h>

bool ir_output_check(const char *path, bool textual, Error *error)
{
    if (strcmp(path, "-") != 0)
        return file_check_writable(path, error);
    if (!textual && isatty(STDOUT_FILENO))
        return error_set(error, "bitcode would garble the terminal; add -S for text, or redirect");
    return true;
}

static bool write_bytes(const char *path, const char *bytes, size_t size, Error *error)
{
    return file_write(strcmp(path, "-") == 0 ? "/dev/stdout" : path, bytes, size, error);
}

bool ir_output_write(LLVMModuleRef module, const char *path, bool textual, Error *error)
{
    bool ok;
    if (textual) {
        char *text = LLVMPrintModuleToString(module);
        ok = write_bytes(path, text, strlen(text), error);
        LLVMDisposeMessage(text);
    } else {
        LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
        ok = write_bytes(path, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode), error);
        LLVMDisposeMemoryBuffer(bitcode);
    }
    return ok;
}
