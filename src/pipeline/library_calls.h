/* Keeps the C library functions that deferred optimization may start to call.
 *
 * The optimizer turns `printf("hi\n")` into `puts("hi")`. At the link that is too late if `puts`
 * is bitcode: lld has already dropped it, or has left it in its archive. So each object refers in
 * advance to whatever its calls could become. The reference makes lld extract and keep the
 * definition, and section garbage collection removes it again if no call appears.
 */
#ifndef TAILOR_PIPELINE_LIBRARY_CALLS_H
#define TAILOR_PIPELINE_LIBRARY_CALLS_H

#include <llvm-c/Types.h>

/* The last change that the compile step makes. */
void library_calls_reserve(LLVMModuleRef module);
/* Removes the references, once the linker has resolved symbols. */
void library_calls_release(LLVMModuleRef module);

#endif
