/* LLVM's special arrays with appending linkage, such as `llvm.compiler.used`. */
#ifndef TAILOR_PIPELINE_GLOBAL_LIST_H
#define TAILOR_PIPELINE_GLOBAL_LIST_H

#include "support/arena.h"

#include <llvm-c/Types.h>

typedef VECTOR(LLVMValueRef) GlobalList;

/* Empty if the module has no such array. */
GlobalList global_list_read(Arena *arena, LLVMModuleRef module, const char *name);
/* Replaces the array. An empty list removes it. */
void global_list_write(LLVMModuleRef module, const char *name, GlobalList list);

#endif
