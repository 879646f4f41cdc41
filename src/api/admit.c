#include "api/admit.h"

#include "pipeline/stock_passes.h"
#include "llvm/attributes.h"
#include "llvm/checkpoint.h"
#include "llvm/guest.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

#include <string.h>

static bool check_ir(LLVMModuleRef module, Error *error)
{
    if (!bridge_module_is_loaded(module))
        return error_set(error, "the module was read lazily; read it with LLVMParseBitcode2");
    char *fault = bridge_module_fault(module);
    if (fault)
        error_set(error, "the module is not valid IR (%.*s); LLVMVerifyModule shows where",
                  (int)strcspn(fault, "\n"), fault);
    LLVMDisposeMessage(fault);
    return !fault;
}

static bool check_processor(LLVMTargetMachineRef machine, LLVMValueRef function, Error *error)
{
    char *unknown = bridge_unknown_processor(machine, function);
    if (unknown)
        error_set(error,
                  "'%s' asks for '%s', which is no processor or feature of its target in LLVM %d; "
                  "'llc -mcpu=help' lists them",
                  name_of(function), unknown, TAILOR_LLVM_MAJOR);
    LLVMDisposeMessage(unknown);
    return !unknown;
}

LLVMTargetMachineRef admit_module(LLVMModuleRef module, const Options *options, Error *error)
{
    LLVMTargetMachineRef machine =
        check_ir(module, error) ? stock_passes_target(module, options, error) : NULL;
    if (!machine)
        return NULL;
    FOR_EACH_FUNCTION (function, module) {
        if (!check_processor(machine, function, error)) {
            LLVMDisposeTargetMachine(machine);
            return NULL;
        }
    }
    return machine;
}

/* A JIT may name the processor only to its own machine, which Tailor never sees. */
static bool check_callers(LLVMValueRef intrinsic, Error *error)
{
    FOR_EACH_USE (use, intrinsic) {
        if (!bridge_is_callee(use))
            continue;
        LLVMValueRef caller = function_of(LLVMGetUser(use));
        if (!bridge_intrinsic_suits_target(intrinsic))
            return error_set(
                error, "'%s' calls '%s', which is for another target; correct the module's triple",
                name_of(caller), name_of(intrinsic));
        if (!attribute_find_string(caller, "target-cpu") &&
            !attribute_find_string(caller, "target-features"))
            return error_set(error,
                             "'%s' calls '%s', but does not say for which processor; give it the "
                             "attribute \"target-cpu\" or \"target-features\"",
                             name_of(caller), name_of(intrinsic));
    }
    return true;
}

bool admit_code_generation(LLVMModuleRef module, Error *error)
{
    FOR_EACH_FUNCTION (function, module) {
        if (bridge_is_target_intrinsic(function) && !check_callers(function, error))
            return false;
        const char *collector = LLVMGetGC(function);
        if (collector && !bridge_collector_exists(collector))
            return error_set(error,
                             "'%s' uses the garbage collector '%s', which LLVM does not know; "
                             "register its strategy first",
                             name_of(function), collector);
    }
    return true;
}
