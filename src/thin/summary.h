/* What the summary step keeps of a module, in far less memory than the module. */
#ifndef TAILOR_THIN_SUMMARY_H
#define TAILOR_THIN_SUMMARY_H

#include "merge/similar.h"
#include "thin/resolution.h"

typedef enum {
    MENTION_USE,
    MENTION_SHARED_DEFINITION, /* all copies of it are alike, as for a template */
    MENTION_DEFINITION,
} MentionKind;

typedef struct {
    uint64_t name; /* by hash_string */
    MentionKind kind;
} Mention;

typedef struct {
    Arena arena;
    const ResolvedInput *input;
    uint64_t instructions;
    uint64_t compatibility; /* equal for modules that can be joined */
    bool keeps_its_place;   /* it has constructors or data that the linker lays out in order */
    bool has_assembly;
    bool stays_alone;
    bool is_split; /* see bridge_module_is_split */
    VECTOR(Sketch) sketches;
    VECTOR(Mention) mentions; /* of every symbol that is not local */
    StringList settings;      /* from its compile step */
} ModuleSummary;

typedef VECTOR(ModuleSummary) SummaryList;

/* Fills a summary that is zeroed but for its input. */
bool summary_of_module(ModuleSummary *summary, LLVMModuleRef module, Error *error);

/* Functions, variables, aliases and ifuncs. */
ValueList summary_globals(Arena *arena, LLVMModuleRef module);
/* An imported copy is no definition. */
bool summary_is_defined(LLVMValueRef global);

#endif
