/* Every decision and every refusal of one run. Needs no LLVM. */
#ifndef TAILOR_REPORT_REPORT_H
#define TAILOR_REPORT_REPORT_H

#include "model/features.h"
#include "specialize/saved_plan.h"
#include "support/arena.h"
#include "support/error.h"
#include "support/map.h"

#include <stdint.h>

enum {
    REPORT_FORMAT = 1,
    /* That `code` lists: about 12 MB of JSON. */
    REPORT_MOST_FUNCTIONS = 50000,
    /* Of the alignments' text. Past it, a merge has only its counts of lines. */
    REPORT_MOST_ALIGNMENT_BYTES = 4 << 20,
};

typedef struct {
    const char *name; /* the symbol, mangled */
    const char *file; /* NULL when unknown */
    uint32_t line;    /* 0 when unknown */
} ReportFunction;

typedef struct {
    ReportFunction function;
    uint64_t bytes;       /* before merging; 0 if the linker would have folded it away */
    uint64_t frame_bytes; /* before merging */
    uint32_t calls_rewritten;
    bool thunk;
    uint64_t charge_bytes; /* its part of the merge's */
} ReportMember;

/* One line of the members' code, side by side. Exactly one field is set. */
typedef struct {
    const char *shared;       /* the text, if all members have the same */
    const char *const *cells; /* for each member; NULL for one that passes the line by */
    uint32_t omitted;         /* stands for so many lines that are not listed */
} ReportLine;

typedef struct {
    VECTOR(ReportLine) lines;
    /* Of all lines, listed or not: */
    uint32_t shared;    /* the same in all members */
    uint32_t differing; /* in all members, with other operands */
    uint32_t partial;   /* in only some members */
} ReportAlignment;

typedef struct {
    uint32_t index;     /* from 1: the smallest -ftailor-bisect value that applies it */
    const char *kind;   /* "identical", "constants" or "aligned" */
    const char *merged; /* the function that now holds the code */
    const ReportMember *members;
    size_t member_count;
    uint64_t bytes_before;
    uint64_t bytes_after; /* body, tables, thunks and the growth of call sites */
    uint64_t frame_bytes;
    uint64_t frame_growth; /* for the member whose stack use grew most */
    const char *aligner;   /* "progressive" or "exact"; NULL when none was needed */
    const char *constants; /* how differing constants arrive: "arguments", "inside"; or NULL */
    uint64_t charge_bytes; /* set against the saving, for the run time that the merge adds */
    const ReportAlignment *alignment; /* NULL unless a report was asked for */
} ReportMerge;

/* A saving other than a merge of whole functions. */
typedef struct {
    uint32_t index;     /* as for a merge */
    const char *kind;   /* "region", "branches", "inline" or a choice for the code generator */
    const char *shared; /* the function that was made or inlined; else NULL */
    const ReportFunction *functions; /* whose code changed */
    size_t function_count;
    uint32_t places; /* where it changed */
    uint64_t bytes_before;
    uint64_t bytes_after;
} ReportRewrite;

typedef struct {
    const char *operand; /* for people: "argument 2" */
    const char *value;
} ReportValue;

typedef struct {
    const ReportValue *values;
    size_t value_count;
    double share; /* of the executions in training that had these values */
} ReportVariant;

typedef struct {
    const char *value;
    double share;
} ReportBar;

/* The most frequent values that one operand had in training. */
typedef struct {
    const char *operand;
    VECTOR(ReportBar) bars;
} ReportHistogram;

typedef struct {
    uint32_t index;          /* as for a merge; 0 for a candidate that was refused */
    const char *kind;        /* "call", "loop", "load" or "constants" */
    ReportFunction function; /* whose code is copied, with the place of the guard */
    const char *caller;      /* of a call; else NULL */
    const ReportVariant *variants;
    size_t variant_count;
    double expected_gain_percent; /* of the whole program's work; 0 if it had no trial */
    uint64_t added_bytes;         /* estimated */
    double work_percent;          /* the part of the whole program's work that its code does */
    uint64_t executions;          /* in training */
    VECTOR(ReportHistogram) histograms;
} ReportSpecialization;

/* One way to specialize a site. */
typedef struct {
    PlanEntry entry;
    uint32_t chosen;     /* its place among those that were applied, from 1; else 0 */
    IndexList conflicts; /* the choices that it excludes */
    double predicted_percent;
    double work_percent;
    FeatureList features;
} ReportChoice;

typedef struct {
    const char *reason; /* a stable name such as "varargs" or "no-saving" */
    const char *detail; /* a sentence for people */
    const ReportFunction *functions;
    size_t function_count;
    uint64_t bytes_before; /* both 0 when nothing was measured */
    uint64_t bytes_after;
    const ReportSpecialization *candidate; /* NULL unless the specializer refused it */
} ReportSkip;

typedef enum {
    DROPPED_TRANSFORMATION, /* applied, found invalid and undone */
    DROPPED_TRIAL,          /* built aside, and never applied */
    DROPPED_STEP,           /* undone with all that it did */
} DroppedScope;

/* Work whose result failed LLVM's verifier. */
typedef struct {
    const char *step; /* a stable name such as "merge" or "cold" */
    DroppedScope scope;
    uint32_t
        index; /* a -ftailor-bisect value that reaches it, as one less does not; 0 for a step */
    StringList functions;
    const char *finding; /* the verifier's first complaint, or NULL */
} ReportDropped;

/* A function as Tailor left it. */
typedef struct {
    ReportFunction function;
    uint64_t bytes;
    double cost;      /* of a run, without its callees, in the estimate's units */
    bool is_measured; /* its bytes come from the code generator */
    bool is_profiled; /* its cost comes from the counts of a profile */
} ReportCode;

/* A zeroed Report is empty. All that it points to lives in `arena`. */
typedef struct {
    Arena arena;
    const char *target;        /* the triple; NULL when the link held no bitcode */
    uint32_t functions;        /* defined before merging */
    uint32_t functions_merged; /* how many of those went into a merge */
    uint32_t transformations;  /* applied so far, for -ftailor-bisect */
    double training_work;      /* what the specializer's percentages are of; 0 without a profile */
    VECTOR(ReportMerge) merges;
    VECTOR(ReportRewrite) rewrites;
    VECTOR(ReportSpecialization) specializations;
    VECTOR(ReportSkip) skipped;
    VECTOR(ReportDropped) dropped;
    bool lists_choices;
    VECTOR(ReportChoice) choices;
    /* Gathered only when a report was asked for: */
    VECTOR(ReportCode) code; /* the largest functions */
    uint32_t code_functions; /* these two count the unlisted as well */
    uint64_t code_bytes;
    uint64_t alignment_bytes; /* of the text that the merges list so far */
    StringList warnings;      /* for the front end to show */
} Report;

/* Negative when forced merges made the code larger. */
int64_t report_bytes_saved(const Report *report);
int64_t report_rewrite_bytes_saved(const Report *report);

/* Writes JSON atomically. If `path` is a folder (or ends in a slash), the file in it is named
 * after `output_name`, the linked file, which may be NULL. */
bool report_write(const Report *report, const char *path, const char *output_name, Error *error);

#endif
