/* A measure of work that optimization hardly changes: the arithmetic and the accesses to data that
 * the source asks for, without the moves, jumps, calls and stack traffic that a build adds. */
#ifndef TAILOR_COST_ESSENTIAL_H
#define TAILOR_COST_ESSENTIAL_H

#include <llvm-c/Core.h>

/* `outside` is the price of what a call runs outside the module. */
double essential_operations(LLVMValueRef instruction, LLVMOpcode opcode, double outside);

#endif
