/* The merger's state: one candidate for each defined function, and what is known about it. */
#ifndef TAILOR_MERGE_MERGER_H
#define TAILOR_MERGE_MERGER_H

#include "merge/body.h"
#include "merge/effort.h"
#include "merge/heat.h"
#include "merge/reason.h"
#include "merge/similar.h"
#include "merge/target.h"
#include "merge/usage.h"
#include "report/report.h"

typedef struct {
    LLVMValueRef function; /* NULL once it has been merged away, though a thunk may remain */
    Arena arena;           /* holds `body` */
    int64_t slot_bytes;    /* in its frame, as a plan predicts them; -1 until needed */
    const Body *body;      /* NULL until needed, and again when the code changes */
    Sketch sketch;
    bool is_sketched;
    TrueSize size;
    bool is_measured;
    Usage usage;
    uint32_t usage_age;   /* the merger's age when `usage` was found, plus 1 */
    uint32_t changed_at;  /* the merger's age when the code last changed */
    uint32_t originals;   /* how many of the module's own functions it stands for */
    uint32_t height;      /* callees are lower than their callers */
    int64_t frame_growth; /* of the original whose stack use has grown most */
    bool is_refused;
    bool is_recursive;
    bool loops_by_tail_calls;
    bool is_for_speed;
    Heat *heat;            /* NULL for a shared body, and for all if none is compiled for speed */
    const double *weights; /* for the steps of `body`; NULL unless it is for speed and has heat */
    Miss miss;
} Candidate;

typedef struct {
    uint64_t bytes;
    uint64_t frame_bytes;
} ProbeSize;

typedef struct {
    Arena arena;
    LLVMModuleRef module;
    const Options *options;
    Effort effort; /* of the search that is under way */
    Report *report;
    Target target; /* borrowed */
    Rules rules;
    KeyTable keys;
    VECTOR(Candidate *) candidates;
    Map by_function;
    uint64_t built_steps; /* of the bodies built since all were last dropped */
    uint32_t age;         /* merges made so far */
    /* In instructions: the module's size, and what has been compiled to measure it. */
    uint64_t module_work;
    uint64_t compiled_work;
    /* Functions with equal machine hashes, which the linker may fold: see fold.h. */
    Map twins_by_hash;
    VECTOR(IndexList) twins;
    /* Sizes of calls and thunks: see draft.h. */
    Map probes_by_key;
    VECTOR(ProbeSize) probes;
} Merger;

/* The merger must stay where it is until it is destroyed. */
bool merger_create(Merger *merger, LLVMModuleRef module, const Options *options,
                   const Target *target, Report *report, Error *error);
void merger_destroy(Merger *merger);
Candidate *merger_add(Merger *merger, LLVMValueRef function);

static inline Candidate *merger_at(const Merger *merger, uint32_t candidate)
{
    return merger->candidates.items[candidate];
}

/* Whether the candidate can still be merged. */
static inline bool merger_is_open(const Merger *merger, uint32_t candidate)
{
    return merger_at(merger, candidate)->function && !merger_at(merger, candidate)->is_refused;
}

/* Whether -ftailor-bisect allows no further merge. */
bool merger_is_done(const Merger *merger);
/* Whether measuring has taken the time that the effort allows. */
bool merger_is_tired(const Merger *merger);
/* size_measure, charged to the merger's budget. */
bool merger_compile(Merger *merger, const LLVMValueRef *globals, size_t count, TrueSize *sizes);
/* For open candidates. Valid until the next merge or merger_drop_bodies. */
const Body *merger_body(Merger *merger, uint32_t index);
/* For open candidates. Valid until the next merge. */
const Sketch *merger_sketch(Merger *merger, uint32_t index);
/* Frees all bodies if they have come to take much memory. No plan or group may be in use. */
void merger_drop_bodies(Merger *merger);
/* The body of `function`, which is the candidate's own or a copy of it. */
const Body *merger_build_body(Merger *merger, Arena *arena, LLVMValueRef function,
                              const Candidate *candidate);
/* NULL for a candidate that is not compiled for speed. Valid as long as its body. */
const double *merger_weights(Merger *merger, uint32_t index);
/* Whether it is compiled for speed and cannot afford even one more instruction on entry. */
bool merger_is_too_hot(Merger *merger, uint32_t index);
Usage merger_usage(Merger *merger, uint32_t index);
/* Gives each its true size, or refuses it if it has none. Returns whether all have one. */
bool merger_measure(Merger *merger, const uint32_t *candidates, size_t count);
/* Forgets what was known about the code of a function, or of all that refer to a value. */
void merger_note_change(Merger *merger, LLVMValueRef function);
void merger_note_users_change(Merger *merger, LLVMValueRef value);
bool merger_outgrows_frame_limit(const Merger *merger, uint32_t index, int64_t growth_bytes);
/* By how much the candidate's frame may still grow. */
int64_t merger_frame_allowance(const Merger *merger, uint32_t index);
/* Takes a merged member out of the search. */
void merger_retire(Merger *merger, uint32_t index);
/* Keeps the most telling miss: a measured one outranks a guess. */
void merger_note_miss(Merger *merger, uint32_t index, Miss miss);

#endif
