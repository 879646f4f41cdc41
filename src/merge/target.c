#include "merge/target.h"

#include "llvm/ir.h"
#include "llvm/passes.h"

#include <string.h>

/* By the start of the triple; the first match decides. */
static const struct {
    const char *prefix;
    uint32_t argument_registers;
    bool always_divides;
} ARCHITECTURES[] = {
    {"x86_64", 6, true}, {"aarch64", 8, true}, {"arm64", 8, true},   {"arm", 4, false},
    {"thumb", 4, false}, {"riscv", 8, false},  {"wasm", 1000, true},
};

bool target_create(Target *target, LLVMModuleRef module, const Options *options, Error *error)
{
    bool position_independent = options->relocation == RELOCATION_AUTO
                                    ? bridge_is_position_independent(module)
                                    : options->relocation == RELOCATION_PIC;
    char *message = NULL;
    LLVMTargetMachineRef machine = bridge_target_create(module, position_independent, &message);
    if (!machine) {
        error_set(error, "cannot generate code for target '%s' (%s); use an LLVM that supports it",
                  LLVMGetTarget(module), message);
        LLVMDisposeMessage(message);
        return false;
    }
    *target = (Target){.size = sizer_create(machine, position_independent, options->threads),
                       .pointer_bytes = LLVMPointerSize(LLVMGetModuleDataLayout(module))};
    char *triple = LLVMGetTargetMachineTriple(machine);
    for (size_t i = 0; i < COUNT_OF(ARCHITECTURES) && !target->argument_registers; i++) {
        if (strncmp(triple, ARCHITECTURES[i].prefix, strlen(ARCHITECTURES[i].prefix)) != 0)
            continue;
        target->argument_registers = ARCHITECTURES[i].argument_registers;
        target->divides_in_hardware = ARCHITECTURES[i].always_divides;
    }
    target->has_relative_tables = position_independent && target->pointer_bytes == 8 &&
                                  strstr(triple, "-linux") && bridge_has_small_code_model(module);
    LLVMDisposeMessage(triple);
    return true;
}

void target_destroy(Target *target)
{
    sizer_destroy(target->size);
}
