#include "merge/locations.h"

#include "llvm/debug.h"

#include <llvm-c/DebugInfo.h>

static LLVMContextRef context_of(LLVMValueRef function)
{
    return LLVMGetModuleContext(LLVMGetGlobalParent(function));
}

void locations_add_subprogram(const Plan *plan, LLVMValueRef shared, const char *suffix)
{
    for (uint32_t i = 0; i < plan->member_count; i++) {
        LLVMMetadataRef model = LLVMGetSubprogram(plan->members[i].body->function);
        if (!model)
            continue;
        size_t length = 0;
        const char *name = bridge_subprogram_name(model, &length);
        name = arena_format(plan->arena, "%s%s", arena_string(plan->arena, name, length), suffix);
        bridge_subprogram_create(shared, name, model);
        return;
    }
}

LLVMMetadataRef locations_unknown(LLVMValueRef function)
{
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    return subprogram
               ? LLVMDIBuilderCreateDebugLocation(context_of(function), 0, 0, subprogram, NULL)
               : NULL;
}

static LLVMMetadataRef inlined_into(LLVMValueRef shared, LLVMMetadataRef location)
{
    if (!location)
        return locations_unknown(shared);
    return LLVMDIBuilderCreateDebugLocation(
        context_of(shared), LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location),
        LLVMDILocationGetScope(location),
        inlined_into(shared, LLVMDILocationGetInlinedAt(location)));
}

static LLVMMetadataRef location_of(const Entry *entry)
{
    return entry->step->instruction ? LLVMInstructionGetDebugLoc(entry->step->instruction) : NULL;
}

/* The place in the member itself, rather than in what was inlined there. */
static LLVMMetadataRef outermost(LLVMMetadataRef location)
{
    while (location && LLVMDILocationGetInlinedAt(location))
        location = LLVMDILocationGetInlinedAt(location);
    return location;
}

static LLVMMetadataRef file_of(LLVMMetadataRef location)
{
    return LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
}

LLVMMetadataRef locations_of_row(const Row *row, LLVMValueRef shared)
{
    LLVMMetadataRef subprogram = LLVMGetSubprogram(shared);
    if (!subprogram)
        return NULL;
    if (row->entries.count == 1)
        return inlined_into(shared, location_of(&row->entries.items[0]));
    LLVMMetadataRef first = outermost(location_of(&row->entries.items[0]));
    for (size_t i = 0; i < row->entries.count; i++) {
        LLVMMetadataRef other = outermost(location_of(&row->entries.items[i]));
        if (!other || LLVMDILocationGetLine(other) != LLVMDILocationGetLine(first) ||
            file_of(other) != file_of(first))
            return locations_unknown(shared);
    }
    return LLVMDIBuilderCreateDebugLocation(context_of(shared), LLVMDILocationGetLine(first), 0,
                                            bridge_scope_in_file(subprogram, file_of(first)), NULL);
}

void locations_complete_call(LLVMValueRef call)
{
    if (!LLVMInstructionGetDebugLoc(call))
        LLVMInstructionSetDebugLoc(call, locations_unknown(function_of(call)));
}
