/* Bridge: dominators, loops, trip counts and block frequencies of one function. */
#ifndef TAILOR_LLVM_FLOW_H
#define TAILOR_LLVM_FLOW_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct BridgeFlow BridgeFlow;
typedef struct BridgeLoop BridgeLoop;

/* Valid until the function's control flow changes. */
BridgeFlow *bridge_flow_create(LLVMValueRef function);
void bridge_flow_destroy(BridgeFlow *flow);

bool bridge_flow_reaches(const BridgeFlow *flow, LLVMBasicBlockRef block);
bool bridge_flow_dominates(const BridgeFlow *flow, LLVMBasicBlockRef a, LLVMBasicBlockRef b);
bool bridge_flow_post_dominates(BridgeFlow *flow, LLVMBasicBlockRef a, LLVMBasicBlockRef b);
/* Whether an argument or instruction has its value wherever `instruction` runs. */
bool bridge_flow_is_available(const BridgeFlow *flow, LLVMValueRef value, LLVMValueRef instruction);
/* Of leaving the block by a successor slot: by the branch weights, else by LLVM's heuristics. */
double bridge_flow_probability(BridgeFlow *flow, LLVMBasicBlockRef block, unsigned slot);
/* Executions for each entry to the function, by the branch weights. */
double bridge_flow_frequency(BridgeFlow *flow, LLVMBasicBlockRef block);
/* The innermost loop around the block, or NULL. */
BridgeLoop *bridge_flow_loop(const BridgeFlow *flow, LLVMBasicBlockRef block);
/* How often the header runs if the loop leaves through `exiting`; 0 unless that is a constant. */
uint32_t bridge_flow_trip_count(BridgeFlow *flow, BridgeLoop *loop, LLVMBasicBlockRef exiting);

/* Parent and preheader are NULL where there is none. */
BridgeLoop *bridge_loop_parent(BridgeLoop *loop);
LLVMBasicBlockRef bridge_loop_header(BridgeLoop *loop);
LLVMBasicBlockRef bridge_loop_preheader(BridgeLoop *loop);
bool bridge_loop_contains(BridgeLoop *loop, LLVMBasicBlockRef block);
bool bridge_loop_is_innermost(BridgeLoop *loop);
size_t bridge_loop_block_count(BridgeLoop *loop);
/* The header is block 0. */
LLVMBasicBlockRef bridge_loop_block(BridgeLoop *loop, size_t index);

/* Adds a property such as llvm.loop.align to the loop's metadata. */
void bridge_loop_set_property(BridgeLoop *loop, const char *name, unsigned value);
/* Forbids unrolling until the loop has been vectorized. A loop with its own pragmas keeps them. */
void bridge_loop_delay_unrolling(BridgeLoop *loop);

/* Returns false for a function without a profile. */
bool bridge_entry_count(LLVMValueRef function, uint64_t *count);
void bridge_set_entry_count(LLVMValueRef function, uint64_t count);

typedef enum {
    BRIDGE_WEIGHTS_NONE,
    BRIDGE_WEIGHTS_EXPECTED, /* marked as coming from __builtin_expect */
    BRIDGE_WEIGHTS_PLAIN,
} BridgeWeights;

/* Stores a weight for each successor slot, if there are any. */
BridgeWeights bridge_branch_weights(LLVMValueRef terminator, double *weights);
/* For a conditional branch. */
void bridge_set_branch_weights(LLVMValueRef branch, uint32_t if_true, uint32_t if_false);

LLVM_C_EXTERN_C_END

#endif
