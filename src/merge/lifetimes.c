/* Markers let the code generator overlay slots, but a wrong one destroys a live slot, and members
 * that share a row rarely have the same markers before it. So all markers are made anew:
 *
 *   - A slot is alive in a row if it may be for any of the row's members.
 *   - It starts before such a row, unless some member carries a value in it there. A member whose
 *     own start is lost that way gets one at the last row on its path that allows it.
 *   - It ends before a row where it is dead, if it is alive on any way there.
 *
 * So even the paths that no member takes have their ends. The code generator cannot tell those
 * apart, and one of them left open would keep the slot from being overlaid.
 */
#include "merge/lifetimes.h"

#include <stdlib.h>

enum {
    BITS_PER_WORD = 64,
};

typedef struct {
    uint32_t variable;
    uint64_t size_bytes;
} Slot;

/* A set has a bit for each slot, in `words` words. A table has one set for each row or step. */
typedef struct {
    Plan *plan;
    Arena scratch;
    VECTOR(Slot) slots; /* the largest first */
    uint32_t *bits;     /* for each variable that is a slot */
    size_t words;
    uint64_t *alive;
    uint64_t *carried; /* alive, and holding a value from before the row */
    uint64_t *arrives; /* alive on some way into the row */
} Lives;

static bool has_bit(const uint64_t *set, size_t bit)
{
    return set[bit / BITS_PER_WORD] >> bit % BITS_PER_WORD & 1U;
}

static void add_bit(uint64_t *set, size_t bit)
{
    set[bit / BITS_PER_WORD] |= (uint64_t)1 << bit % BITS_PER_WORD;
}

static bool add_bits(uint64_t *word, uint64_t bits)
{
    bool changed = (bits & ~*word) != 0;
    *word |= bits;
    return changed;
}

static int compare_slots(const void *left, const void *right)
{
    const Slot *a = left;
    const Slot *b = right;
    return a->size_bytes != b->size_bytes ? COMPARE(b->size_bytes, a->size_bytes)
                                          : COMPARE(a->variable, b->variable);
}

static void number_slots(Lives *lives)
{
    const Plan *plan = lives->plan;
    for (uint32_t i = 0; i < plan->variables.count; i++)
        if (plan->variables.items[i].is_slot)
            VECTOR_PUSH(&lives->scratch, &lives->slots,
                        (Slot){i, plan->variables.items[i].size_bytes});
    if (lives->slots.count)
        qsort(lives->slots.items, lives->slots.count, sizeof(Slot), compare_slots);
    lives->bits = ARENA_NEW(&lives->scratch, uint32_t, plan->variables.count);
    for (uint32_t i = 0; i < lives->slots.count; i++)
        lives->bits[lives->slots.items[i].variable] = i;
    lives->words = (lives->slots.count + BITS_PER_WORD - 1) / BITS_PER_WORD;
}

static uint64_t *new_table(Lives *lives, size_t sets)
{
    return arena_alloc(&lives->scratch, lives->words * sets, sizeof(uint64_t));
}

/* What is alive after a step's markers, for one word of a set. */
static uint64_t after_markers(const Lives *lives, const Member *member, size_t at, size_t word,
                              uint64_t alive)
{
    const Step *step = &member->body->steps.items[at];
    for (uint32_t i = 0; i < step->marker_count; i++) {
        uint32_t bit = lives->bits[member->variables[step->markers[i].slot]];
        uint64_t mask = (uint64_t)(bit / BITS_PER_WORD == word) << bit % BITS_PER_WORD;
        alive = step->markers[i].starts ? alive | mask : alive & ~mask;
    }
    return alive;
}

static uint32_t successor_count(const Step *step)
{
    return step->ends_block ? step->edge_count : 1;
}

static size_t successor(const Body *body, size_t at, uint32_t exit)
{
    return body->steps.items[at].ends_block ? body->steps.items[at].edges[exit].target : at + 1;
}

/* A table of the slots that start at each step. One without markers starts on entry. */
static uint64_t *find_starts(Lives *lives, const Member *member)
{
    const Body *body = member->body;
    uint64_t *starts = new_table(lives, body->steps.count);
    for (size_t at = 0; at < body->steps.count; at++)
        for (size_t word = 0; word < lives->words; word++)
            starts[at * lives->words + word] = after_markers(lives, member, at, word, 0);
    for (size_t i = 0; i < body->locals.count; i++) {
        if (body->locals.items[i].kind != LOCAL_SLOT)
            continue;
        if (body->locals.items[i].has_lifetime)
            lives->plan->variables.items[member->variables[i]].keeps_markers = true;
        else
            add_bit(starts, lives->bits[member->variables[i]]);
    }
    return starts;
}

static void add_lives(Lives *lives, const Member *member, const uint64_t *starts)
{
    const Body *body = member->body;
    size_t words = lives->words;
    uint64_t *alive = arena_copy(&lives->scratch, starts, words * body->steps.count, sizeof *alive);
    for (bool again = true; again;) {
        again = false;
        for (size_t at = 0; at < body->steps.count; at++) {
            for (uint32_t exit = 0; exit < successor_count(&body->steps.items[at]); exit++) {
                size_t next = successor(body, at, exit);
                for (size_t word = 0; word < words; word++) {
                    uint64_t own =
                        after_markers(lives, member, next, word, alive[at * words + word]);
                    again |= add_bits(&alive[next * words + word], own) && next <= at;
                }
            }
        }
    }
    for (size_t i = 0; i < words * body->steps.count; i++) {
        size_t in_row = member->rows[i / words] * words + i % words;
        lives->alive[in_row] |= alive[i];
        lives->carried[in_row] |= alive[i] & ~starts[i];
    }
}

/* Moves the member's starts back, past the rows where they would destroy a value. */
static void hoist_starts(Lives *lives, const Member *member, uint64_t *starts)
{
    const Body *body = member->body;
    size_t words = lives->words;
    for (bool again = true; again;) {
        again = false;
        for (size_t at = body->steps.count; at-- > 0;) {
            for (uint32_t exit = 0; exit < successor_count(&body->steps.items[at]); exit++) {
                size_t next = successor(body, at, exit);
                for (size_t word = 0; word < words; word++) {
                    uint64_t barred = starts[next * words + word] &
                                      lives->carried[member->rows[next] * words + word];
                    again |= add_bits(&starts[at * words + word], barred);
                    lives->alive[member->rows[at] * words + word] |= barred;
                }
            }
        }
    }
    /* A start that is barred even from the first row has no place left. */
    for (size_t bit = 0; bit < lives->slots.count; bit++)
        if (has_bit(starts, bit) && has_bit(&lives->carried[member->rows[0] * words], bit))
            lives->plan->variables.items[lives->slots.items[bit].variable].keeps_markers = false;
}

static void find_lives(Lives *lives)
{
    const Plan *plan = lives->plan;
    size_t words = lives->words;
    size_t row_count = 0;
    for (size_t i = 0; i < plan->order.count; i++)
        row_count = MAX(row_count, (size_t)plan->order.items[i] + 1);
    lives->alive = new_table(lives, row_count);
    lives->carried = new_table(lives, row_count);
    lives->arrives = new_table(lives, row_count);
    uint64_t **starts = ARENA_NEW(&lives->scratch, uint64_t *, plan->member_count);
    for (uint32_t i = 0; i < plan->member_count; i++) {
        starts[i] = find_starts(lives, &plan->members[i]);
        add_lives(lives, &plan->members[i], starts[i]);
    }
    for (uint32_t i = 0; i < plan->member_count; i++)
        hoist_starts(lives, &plan->members[i], starts[i]);
    for (size_t at = 0; at < plan->order.count; at++) {
        uint32_t from = plan->order.items[at];
        for (uint32_t exit = 0; exit < plan->rows[from].exit_count; exit++) {
            const Fork *fork = plan->rows[from].exits[exit];
            for (size_t i = 0; i < fork->arms.count * words; i++)
                lives->arrives[fork->arms.items[i / words].target * words + i % words] |=
                    lives->alive[from * words + i % words];
        }
    }
}

/* Returns for each slot those that are alive where it starts. */
static uint64_t *add_markers(Lives *lives)
{
    Plan *plan = lives->plan;
    size_t words = lives->words;
    uint64_t *meets = new_table(lives, lives->slots.count);
    for (size_t at = 0; at < plan->order.count; at++) {
        size_t row = plan->order.items[at];
        const uint64_t *alive = &lives->alive[row * words];
        for (size_t word = 0; word < words; word++) {
            uint64_t starts = alive[word] & ~lives->carried[row * words + word];
            uint64_t ends = ~alive[word] & lives->arrives[row * words + word];
            for (uint64_t left = starts | ends; left; left &= left - 1) {
                size_t bit = word * BITS_PER_WORD + (size_t)__builtin_ctzll(left);
                VECTOR_PUSH(plan->arena, &plan->rows[row].markers,
                            (Marker){lives->slots.items[bit].variable, has_bit(alive, bit)});
                for (size_t i = 0; has_bit(alive, bit) && i < words; i++)
                    meets[bit * words + i] |= alive[i];
            }
        }
    }
    return meets;
}

static bool may_share(const Lives *lives, const uint64_t *meets, size_t a, size_t b)
{
    const Variable *variables = lives->plan->variables.items;
    return variables[lives->slots.items[a].variable].keeps_markers &&
           variables[lives->slots.items[b].variable].keeps_markers &&
           !has_bit(meets + a * lives->words, b) && !has_bit(meets + b * lives->words, a);
}

/* As LLVM does it: each slot that is left takes in all the smaller ones that it can. */
static uint64_t overlaid_bytes(Lives *lives, const uint64_t *meets)
{
    size_t count = lives->slots.count;
    bool *is_placed = ARENA_NEW(&lives->scratch, bool, count);
    size_t *sharers = ARENA_NEW(&lives->scratch, size_t, count);
    uint64_t bytes = 0;
    for (size_t first = 0; first < count; first++) {
        size_t shared = 0;
        bytes += is_placed[first] ? 0 : lives->slots.items[first].size_bytes;
        for (size_t other = first; other < count && (shared || other == first); other++) {
            bool fits = !is_placed[other];
            for (size_t i = 0; fits && i < shared; i++)
                fits = may_share(lives, meets, sharers[i], other);
            if (fits)
                sharers[shared++] = other;
            is_placed[other] |= fits;
        }
    }
    return bytes;
}

uint64_t lifetimes_place(Plan *plan)
{
    Lives lives = {.plan = plan};
    number_slots(&lives);
    uint64_t bytes = lives.slots.count ? lives.slots.items[0].size_bytes : 0;
    /* A single slot has nothing to share with. */
    if (lives.slots.count > 1) {
        find_lives(&lives);
        bytes = overlaid_bytes(&lives, add_markers(&lives));
    }
    arena_release(&lives.scratch);
    return bytes;
}
