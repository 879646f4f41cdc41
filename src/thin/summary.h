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
    bool is_weak;
} Mention;

typedef struct {
    uint64_t section; /* by hash_string */
    uint32_t traits;  /* an object has one section of that name for each value */
} SectionEntry;

typedef VECTOR(uint64_t) NameList; /* by hash_string */

typedef struct {
    Arena arena;
    const ResolvedInput *input;
    uint64_t instructions;
    uint64_t compatibility; /* equal for modules that can be joined */
    bool keeps_its_place;   /* it has constructors or data that the linker lays out in order */
    bool follows_gap;       /* in its place, it cannot share an object with an earlier module */
    bool has_assembly;      /* that may name or define a symbol */
    bool stays_alone;
    bool is_split; /* see bridge_module_is_split */
    VECTOR(Sketch) sketches;
    VECTOR(Mention) mentions; /* of every symbol that is not local */
    NameList static_names;    /* as in the source */
    NameList assembly_words;  /* from its functions */
    VECTOR(SectionEntry) section_entries;
    StringList settings; /* from its compile step */
} ModuleSummary;

typedef VECTOR(ModuleSummary) SummaryList;

/* Fills a summary that is zeroed but for its input. */
bool summary_of_module(ModuleSummary *summary, LLVMModuleRef module, bool is_for_executable,
                       Error *error);

/* Functions, variables, aliases and ifuncs. */
ValueList summary_globals(Arena *arena, LLVMModuleRef module);
/* An imported copy is no definition. */
bool summary_is_defined(LLVMValueRef global);
/* Where the suffix starts with which ThinLTO exports a static, or NULL. */
const char *summary_export_suffix(LLVMValueRef global);
/* Whether a static of this name would catch the library calls that LLVM adds to its object. */
bool summary_hides_library(LLVMValueRef global);

#endif
