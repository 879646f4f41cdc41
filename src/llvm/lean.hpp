#ifndef TAILOR_LLVM_LEAN_HPP
#define TAILOR_LLVM_LEAN_HPP

#include <llvm/Passes/PassBuilder.h>

namespace tailor
{

/* Makes the builder's pipelines honour bridge_leave_out. */
void register_lean_passes(llvm::PassBuilder &builder);

} // namespace tailor

#endif
