/* Records one execution of a site. Allocates nothing, takes no lock and calls no library.
 *
 * A site is recorded exactly at first, and then sampled. Each sample weighs as much as the gap
 * before it, so a share is one of the whole run even though the gaps grow.
 */
#include "record.h"

#include "table.h"

#include <stdarg.h>

enum {
    EXACT_EXECUTIONS = 200000,
    /* Measures a share of 10% to within a point, and is reached again each time the run doubles. */
    ENOUGH_SAMPLES = 2048,
    SHORTEST_MEAN_GAP = 16,
    LONGEST_MEAN_GAP = 4096,
    /* An operand is variable once more than this part of its samples has missed the table. */
    VARIABLE_ONE_IN = 16,
    /* Finding a slot costs several hits, so a variable operand tries on few of its misses. */
    ADMIT_ONE_IN = 8,
};

/* Stateless, so that threads share no generator and a run is repeatable. */
static inline uint64_t random_at(uint64_t now)
{
    return raw_mix(raw_mix(RAW_MAGIC, now), 0);
}

static inline bool is_variable(const ValueTable *table, uint64_t now)
{
    uint64_t misses = word_load(&table->misses);
    return misses > TABLE_SLOTS && misses * VARIABLE_ONE_IN > now;
}

static int count_miss(ValueTable *table, uint64_t value, uint64_t weight, uint64_t now)
{
    /* This only steers, so a lost update does no harm. */
    word_store(&table->misses, word_load(&table->misses) + weight);
    if (weight == 1 && is_variable(table, now) && random_at(now) % ADMIT_ONE_IN != 0)
        return NO_SLOT;
    return tailor_table_admit(table, value, weight, now);
}

static inline int count_value(ValueTable *table, uint64_t value, uint64_t weight, uint64_t now)
{
    int slot = table_hit(table, value, weight);
    return slot != NO_SLOT ? slot : count_miss(table, value, weight, now);
}

/* The passing values of a variable operand would scatter what the other operands have in common. */
static inline bool joins_combination(const ValueTable *table, int slot, uint64_t now)
{
    return !is_variable(table, now) ||
           tally_count(word_load(&table->tallies[slot])) * VARIABLE_ONE_IN > now;
}

/* Returns the site's samples, this one included. */
__attribute__((always_inline)) static inline uint64_t
count_operands(SiteState *site, uint64_t weight, uint32_t operand_count, va_list *operands)
{
    uint64_t now = word_add(&site->samples, weight);
    Combination combination = {0};
    uint32_t members = 0;
    for (uint32_t i = 0; i < operand_count; i++) {
        uint64_t value = va_arg(*operands, uint64_t);
        int slot = count_value(&site->tables[i], value, weight, now);
        if (operand_count > 1 && i < COMBINED_OPERANDS && slot != NO_SLOT &&
            joins_combination(&site->tables[i], slot, now)) {
            combination_add(&combination, i, slot, value);
            members++;
        }
    }
    if (members > 1)
        count_value(&site->tables[operand_count], combination_key(combination), weight, now);
    return now;
}

static inline bool keeps_hitting(const SiteState *site, uint32_t operand_count)
{
    for (uint32_t i = 0; i < operand_count; i++) {
        /* In this order: against an older total, other threads' misses could seem too many. */
        uint64_t misses = word_load(&site->tables[i].misses);
        uint64_t samples = word_load(&site->samples);
        if (misses <= samples - samples / 4)
            return true;
    }
    return false;
}

static void start_gap(SiteState *site, uint64_t now)
{
    uint64_t mean = now / ENOUGH_SAMPLES + SHORTEST_MEAN_GAP;
    uint32_t limit = 2 * (mean < LONGEST_MEAN_GAP ? (uint32_t)mean : LONGEST_MEAN_GAP);
    /* Any length is as likely as the next, so no period in the program can keep step. */
    uint32_t gap = (uint32_t)(((random_at(now) >> 32) * limit) >> 32);
    word_store(&site->gap, gap);
    *(volatile uint32_t *)&site->countdown = gap;
}

void tailor_profile_sample(SiteState *site, uint32_t operand_count, ...)
{
    /* Of the threads that find the countdown at 0 together, one accounts for the gap. */
    uint64_t gap = word_load(&site->gap);
    uint64_t weight = gap != 0 && word_replace(&site->gap, gap, 0) ? gap + 1 : 1;

    va_list operands;
    va_start(operands, operand_count);
    uint64_t now = count_operands(site, weight, operand_count, &operands);
    va_end(operands);

    if (now >= ENOUGH_SAMPLES && (now >= EXACT_EXECUTIONS || !keeps_hitting(site, operand_count)))
        start_gap(site, now);
}

void tailor_profile_record(SiteState *site, uint32_t operand_count, ...)
{
    va_list operands;
    va_start(operands, operand_count);
    count_operands(site, 1, operand_count, &operands);
    va_end(operands);
}

void tailor_site_reset(SiteState *site, size_t operand_count)
{
    /* Writing to a site that never ran would only make the system find memory for it. */
    if (site->samples == 0)
        return;
    volatile unsigned char *bytes = (unsigned char *)site;
    for (size_t i = 0; i < site_state_bytes(operand_count); i++)
        bytes[i] = 0;
}
