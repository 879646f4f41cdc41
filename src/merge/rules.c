#include "merge/rules.h"

#include "llvm/ir.h"

#include <string.h>

/* Each list holds names between spaces. A name that ends in `*` is a prefix. */
typedef struct {
    Role role;
    const char *names;
} RoleList;

static const RoleList ENUM_ATTRIBUTES[] = {
    {ROLE_PROMISE, "align builtin captures cold dead_on_return dead_on_unwind dereferenceable "
                   "dereferenceable_or_null hot immarg initializes mustprogress noalias nocallback "
                   "nocapture nofpclass nofree noinline nonnull noreturn nosync noundef nounwind "
                   "range readnone readonly willreturn writable writeonly"},
    {ROLE_OWN, "allocalign allockind allocptr allocsize alwaysinline inlinehint memory norecurse "
               "returned speculatable"},
    {ROLE_SETTING, "alignstack byval disable_sanitizer_instrumentation elementtype "
                   "fn_ret_thunk_extern inreg minsize nobuiltin nocf_check noext noimplicitfloat "
                   "nonlazybind noprofile noredzone nosanitize_bounds nosanitize_coverage "
                   "null_pointer_is_valid optsize safestack sanitize_address sanitize_memory "
                   "sanitize_thread shadowcallstack signext skipprofile speculative_load_hardening "
                   "sret ssp sspreq sspstrong strictfp uwtable vscale_range zeroext"},
};

static const RoleList STRING_ATTRIBUTES[] = {
    {ROLE_OWN, "alloc-family alloc-variant-zeroed function-inline-* modular-format"},
    {ROLE_SYMBOL, "wasm-export-name"},
    {ROLE_SETTING, "approx-func-fp-math branch-protection-pauth-lr branch-target-enforcement "
                   "denormal-fp-math* disable-tail-calls frame-pointer guarded-control-stack "
                   "less-precise-fpmad min-legal-vector-width no-builtin* no-infs-fp-math "
                   "no-inline-line-tables no-jump-tables no-nans-fp-math no-signed-zeros-fp-math "
                   "no-stack-arg-probe no-trapping-math nooutline prefer-vector-width probe-stack "
                   "reciprocal-estimates sign-return-address* stack-probe-size "
                   "stack-protector-buffer-size stackrealign target-abi target-cpu "
                   "target-features trap-func-name tune-cpu unsafe-fp-math use-soft-float "
                   "warn-stack-size zero-call-used-regs"},
};

static const RoleList INSTRUCTION_METADATA[] = {
    {ROLE_PROMISE, "align callees captures dereferenceable dereferenceable_or_null fpmath "
                   "invariant.load noalias.addrspace nofree nonnull nontemporal nosanitize noundef "
                   "range tbaa tbaa.struct"},
    /* LLVMInstructionGetAllMetadataOtherThanDebugLoc lists `dbg`, in spite of its name. */
    {ROLE_HINT, "annotation dbg prof srcloc unpredictable tailor.*"},
    {ROLE_DROPPED, "DIAssignID alias.scope callsite coro.outside.frame heapallocsite "
                   "invariant.group irr_loop llvm.access.group llvm.loop "
                   "llvm.mem.parallel_loop_access memprof noalias"},
};

static const char FUNCTION_METADATA[] = "PGOFuncName annotation dbg func_sanitize kcfi_type prof "
                                        "section_prefix srcloc tailor.* thinlto_src_* type";

static const char *next_name(const char *names, size_t *length)
{
    names += *length;
    names += strspn(names, " ");
    *length = strcspn(names, " ");
    return *length ? names : NULL;
}

static bool is_listed(const char *names, const char *name, size_t name_length)
{
    size_t length = 0;
    while ((names = next_name(names, &length))) {
        bool is_prefix = names[length - 1] == '*';
        bool fits = is_prefix ? name_length >= length - 1 : name_length == length;
        if (fits && memcmp(names, name, length - is_prefix) == 0)
            return true;
    }
    return false;
}

static Role find_role(const RoleList *lists, size_t count, const char *name, size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (is_listed(lists[i].names, name, length))
            return lists[i].role;
    return ROLE_REFUSED;
}

Rules rules_create(Arena *arena, LLVMContextRef context)
{
    Rules rules = {.arena = arena, .context = context};
    for (size_t i = 0; i < COUNT_OF(ENUM_ATTRIBUTES); i++) {
        size_t length = 0;
        for (const char *name = ENUM_ATTRIBUTES[i].names; (name = next_name(name, &length));)
            map_put(arena, &rules.attribute_roles, LLVMGetEnumAttributeKindForName(name, length),
                    ENUM_ATTRIBUTES[i].role);
    }
    return rules;
}

Role rules_attribute(const Rules *rules, LLVMAttributeRef attribute)
{
    if (LLVMIsStringAttribute(attribute)) {
        unsigned length = 0;
        const char *name = LLVMGetStringAttributeKind(attribute, &length);
        return find_role(STRING_ATTRIBUTES, COUNT_OF(STRING_ATTRIBUTES), name, length);
    }
    uint32_t role = map_get(&rules->attribute_roles, LLVMGetEnumAttributeKind(attribute));
    return role == NO_INDEX ? ROLE_REFUSED : (Role)role;
}

Role rules_instruction_metadata(Rules *rules, unsigned kind)
{
    uint32_t role = map_get(&rules->metadata_roles, kind);
    if (role == NO_INDEX) {
        size_t length = 0;
        const char *name = bridge_metadata_kind_name(rules->context, kind, &length);
        role = find_role(INSTRUCTION_METADATA, COUNT_OF(INSTRUCTION_METADATA), name, length);
        map_put(rules->arena, &rules->metadata_roles, kind, role);
    }
    return (Role)role;
}

bool rules_allow_function_metadata(const Rules *rules, unsigned kind)
{
    size_t length = 0;
    const char *name = bridge_metadata_kind_name(rules->context, kind, &length);
    return is_listed(FUNCTION_METADATA, name, length);
}
