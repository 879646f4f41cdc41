/* Bridge: reading modules that cannot be trusted, and receiving LLVM's diagnostics. */
#ifndef TAILOR_LLVM_MODULE_H
#define TAILOR_LLVM_MODULE_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

bool bridge_is_bitcode(const char *bytes, size_t size);
/* What wrote the bitcode, such as "LLVM22.1.8", for LLVMDisposeMessage; NULL if unreadable. */
char *bridge_bitcode_producer(const char *bytes, size_t size);

typedef enum {
    BRIDGE_READ_OK,
    BRIDGE_READ_MALFORMED, /* it does not parse */
    BRIDGE_READ_INVALID,   /* the verifier rejects it */
    BRIDGE_READ_CRASHED,   /* LLVM is in an unknown state: report it and leave by _exit */
} BridgeReadStatus;

typedef struct {
    BridgeReadStatus status;
    LLVMModuleRef module; /* only for BRIDGE_READ_OK */
    char *message;        /* otherwise the cause, for LLVMDisposeMessage */
    unsigned line;        /* where textual IR stops parsing; else 0 */
    unsigned column;
} BridgeRead;

/* Parses and verifies bitcode or textual IR. `bytes[size]` must be 0.
 *
 * LLVM's readers crash on some damaged files, so this replaces the process's signal and error
 * handlers while it runs: it is for programs of our own, not for the plugin. */
BridgeRead bridge_module_read(LLVMContextRef context, const char *name, const char *bytes,
                              size_t size);

typedef enum {
    BRIDGE_DIAGNOSTIC_ERROR,
    BRIDGE_DIAGNOSTIC_WARNING,
    BRIDGE_DIAGNOSTIC_REMARK,
    BRIDGE_DIAGNOSTIC_NOTE,
} BridgeSeverity;

/* The strings last only for the call. */
typedef struct {
    BridgeSeverity severity;
    const char *text;
    const char *position; /* "file:line:column" of a remark, or NULL */
} BridgeDiagnostic;

typedef void (*BridgeDiagnosticHandler)(const BridgeDiagnostic *diagnostic, void *state);

/* Sends the context's diagnostics to `handler`, and enables the remarks of passes whose names
 * start with `remark_prefix`, which may be NULL for none. */
void bridge_diagnostics_route(LLVMContextRef context, const char *remark_prefix,
                              BridgeDiagnosticHandler handler, void *state);

LLVM_C_EXTERN_C_END

#endif
