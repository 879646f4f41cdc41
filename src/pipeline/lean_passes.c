/* Even at -Oz, LLVM copies loads onto the paths that lack them and widens loop counters. Together
 * they cost bzip2 3% and Lua 1%. Leaving out loop-invariant motion or jump threading loses bytes.
 */
#include "pipeline/lean_passes.h"

#include "pipeline/exclude.h"
#include "shrink/scope.h"
#include "llvm/attributes.h"
#include "llvm/lean.h"
#include "llvm/walk.h"

void lean_passes_choose(LLVMModuleRef module, const Options *options)
{
    /* Only x86 folds a load into its user. On Thumb, doing without the copies costs bzip2 2%. */
    bool reloads_cheaply = is_for_x86_64(module);
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) || !attribute_find(function, -1, "minsize") ||
            !scope_covers_function(options, function) || exclude_is_marked(function))
            continue;
        bridge_leave_out(function, BRIDGE_PASS_INDVARS);
        if (reloads_cheaply)
            bridge_leave_out(function, BRIDGE_PASS_PRE);
    }
}
