/* Bridge: targets, and running LLVM's own passes. */
#ifndef TAILOR_LLVM_PASSES_H
#define TAILOR_LLVM_PASSES_H

#include <llvm-c/ExternC.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* A machine that generates code as lld's LTO does, and also records frame sizes. A module
 * without a triple gets the host's. On failure returns NULL and a message for
 * LLVMDisposeMessage. */
LLVMTargetMachineRef bridge_target_create(LLVMModuleRef module, bool position_independent,
                                          char **message);

/* An equal machine, for another thread. */
LLVMTargetMachineRef bridge_target_copy(LLVMTargetMachineRef machine);

typedef struct {
    bool unroll_loops;
    bool vectorize_loops;
    bool vectorize_straight_code;
} BridgeTuning;

/* Both take a pipeline in opt's syntax and return false if it does not parse. */
bool bridge_run_module_passes(LLVMModuleRef module, LLVMTargetMachineRef machine,
                              const char *pipeline, BridgeTuning tuning);
bool bridge_run_function_passes(LLVMValueRef function, LLVMTargetMachineRef machine,
                                const char *pipeline);
/* For scratch copies, whose remarks would speak of code that the program does not have. */
bool bridge_run_function_passes_silently(LLVMValueRef function, LLVMTargetMachineRef machine,
                                         const char *pipeline);

typedef enum {
    BRIDGE_SIMPLIFY,  /* inlining, and all that goes with it */
    BRIDGE_VECTORIZE, /* the rest, except for unrolling that no pragma asks for */
} BridgeHalf;

/* `lto-pre-link` in two steps, which have no names as passes. `level` is one of "23sz". */
void bridge_run_pre_link_half(LLVMModuleRef module, LLVMTargetMachineRef machine, BridgeHalf half,
                              char level, BridgeTuning tuning);

LLVM_C_EXTERN_C_END

#endif
