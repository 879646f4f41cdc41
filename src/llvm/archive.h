/* Bridge: the files that hold bitcode without being bitcode. */
#ifndef TAILOR_LLVM_ARCHIVE_H
#define TAILOR_LLVM_ARCHIVE_H

#include <llvm-c/ExternC.h>
#include <stdbool.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

typedef enum {
    BRIDGE_FILE_ARCHIVE,
    BRIDGE_FILE_MACHINE_CODE, /* an object, a library or a program */
    BRIDGE_FILE_OTHER,
} BridgeFileKind;

BridgeFileKind bridge_file_kind(const char *bytes, size_t size);
/* The bitcode within an object from -ffat-lto-objects, or NULL. */
const char *bridge_embedded_bitcode(const char *bytes, size_t size, size_t *bitcode_size);

/* The name and the bytes last only for the call. Returns whether to go on. */
typedef bool (*BridgeMemberVisitor)(const char *name, const char *bytes, size_t size, void *state);

/* A thin archive's members are found from `path`. Returns NULL, or what is wrong with the archive,
 * for LLVMDisposeMessage. */
char *bridge_archive_visit(const char *path, const char *bytes, size_t size,
                           BridgeMemberVisitor visit, void *state);

LLVM_C_EXTERN_C_END

#endif
