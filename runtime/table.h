/* The most frequent values of a stream, in fixed space and without locks. */
#ifndef TAILOR_RUNTIME_TABLE_H
#define TAILOR_RUNTIME_TABLE_H

#include "layout.h"
#include "raw_format.h"
#include "word.h"

enum {
    NO_SLOT = -1,
    COUNT_BITS = 48,
};

static inline uint64_t tally_count(uint64_t tally)
{
    return tally & ((UINT64_C(1) << COUNT_BITS) - 1);
}

/* Adds to the count of a value that the table holds. Returns its slot, or NO_SLOT.
 *
 * The generation in the tally makes the addition fail if the slot has meanwhile gone to another
 * value, so no value is ever credited with another's executions. */
static inline int table_hit(ValueTable *table, uint64_t value, uint64_t weight)
{
    for (int slot = 0; slot < TABLE_SLOTS; slot++) {
        while (word_load(&table->values[slot]) == value) {
            uint64_t tally = word_load(&table->tallies[slot]);
            if (tally_count(tally) == 0 || word_load(&table->values[slot]) != value)
                break;
            if (word_replace(&table->tallies[slot], tally, tally + weight))
                return slot;
        }
    }
    return NO_SLOT;
}

/* Returns the count of a slot, and its value; 0 if it is empty or changing. */
static inline uint64_t table_read(const ValueTable *table, int slot, uint64_t *value)
{
    uint64_t tally = word_load(&table->tallies[slot]);
    *value = word_load(&table->values[slot]);
    bool changed = (word_load(&table->tallies[slot]) ^ tally) >> COUNT_BITS;
    return changed ? 0 : tally_count(tally);
}

/* Gives a new value a slot, if one is free or held by a rare value. `now` is the site's samples. */
int tailor_table_admit(ValueTable *table, uint64_t value, uint64_t weight, uint64_t now);

/* A combination is kept as one value: each operand's slot plus one (0 where it takes no part),
 * under a hash of the values, which tells later whether the slots still hold them. */
typedef struct {
    uint32_t slots;
    uint64_t hash;
} Combination;

static inline void combination_add(Combination *combination, uint32_t operand, int slot,
                                   uint64_t value)
{
    combination->slots |= (uint32_t)(slot + 1) << (operand * SLOT_BITS);
    combination->hash = raw_mix(combination->hash, value);
}

static inline uint64_t combination_key(Combination combination)
{
    return combination.hash << 32 | combination.slots;
}

#endif
