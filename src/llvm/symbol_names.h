/* Bridge: symbols as the programmer wrote them. */
#ifndef TAILOR_LLVM_SYMBOL_NAMES_H
#define TAILOR_LLVM_SYMBOL_NAMES_H

#include <llvm-c/ExternC.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

/* Both return a string for LLVMDisposeMessage: a copy of `symbol` if it is not mangled. */

/* `geo::area(int) const` */
char *bridge_symbol_signature(const char *symbol);
/* `geo::area` */
char *bridge_symbol_qualified_name(const char *symbol);

/* The names, types and expressions that a C++ signature would spell out, counted up to `most`. A
 * symbol refers back to its earlier parts, so they can be exponentially many. 0 for other symbols.
 */
size_t bridge_symbol_count_parts(const char *symbol, size_t most);

LLVM_C_EXTERN_C_END

#endif
