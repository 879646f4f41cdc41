/* The raw profile, which docs/runtime.md describes. Shared by its writer and its reader. */
#ifndef TAILOR_RUNTIME_RAW_FORMAT_H
#define TAILOR_RUNTIME_RAW_FORMAT_H

#include "layout.h"

#define RAW_MAGIC UINT64_C(0x5741524c49415489) /* "\x89TAILRAW" */

enum {
    RAW_VERSION = 1,
    RAW_WORD_BYTES = 8,
    RAW_HEADER_WORDS = 3,  /* magic, version, run */
    RAW_FRAMING_WORDS = 3, /* of a record: kind and index, length, checksum */
    RAW_INDEX_SHIFT = 32,
};

typedef enum {
    RAW_MANIFEST = 1,
    RAW_COUNTERS,
    RAW_SITE,
    RAW_END,
} RawKind;

/* The payload of a site: a value and a count for each slot, then samples and executions. */
static inline size_t raw_site_words(size_t operand_count)
{
    return 2 + site_table_count(operand_count) * TABLE_SLOTS * 2;
}

/* An operand's slot in a combination; negative where it takes no part. */
static inline int raw_combined_slot(uint32_t slots, uint32_t operand)
{
    return (int)(slots >> (operand * SLOT_BITS) & ((1U << SLOT_BITS) - 1)) - 1;
}

/* One step of a checksum, which starts from RAW_MAGIC. */
static inline uint64_t raw_mix(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ (sum >> 32);
}

#endif
