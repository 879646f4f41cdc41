#include "cost/diff_reasons.h"

#include "support/hash.h"

#include <stdlib.h>

enum {
    /* For loops and for calls alike: more would bury the one that matters. */
    MOST_SENTENCES = 3,
};

/* Editing a branch moves guessed frequencies by less than this. */
static const double CLEARLY_MORE = 1.25;

typedef struct {
    const DigestLoop *loop;
    uint32_t depth;
    uint32_t line_offset; /* from the start of its function */
    const DigestLoop *partner;
} OutlineLoop;

typedef struct {
    DigestCall call;
    uint64_t key; /* the same in both versions */
    double weight;
    const char *sentence;
} OutlineCall;

/* The loops and calls of a function, and of those that it absorbs. */
typedef struct {
    VECTOR(OutlineLoop) loops;
    VECTOR(OutlineCall) calls;
    Map call_by_key;
    uint32_t depth;
} Outline;

static void add_call(Arena *arena, Outline *outline, const Version *version, DigestCall call)
{
    uint64_t key =
        call.callee == NO_INDEX ? hash_string(0, call.name) : diff_old_place(version, call.callee);
    uint32_t place = map_get(&outline->call_by_key, key);
    if (place >= outline->calls.count) {
        map_put(arena, &outline->call_by_key, key, (uint32_t)outline->calls.count);
        VECTOR_PUSH(arena, &outline->calls, (OutlineCall){.call = call, .key = key});
        return;
    }
    DigestCall *known = &outline->calls.items[place].call;
    known->frequency += call.frequency;
    known->place = call.depth > known->depth ? call.place : known->place;
    known->depth = MAX(known->depth, call.depth);
}

static Outline outline_of(Arena *arena, const Version *version, uint32_t root)
{
    Outline outline = {0};
    Map seen = {0};
    VECTOR(DigestCall) queue = {0};
    VECTOR_PUSH(arena, &queue, (DigestCall){.callee = root, .frequency = 1});
    for (size_t at = 0; at < queue.count; at++) {
        DigestCall way = queue.items[at];
        const DigestFunction *function = &version->functions[way.callee];
        for (size_t i = 0; i < function->loops.count; i++) {
            const DigestLoop *loop = &function->loops.items[i];
            VECTOR_PUSH(arena, &outline.loops,
                        (OutlineLoop){loop, way.depth + loop->depth,
                                      loop->place.line - function->place.line, NULL});
            outline.depth = MAX(outline.depth, way.depth + loop->depth);
        }
        for (size_t i = 0; i < function->callees.count; i++) {
            DigestCall call = function->callees.items[i];
            call.depth += way.depth;
            call.frequency *= way.frequency;
            if (call.callee == NO_INDEX || version->partners[call.callee] != NO_INDEX) {
                add_call(arena, &outline, version, call);
            } else if (diff_absorbs(version, &call) && map_get(&seen, call.callee) == NO_INDEX) {
                map_put(arena, &seen, call.callee, 0);
                VECTOR_PUSH(arena, &queue, call);
            }
        }
    }
    return outline;
}

typedef enum {
    ALIKE_IN_CODE_AND_LINE,
    ALIKE_IN_CODE,
    ALIKE_IN_LINE,
    ALIKE_IN_DEPTH,
    ALIKE_IN_NOTHING,
} LoopLikeness;

static uint64_t loop_key(const OutlineLoop *loop, LoopLikeness likeness)
{
    switch (likeness) {
    case ALIKE_IN_CODE_AND_LINE:
        return hash_add(loop->loop->fingerprint, loop->line_offset);
    case ALIKE_IN_CODE:
        return loop->loop->fingerprint;
    case ALIKE_IN_LINE:
        return hash_add(loop->depth, loop->line_offset);
    case ALIKE_IN_DEPTH:
        return loop->depth;
    case ALIKE_IN_NOTHING:
        break;
    }
    return 0;
}

static void pair_loops(Arena *arena, Outline *before, Outline *after, LoopLikeness likeness)
{
    Map first = {0};
    uint32_t *next = ARENA_NEW(arena, uint32_t, before->loops.count);
    for (uint32_t i = (uint32_t)before->loops.count; i-- > 0;) {
        if (before->loops.items[i].partner)
            continue;
        uint64_t key = loop_key(&before->loops.items[i], likeness);
        next[i] = map_get(&first, key);
        map_put(arena, &first, key, i);
    }
    for (size_t i = 0; i < after->loops.count; i++) {
        OutlineLoop *loop = &after->loops.items[i];
        uint32_t found = map_get(&first, loop_key(loop, likeness));
        if (loop->partner || found == NO_INDEX)
            continue;
        loop->partner = before->loops.items[found].loop;
        before->loops.items[found].partner = loop->loop;
        map_put(arena, &first, loop_key(loop, likeness), next[found]);
    }
}

static const char *describe_place(Arena *arena, SourcePlace place)
{
    const char *text =
        place.file && place.line ? arena_format(arena, " at %s:%u", place.file, place.line) : "";
    if (!place.inlined_from)
        return text;
    return arena_format(arena, "%s (inlined from %s)", text,
                        digest_brief_name(arena, place.inlined_from));
}

/* Must precede setting the finding's own flag. */
static void note_origin(Findings *findings, SourcePlace place)
{
    bool is_first = !findings->has_more_loops && !findings->has_looped_call;
    bool agrees = findings->inlined_from && place.inlined_from &&
                  strcmp(findings->inlined_from, place.inlined_from) == 0;
    findings->inlined_from = is_first || agrees ? place.inlined_from : NULL;
}

/* NULL if it is no worse than its partner. */
static const char *describe_loop(Arena *arena, const OutlineLoop *entry)
{
    const DigestLoop *loop = entry->loop;
    if (!entry->partner)
        return arena_format(arena, "a new loop%s%s", describe_place(arena, loop->place),
                            entry->depth > 1 ? ", inside another" : "");
    bool are_guesses = loop->source == TRIPS_GUESSED && entry->partner->source == TRIPS_GUESSED;
    if (are_guesses || loop->trips < entry->partner->trips * CLEARLY_MORE)
        return NULL;
    return arena_format(arena, "more iterations of the loop%s: %.4g instead of %.4g",
                        describe_place(arena, loop->place), loop->trips, entry->partner->trips);
}

static bool is_said(const Findings *findings, const char *sentence)
{
    for (size_t i = 0; i < findings->sentences.count; i++)
        if (strcmp(findings->sentences.items[i], sentence) == 0)
            return true;
    return false;
}

static void compare_loops(Arena *arena, const Outline *before, const Outline *after,
                          Findings *findings)
{
    for (size_t i = 0; i < after->loops.count && findings->sentences.count < MOST_SENTENCES; i++) {
        const char *sentence = describe_loop(arena, &after->loops.items[i]);
        /* Vectorizing makes several loops of one. */
        if (!sentence || is_said(findings, sentence))
            continue;
        VECTOR_PUSH(arena, &findings->sentences, sentence);
        note_origin(findings, after->loops.items[i].loop->place);
        findings->has_more_loops = true;
    }
    if (before->depth && after->depth > before->depth)
        VECTOR_PUSH(arena, &findings->sentences,
                    arena_format(arena, "a deeper nest: %u loops instead of %u", after->depth,
                                 before->depth));
    findings->has_more_loops = findings->sentences.count > 0;
}

/* `old` is NULL for a new call. Returns NULL if it is no worse than before. */
static const char *describe_call(Arena *arena, const DigestCall *old, const DigestCall *call)
{
    /* Which targets a pointer has is no doing of this function's. */
    if (old ? call->frequency <= old->frequency * CLEARLY_MORE : call->is_indirect)
        return NULL;
    const char *name = digest_brief_name(arena, call->name);
    if (!old)
        return arena_format(arena, "a new call to %s%s%s", name, describe_place(arena, call->place),
                            call->depth ? ", in a loop" : "");
    if (call->depth > old->depth)
        return arena_format(arena, "the call to %s moved into a%s loop%s", name,
                            old->depth ? " deeper" : "", describe_place(arena, call->place));
    return arena_format(arena, "calls %s more often: %.3g times instead of %.3g", name,
                        call->frequency, old->frequency);
}

static int compare_weights(const void *left, const void *right)
{
    const OutlineCall *a = left;
    const OutlineCall *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->key, b->key);
}

static const DigestCall *find_call(const Outline *outline, uint64_t key)
{
    uint32_t place = map_get(&outline->call_by_key, key);
    return place < outline->calls.count ? &outline->calls.items[place].call : NULL;
}

static void compare_calls(Arena *arena, const Outline *before, const Outline *after,
                          const double *prices, Findings *findings)
{
    VECTOR(OutlineCall) worse = {0};
    for (size_t i = 0; i < after->calls.count; i++) {
        OutlineCall entry = after->calls.items[i];
        const DigestCall *old = find_call(before, entry.key);
        entry.sentence = describe_call(arena, old, &entry.call);
        if (!entry.sentence)
            continue;
        entry.weight = (entry.call.frequency - (old ? old->frequency : 0)) *
                       (entry.call.callee == NO_INDEX ? 1 : prices[entry.key]);
        if (entry.call.depth > (old ? old->depth : 0) && !entry.call.is_indirect) {
            note_origin(findings, entry.call.place);
            findings->has_looped_call = true;
            findings->looped_calls += entry.weight;
        }
        VECTOR_PUSH(arena, &worse, entry);
    }
    if (worse.count)
        qsort(worse.items, worse.count, sizeof(OutlineCall), compare_weights);
    for (size_t i = 0; i < MIN(worse.count, MOST_SENTENCES); i++)
        VECTOR_PUSH(arena, &findings->sentences, worse.items[i].sentence);
    for (size_t i = 0; i < before->calls.count; i++) {
        const OutlineCall *old = &before->calls.items[i];
        findings->lost_callee |= !old->call.is_indirect && !find_call(after, old->key) &&
                                 (old->call.callee != NO_INDEX || old->call.depth);
    }
}

Findings diff_find_reasons(Arena *arena, const Matching *matching, uint32_t function,
                           const double *prices)
{
    Arena scratch = {0};
    Outline before = outline_of(&scratch, &matching->before, matching->after.partners[function]);
    Outline after = outline_of(&scratch, &matching->after, function);
    for (LoopLikeness likeness = 0; likeness <= ALIKE_IN_NOTHING; likeness++)
        pair_loops(&scratch, &before, &after, likeness);
    Findings findings = {0};
    compare_loops(arena, &before, &after, &findings);
    compare_calls(arena, &before, &after, prices, &findings);
    arena_release(&scratch);
    return findings;
}
