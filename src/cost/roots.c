#include "cost/roots.h"

/* Enough to rank the code that nothing calls, and too little to move the total. */
static const double STRAY_CALLS = 1e-4;

static Routine *routine_of(const Program *program, LLVMValueRef value)
{
    uint32_t index = program_find(program, value);
    return index == NO_INDEX ? NULL : &program->routines.items[index];
}

static void make_root(Routine *routine)
{
    if (routine)
        routine->root_calls = 1;
}

/* Inline functions and templates are there only for the sake of their callers. */
static bool is_exported(LLVMValueRef global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return !has_local_linkage(global) && linkage != LLVMLinkOnceAnyLinkage &&
           linkage != LLVMLinkOnceODRLinkage && linkage != LLVMAvailableExternallyLinkage;
}

static void add_constructors(const Program *program, const char *list_name)
{
    LLVMValueRef list = LLVMGetNamedGlobal(program->module, list_name);
    LLVMValueRef entries = list ? LLVMGetInitializer(list) : NULL;
    for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++) {
        LLVMValueRef function = LLVMGetAggregateElement(LLVMGetOperand(entries, (unsigned)i), 1);
        make_root(routine_of(program, function));
    }
}

/* A library's users may call what it exports, and read its exported tables. */
static void add_exports(const Program *program, ValueList *held)
{
    LLVMModuleRef module = program->module;
    FOR_EACH_FUNCTION (function, module)
        if (is_exported(function))
            make_root(routine_of(program, function));
    for (LLVMValueRef at = LLVMGetFirstGlobalAlias(module); at; at = LLVMGetNextGlobalAlias(at))
        if (is_exported(at))
            make_root(routine_of(program, at));
    for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
        if (is_exported(at))
            VECTOR_PUSH(program->arena, held, at);
}

static void infer_roots(const Program *program, ValueList *held)
{
    if (!cost_is_default_method(program->settings)) {
        for (size_t i = 0; i < program->routines.count; i++) {
            Routine *routine = &program->routines.items[i];
            if (routine->is_address_taken || !has_local_linkage(routine->body.function))
                make_root(routine);
        }
        return;
    }
    Routine *start = routine_of(program, LLVMGetNamedFunction(program->module, "main"));
    make_root(start);
    if (!start)
        add_exports(program, held);
    add_constructors(program, "llvm.global_ctors");
    add_constructors(program, "llvm.global_dtors");
}

bool roots_find(Program *program, Error *error)
{
    const StringList *entries = &program->settings->entries;
    for (size_t i = 0; i < entries->count; i++) {
        const char *name = entries->items[i];
        LLVMValueRef function = LLVMGetNamedFunction(program->module, name);
        Routine *routine = routine_of(
            program,
            function ? function : LLVMGetNamedGlobalAlias(program->module, name, strlen(name)));
        if (!routine)
            return error_set(error, "no function '%s' is defined; name an entry by its symbol",
                             name);
        make_root(routine);
    }
    ValueList held = {0};
    if (!entries->count)
        infer_roots(program, &held);
    if (!cost_is_default_method(program->settings))
        return true;

    for (size_t i = 0; i < program->routines.count; i++)
        if (program->routines.items[i].root_calls > 0)
            VECTOR_PUSH(program->arena, &held, program->routines.items[i].body.function);
    program->liveness = liveness_find(program->arena, program->module, &held);
    for (size_t i = 0; i < program->routines.count; i++) {
        Routine *routine = &program->routines.items[i];
        routine->is_live = liveness_holds(&program->liveness, routine->body.function);
    }
    return true;
}

void roots_adopt_strays(Program *program)
{
    bool is_inferred = !program->settings->entries.count;
    for (uint32_t i = 0; i < program->routines.count; i++) {
        Routine *routine = &program->routines.items[i];
        if (program->calls.nodes.items[call_node(i)].is_reached)
            continue;
        routine->is_stray = true;
        /* A signal handler, say, or a method that a library hands to its user. */
        bool is_handed_out = routine->is_live && routine->is_address_taken;
        routine->root_calls = !is_inferred ? 0 : is_handed_out ? 1 : STRAY_CALLS;
    }
}
