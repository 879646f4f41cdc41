/* Bridge: generating machine code for part of a module, to see what it really takes. */
#ifndef TAILOR_LLVM_OBJECT_H
#define TAILOR_LLVM_OBJECT_H

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* What one function or variable put into the object. Only `bytes` is known outside ELF. */
typedef struct {
    uint64_t bytes;
    uint64_t alignment;
    uint64_t contents_hash;
    uint64_t eh_frame_bytes;
    uint64_t exception_table_bytes;
    uint64_t other_bytes; /* jump tables and ARM's unwind index */
    uint64_t frame_bytes;
    bool has_frame_bytes;
} BridgeEmitted;

/* Compiles copies of these definitions, all of one module, in a context of their own, so that the
 * module is untouched and no diagnostic escapes. Returns false if code generation fails. */
bool bridge_emit_apart(LLVMTargetMachineRef machine, const LLVMValueRef *globals, size_t count,
                       BridgeEmitted *emitted);

LLVM_C_EXTERN_C_END

#endif
