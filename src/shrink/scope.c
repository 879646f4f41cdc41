#include "shrink/scope.h"

#include "llvm/attributes.h"

bool scope_covers_function(const Options *options, LLVMValueRef function)
{
    if (options->force || options->goal == GOAL_SIZE || attribute_find(function, -1, "cold"))
        return true;
    return options->goal != GOAL_SPEED &&
           (attribute_find(function, -1, "optsize") || attribute_find(function, -1, "minsize"));
}

bool scope_covers_blocks(const Options *options, LLVMValueRef function, bool *covered)
{
    bool all = scope_covers_function(options, function);
    for (unsigned i = 0; i < LLVMCountBasicBlocks(function); i++)
        covered[i] = all;
    return all;
}
