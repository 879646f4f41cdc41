/* Bridge: handing a profile to LLVM's own profile-guided optimization. */
#ifndef TAILOR_LLVM_PGO_H
#define TAILOR_LLVM_PGO_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* The counters of `pgo-instr-gen` for one function; at least one. */
typedef struct {
    LLVMValueRef function;
    uint64_t flow_hash;
    const uint64_t *counts;
    size_t count;
} BridgeCounters;

/* Turns counters into entry counts, branch weights and the module's profile summary, and may split
 * edges. Counters that do not fit their function are dropped silently: it gets no entry count. */
void bridge_pgo_apply(LLVMModuleRef module, const BridgeCounters *functions, size_t count);
/* The same from a file of llvm-profdata's. Returns NULL, or why the file is unusable, for
 * LLVMDisposeMessage. */
char *bridge_pgo_apply_file(LLVMModuleRef module, const char *path);

typedef struct {
    LLVMValueRef function;
    uint64_t count;
} BridgeCallTarget;

/* Notes an indirect call's targets for `pgo-icall-prom`. They come most frequent first, and their
 * counts add up to at most `total`. */
void bridge_pgo_set_targets(LLVMValueRef call, const BridgeCallTarget *targets, size_t count,
                            uint64_t total);

/* What LLVM's passes compare a block's count with. */
typedef struct {
    uint64_t most_cold;
    uint64_t least_hot;
} BridgeThresholds;

/* Returns false for a module without a summary of counted runs. */
bool bridge_pgo_thresholds(LLVMModuleRef module, BridgeThresholds *thresholds);
/* Rewrites the summary so that neither threshold is lower than these. */
void bridge_pgo_raise_thresholds(LLVMModuleRef module, BridgeThresholds least);

LLVM_C_EXTERN_C_END

#endif
