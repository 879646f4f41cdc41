/* Rust's legacy symbols, which LLVM takes for C++ and leaves full of escapes. */
#ifndef TAILOR_LLVM_RUST_NAMES_H
#define TAILOR_LLVM_RUST_NAMES_H

#include <llvm-c/ExternC.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

/* `<app::Key as core::fmt::Debug>::fmt`, without the hash, for LLVMDisposeMessage. NULL if the
 * symbol is of another kind. */
char *rust_legacy_name(const char *symbol);

/* The length of any symbol without the suffixes that linking and cloning add, as in `helper.12`.
 * A legacy symbol has dots of its own. */
size_t symbol_stem_length(const char *symbol);

LLVM_C_EXTERN_C_END

#endif
