/* Bridge, internal: copying a function's code. */
#ifndef TAILOR_LLVM_COPY_HPP
#define TAILOR_LLVM_COPY_HPP

#include <llvm/Transforms/Utils/ValueMapper.h>

namespace tailor
{

/* Fills the empty function `to`, leaving out all debug information. `globals`, if given, supplies
 * the symbols that `map` lacks. */
void copy_body(llvm::Function &to, const llvm::Function &from, llvm::ValueToValueMapTy &map,
               llvm::ValueMaterializer *globals);

} // namespace tailor

#endif
