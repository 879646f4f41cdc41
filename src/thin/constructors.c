#include "thin/constructors.h"

#include "pipeline/global_list.h"
#include "thin/summary.h"

#include <llvm-c/Core.h>

static const char CONSTRUCTORS[] = "llvm.global_ctors";
static const char DESTRUCTORS[] = "llvm.global_dtors";

/* An entry is a priority, a function, and the variable that it is for, or null. */
static bool is_discarded(LLVMValueRef entry)
{
    LLVMValueRef variable =
        LLVMGetNumOperands(entry) > 2 ? LLVMIsAGlobalValue(LLVMGetOperand(entry, 2)) : NULL;
    return variable && !summary_is_defined(variable);
}

static void drop_from(LLVMModuleRef module, const char *name)
{
    Arena arena = {0};
    GlobalList entries = global_list_read(&arena, module, name);
    GlobalList kept = {0};
    for (size_t i = 0; i < entries.count; i++)
        if (!is_discarded(entries.items[i]))
            VECTOR_PUSH(&arena, &kept, entries.items[i]);
    if (kept.count != entries.count) {
        global_list_write(module, name, kept);
        if (kept.count)
            LLVMSetSection(LLVMGetNamedGlobal(module, name), "");
    }
    arena_release(&arena);
}

void constructors_drop_discarded(LLVMModuleRef module)
{
    drop_from(module, CONSTRUCTORS);
    drop_from(module, DESTRUCTORS);
}

void constructors_leave_to_run_time(LLVMModuleRef group)
{
    /* globalopt then leaves the list alone, and the code generator does not mind. */
    LLVMValueRef list = LLVMGetNamedGlobal(group, CONSTRUCTORS);
    if (list)
        LLVMSetExternallyInitialized(list, true);
}
