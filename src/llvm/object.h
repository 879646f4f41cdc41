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

/* Copies these definitions, all of one module, to bitcode for LLVMDisposeMemoryBuffer. */
LLVMMemoryBufferRef bridge_copy_apart(const LLVMValueRef *globals, size_t count);
/* Compiles such copies in a context of their own, so that no diagnostic escapes. It may run on any
 * thread that has the machine to itself. Returns false if code generation fails. */
bool bridge_emit_apart(LLVMTargetMachineRef machine, LLVMMemoryBufferRef copies, size_t count,
                       BridgeEmitted *emitted);
/* Compiles these functions as one object, in which they may share outlined code and know each
 * other's registers, under the code generator's options of the moment. Counts the bytes that are
 * loaded and the unwind entries. Returns false if code generation fails, or is not for ELF. */
bool bridge_emit_together(LLVMTargetMachineRef machine, const LLVMValueRef *functions, size_t count,
                          uint64_t *bytes, uint64_t *unwind_entries);
/* Equal for two functions of one context whose copies compile alike. It varies between runs. */
uint64_t bridge_code_key(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
