/* What instrumented code and the runtime agree on: the data in memory, and the calls. */
#ifndef TAILOR_RUNTIME_LAYOUT_H
#define TAILOR_RUNTIME_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

enum {
    TOP_VALUES = 8,
    /* The spare slots let a new value prove itself without displacing one of the top. */
    TABLE_SLOTS = TOP_VALUES + 4,
    /* A combination names a slot for each of a site's first operands, in four bits. */
    COMBINED_OPERANDS = 8,
    SLOT_BITS = 4,
    MAX_OPERANDS = 32,
};

/* Zeroed, it is empty. */
typedef struct {
    uint64_t misses;
    uint64_t values[TABLE_SLOTS];
    uint64_t tallies[TABLE_SLOTS]; /* a count, under a generation that changes with the value */
    uint64_t births[TABLE_SLOTS];  /* the site's samples when the value came in */
} ValueTable;

typedef struct {
    uint32_t countdown; /* executions to pass over; instrumented code decrements it */
    uint32_t unused;
    uint64_t gap; /* what the countdown started from */
    uint64_t samples;
    ValueTable tables[]; /* one for each operand, then one for combinations if there are several */
} SiteState;

typedef enum {
    OPERAND_BITS,
    OPERAND_FUNCTION,
    OPERAND_POINTER,
} OperandClass;

/* Every field has the size of a pointer. */
typedef struct ProfiledModule {
    struct ProfiledModule *next;
    const char *folder;
    const char *manifest;
    uintptr_t manifest_bytes;
    uint64_t *counters;
    const uint32_t *counter_counts; /* for each function */
    uintptr_t function_count;
    SiteState *sites;      /* their states, one after another */
    const uint8_t *shapes; /* for each site, its number of operands and then their classes */
    uintptr_t site_count;
    void (*const *targets)(void); /* the functions whose address is taken */
    uintptr_t target_count;
} ProfiledModule;

static inline size_t site_table_count(size_t operand_count)
{
    return operand_count + (operand_count > 1);
}

static inline size_t site_state_bytes(size_t operand_count)
{
    return sizeof(SiteState) + site_table_count(operand_count) * sizeof(ValueTable);
}

typedef struct {
    size_t index;
    SiteState *state;
    const uint8_t *shape;
} SiteCursor;

static inline SiteCursor first_site(const ProfiledModule *module)
{
    return (SiteCursor){0, module->sites, module->shapes};
}

static inline void next_site(SiteCursor *site)
{
    site->index++;
    site->state = (SiteState *)((char *)site->state + site_state_bytes(site->shape[0]));
    site->shape += 1 + site->shape[0];
}

/* Called by a constructor. Recording may start before it. */
void tailor_profile_register(ProfiledModule *module);
/* Both take a uint64_t for each operand. The first also sets the countdown. */
void tailor_profile_sample(SiteState *site, uint32_t operand_count, ...);
void tailor_profile_record(SiteState *site, uint32_t operand_count, ...);

#endif
