#include "cli/cost_program.h"

#include "cli/cost_input.h"
#include "cli/cost_link.h"
#include "cli/cost_words.h"
#include "pipeline/stock_passes.h"
#include "llvm/symbol_names.h"
#include "llvm/walk.h"

#define MAY_BE_INLINED "if it was inlined, name its caller or compile with -fno-inline"

static bool is_called(LLVMValueRef function, const char *name)
{
    char *signature = bridge_symbol_signature(name_of(function));
    char *qualified = bridge_symbol_qualified_name(name_of(function));
    bool found = strcmp(name, signature) == 0 || strcmp(name, qualified) == 0;
    LLVMDisposeMessage(signature);
    LLVMDisposeMessage(qualified);
    return found;
}

/* Takes a symbol or a demangled name, with or without its parameters. */
static const char *find_symbol(Arena *arena, LLVMModuleRef module, const char *name, Error *error)
{
    LLVMValueRef found = LLVMGetNamedFunction(module, name);
    if (found && !LLVMIsDeclaration(found))
        return name;
    found = NULL;
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function) || !is_called(function, name))
            continue;
        if (found) {
            error_set(error, "'%s' could be %s or %s; give its parameters too, or its symbol", name,
                      cost_words_name(arena, name_of(found)),
                      cost_words_name(arena, name_of(function)));
            return NULL;
        }
        found = function;
    }
    if (!found) {
        error_set(error,
                  "the inputs define no function '%s'; --top all lists them, and " MAY_BE_INLINED,
                  name);
        return NULL;
    }
    return arena_format(arena, "%s", name_of(found));
}

static bool find_symbols(Arena *arena, LLVMModuleRef module, StringList names, StringList *symbols,
                         Error *error)
{
    for (size_t i = 0; i < names.count; i++) {
        const char *symbol = find_symbol(arena, module, names.items[i], error);
        if (!symbol)
            return false;
        VECTOR_PUSH(arena, symbols, symbol);
    }
    return true;
}

static bool choose(CostProgram *program, LLVMModuleRef module, const char *name, Error *error)
{
    const char *symbol = find_symbol(&program->arena, module, name, error);
    if (!symbol)
        return false;
    uint32_t index =
        map_get(&program->estimate.index, map_key(LLVMGetNamedFunction(module, symbol)));
    if (index == NO_INDEX)
        return error_set(error, "'%s' is defined outside the inputs; add its file", name);
    program->chosen = &program->estimate.functions.items[index];
    return true;
}

static bool estimate(CostProgram *program, LLVMModuleRef module, const CostSettings *settings,
                     Error *error)
{
    Options options = options_default();
    LLVMTargetMachineRef machine = stock_passes_target(module, &options, error);
    if (!machine)
        return false;
    bool ok = cost_estimate(&program->arena, module, machine, settings, &program->estimate, error);
    LLVMDisposeTargetMachine(machine);
    return ok;
}

bool cost_program_create(CostProgram *program, StringList inputs, const CostArguments *arguments,
                         Error *error)
{
    *program = (CostProgram){0};
    diagnostics_attach(&program->diagnostics, LLVMContextCreate(), false);
    CostSettings settings = arguments->settings;
    settings.entries = (StringList){0};
    CostProfile profile;
    LLVMModuleRef module = NULL;
    if (cost_profile_open(&profile, arguments->profile, error))
        module = cost_input_read(inputs, arguments->compiler_flags, &profile, &program->diagnostics,
                                 error);
    bool ok = module &&
              find_symbols(&program->arena, module, arguments->settings.entries, &settings.entries,
                           error) &&
              cost_link_finish(module, &profile, settings.entries, error) &&
              estimate(program, module, &settings, error) &&
              (!arguments->cfg_function || choose(program, module, arguments->cfg_function, error));
    arena_release(&profile.profile.arena);
    return ok;
}

void cost_program_destroy(CostProgram *program)
{
    LLVMContextDispose(program->diagnostics.context); /* and its modules with it */
    arena_release(&program->arena);
}
