/* Decides which value leaves a full table.
 *
 * A newcomer starts from its own weight and inherits nothing, so counts never overestimate. It may
 * stay while it makes up a fair share of the samples since it came in, however late that was. The
 * highest counts are never displaced.
 */
#include "table.h"

enum {
    /* Keeps the values that reach the 10% of a semi-invariant, with room for chance. */
    RARE_ONE_IN = 16,
};

/* An empty slot, else the lowest count among the rare values outside the top. */
static int choose_slot(const ValueTable *table, const uint64_t *tallies, uint64_t now)
{
    int chosen = NO_SLOT;
    uint64_t lowest = UINT64_MAX;
    for (int slot = 0; slot < TABLE_SLOTS; slot++) {
        if (tallies[slot] == 0)
            return slot;
        uint64_t count = tally_count(tallies[slot]);
        bool is_rare = word_load(&table->births[slot]) + count * RARE_ONE_IN < now;
        if (count != 0 && count < lowest && is_rare) {
            chosen = slot;
            lowest = count;
        }
    }

    int no_lower = 0;
    for (int slot = 0; slot < TABLE_SLOTS; slot++)
        no_lower += tally_count(tallies[slot]) >= lowest;
    return no_lower > TOP_VALUES ? chosen : NO_SLOT;
}

int tailor_table_admit(ValueTable *table, uint64_t value, uint64_t weight, uint64_t now)
{
    for (;;) {
        uint64_t tallies[TABLE_SLOTS];
        for (int slot = 0; slot < TABLE_SLOTS; slot++)
            tallies[slot] = word_load(&table->tallies[slot]);
        int slot = choose_slot(table, tallies, now);
        if (slot == NO_SLOT)
            return NO_SLOT;

        /* A generation without a count claims the slot. It is odd, so that it is never 0. */
        uint64_t claim = (((tallies[slot] >> COUNT_BITS) + 2) | 1) << COUNT_BITS;
        if (!word_replace(&table->tallies[slot], tallies[slot], claim))
            continue;
        uint64_t displaced = word_load(&table->values[slot]);
        word_store(&table->values[slot], value);
        word_store(&table->births[slot], now);
        word_store(&table->tallies[slot], claim + weight);

        /* Threads that met a value at the same moment have each given it a slot. */
        if (tallies[slot] != 0)
            table_hit(table, displaced, tally_count(tallies[slot]));
        return slot;
    }
}
