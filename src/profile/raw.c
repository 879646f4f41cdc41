/* Every record has a checksum. After a bad one the reader steps on word by word until a good one
 * starts, so damage costs only the records that it touches.
 */
#include "profile/raw.h"

#include "profile/format.h"
#include "profile/manifest.h"
#include "runtime/raw_format.h"
#include "support/input_limits.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A damaged length can make a checksum run over the whole file. So many of them mean that the
     * rest is not worth the quadratic search. */
    MOST_WASTED_PASSES = 16,
};

typedef struct {
    uint32_t kind;
    uint32_t index;
    const unsigned char *payload;
    size_t words;
} Record;

typedef struct {
    Profile *profile;
    Arena scratch;
    bool has_manifest;
    uint64_t counters;     /* that the manifests state */
    uint64_t wasted_words; /* summed for checksums that were wrong */
    /* Of the module whose records are being read. */
    Manifest manifest;
    VECTOR(ProfileSite *) sites;
} Reader;

static uint64_t word_at(const void *bytes, size_t index)
{
    uint64_t word;
    memcpy(&word, (const char *)bytes + index * RAW_WORD_BYTES, sizeof word);
    return le64toh(word);
}

bool raw_recognize(const void *bytes, size_t size)
{
    return size >= RAW_WORD_BYTES && word_at(bytes, 0) == RAW_MAGIC;
}

uint64_t raw_run_id(const void *bytes, size_t size)
{
    bool has_header = raw_recognize(bytes, size) && size / RAW_WORD_BYTES >= RAW_HEADER_WORDS;
    return has_header ? word_at(bytes, 2) : 0;
}

/* Whether a record of the current module can start so. Asked before the checksum, which keeps the
 * search through damaged bytes linear. */
static bool is_expected(const Reader *reader, const Record *record)
{
    switch (record->kind) {
    case RAW_MANIFEST:
        return record->index == 0 && record->words > 0 && record->payload[0] == '{';
    case RAW_COUNTERS:
        return record->index < reader->manifest.functions.count &&
               record->words == reader->manifest.functions.items[record->index].counts.count;
    case RAW_SITE:
        return record->index < reader->sites.count &&
               record->words == raw_site_words(reader->sites.items[record->index]->operands.count);
    case RAW_END:
        return record->index == 0 && record->words == 0;
    default:
        return false;
    }
}

static bool frame_record(const Reader *reader, const unsigned char *bytes, size_t words,
                         Record *record)
{
    if (words < RAW_FRAMING_WORDS || word_at(bytes, 1) > words - RAW_FRAMING_WORDS)
        return false;
    *record = (Record){
        .kind = (uint32_t)word_at(bytes, 0),
        .index = (uint32_t)(word_at(bytes, 0) >> RAW_INDEX_SHIFT),
        .payload = bytes + (size_t)2 * RAW_WORD_BYTES,
        .words = word_at(bytes, 1),
    };
    return is_expected(reader, record);
}

static bool has_right_checksum(const unsigned char *bytes, const Record *record)
{
    uint64_t checksum = RAW_MAGIC;
    size_t summed = record->words + RAW_FRAMING_WORDS - 1;
    for (size_t i = 0; i < summed; i++)
        checksum = raw_mix(checksum, word_at(bytes, i));
    return checksum == word_at(bytes, summed);
}

/* Returns the slot's count; 0 for an empty one, or one whose value cannot be. */
static uint64_t read_slot(const Reader *reader, const ProfileSite *site, const Record *record,
                          size_t operand, size_t slot, ProfileValue *value)
{
    size_t at = (operand * TABLE_SLOTS + slot) * 2;
    uint64_t bits = word_at(record->payload, at);
    bool is_function = site->operands.items[operand].kind == VALUE_FUNCTION;
    if (is_function ? bits >= reader->manifest.targets.count
                    : !format_bits_fit(&site->operands.items[operand], bits))
        return 0;
    *value = is_function ? (ProfileValue){.symbol = reader->manifest.targets.items[bits]}
                         : (ProfileValue){.bits = bits};
    return word_at(record->payload, at + 1);
}

static int compare_values(ProfileValue a, ProfileValue b)
{
    return a.symbol && b.symbol ? strcmp(a.symbol, b.symbol) : COMPARE(a.bits, b.bits);
}

static int rank_counts(const void *left, const void *right)
{
    const ProfileCount *a = left;
    const ProfileCount *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : compare_values(a->value, b->value);
}

/* Takes a count out of the samples that are not yet accounted for. */
static uint64_t take(uint64_t *remaining, uint64_t count)
{
    count = MIN(count, *remaining);
    *remaining -= count;
    return count;
}

static void read_operand(Reader *reader, ProfileSite *site, const Record *record, size_t index)
{
    ProfileOperand *operand = &site->operands.items[index];
    uint64_t remaining = site->samples;
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++) {
        ProfileValue value = {0};
        uint64_t count = take(&remaining, read_slot(reader, site, record, index, slot, &value));
        if (!count)
            continue;
        /* Racing threads can give one value two slots. */
        size_t same = 0;
        while (same < operand->values.count &&
               compare_values(operand->values.items[same].value, value) != 0)
            same++;
        if (same == operand->values.count)
            VECTOR_PUSH(&reader->profile->arena, &operand->values, (ProfileCount){value, 0, 1});
        operand->values.items[same].count += count;
    }
    if (operand->values.count)
        qsort(operand->values.items, operand->values.count, sizeof(ProfileCount), rank_counts);
    operand->values.count = MIN(operand->values.count, TOP_VALUES);
}

static int compare_combinations(const ProfileCombination *a, const ProfileCombination *b)
{
    int order = COMPARE(b->operands, a->operands);
    for (unsigned i = 0; !order && i < COMBINED_OPERANDS; i++)
        if (a->operands >> i & 1)
            order = compare_values(a->values[i], b->values[i]);
    return order;
}

static int rank_combinations(const void *left, const void *right)
{
    const ProfileCombination *a = left;
    const ProfileCombination *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : compare_combinations(a, b);
}

/* An operand whose value is not listed, such as a function without a symbol, takes no part. */
static ProfileCombination expand_combination(Reader *reader, const ProfileSite *site,
                                             const Record *record, uint32_t slots)
{
    ProfileCombination combination = {
        .values = ARENA_NEW(&reader->profile->arena, ProfileValue, site->operands.count),
        .runs = 1,
    };
    for (uint32_t i = 0; i < MIN(site->operands.count, COMBINED_OPERANDS); i++) {
        int slot = raw_combined_slot(slots, i);
        ProfileValue value;
        if (slot >= 0 && slot < TABLE_SLOTS &&
            read_slot(reader, site, record, i, (size_t)slot, &value)) {
            combination.operands |= 1U << i;
            combination.values[i] = value;
        }
    }
    return combination;
}

static void read_combinations(Reader *reader, ProfileSite *site, const Record *record)
{
    uint64_t remaining = site->samples;
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++) {
        size_t at = (site->operands.count * TABLE_SLOTS + slot) * 2;
        uint64_t count = take(&remaining, word_at(record->payload, at + 1));
        if (!count)
            continue;
        ProfileCombination combination =
            expand_combination(reader, site, record, (uint32_t)word_at(record->payload, at));
        if (__builtin_popcount(combination.operands) < 2)
            continue;
        size_t same = 0;
        while (same < site->combinations.count &&
               compare_combinations(&site->combinations.items[same], &combination) != 0)
            same++;
        if (same == site->combinations.count)
            VECTOR_PUSH(&reader->profile->arena, &site->combinations, combination);
        site->combinations.items[same].count += count;
    }
    if (site->combinations.count)
        qsort(site->combinations.items, site->combinations.count, sizeof(ProfileCombination),
              rank_combinations);
    site->combinations.count = MIN(site->combinations.count, TOP_VALUES);
}

static bool read_site(Reader *reader, const Record *record)
{
    ProfileSite *site = reader->sites.items[record->index];
    uint64_t samples = word_at(record->payload, record->words - 2);
    uint64_t executions = word_at(record->payload, record->words - 1);
    if (site->runs || !samples || samples > executions)
        return false;
    site->runs = 1;
    site->samples = samples;
    site->executions = executions;
    for (size_t i = 0; i < site->operands.count; i++)
        read_operand(reader, site, record, i);
    if (site->operands.count > 1)
        read_combinations(reader, site, record);
    return true;
}

static void read_counters(Reader *reader, const Record *record)
{
    ProfileFunction *function = &reader->manifest.functions.items[record->index];
    for (size_t i = 0; i < record->words; i++)
        function->counts.items[i] = word_at(record->payload, i);
}

static bool has_run(const ProfileFunction *function)
{
    for (size_t i = 0; i < function->counts.count; i++)
        if (function->counts.items[i])
            return true;
    return false;
}

/* Where records were lost, a function without counts may well have run, and must not pass for
 * cold. */
static void finish_module(Reader *reader)
{
    Profile *profile = reader->profile;
    for (size_t i = 0; i < reader->manifest.functions.count; i++) {
        ProfileFunction function = reader->manifest.functions.items[i];
        size_t reached = 0;
        for (size_t j = 0; j < function.sites.count; j++)
            if (function.sites.items[j].runs)
                function.sites.items[reached++] = function.sites.items[j];
        function.sites.count = reached;
        if (!profile->damaged_records || has_run(&function))
            VECTOR_PUSH(&profile->arena, &profile->functions, function);
    }
    reader->manifest = (Manifest){0};
    reader->sites.count = 0;
}

static bool read_manifest(Reader *reader, const Record *record)
{
    const char *text = (const char *)record->payload;
    Manifest manifest;
    if (!manifest_parse(&reader->profile->arena, text,
                        strnlen(text, record->words * RAW_WORD_BYTES), &reader->counters,
                        &manifest))
        return false;
    reader->manifest = manifest;
    reader->has_manifest = true;
    reader->profile->is_census |= manifest.is_census;
    for (size_t i = 0; i < manifest.functions.count; i++)
        for (size_t j = 0; j < manifest.functions.items[i].sites.count; j++)
            VECTOR_PUSH(&reader->scratch, &reader->sites,
                        &manifest.functions.items[i].sites.items[j]);
    return true;
}

static bool read_record(Reader *reader, const unsigned char *bytes, size_t words, Record *record)
{
    if (!frame_record(reader, bytes, words, record))
        return false;
    /* Even if this manifest is damaged, what follows it is not the last module's. */
    if (record->kind == RAW_MANIFEST)
        finish_module(reader);
    if (!has_right_checksum(bytes, record)) {
        reader->wasted_words += record->words;
        return false;
    }
    if (record->kind == RAW_COUNTERS)
        read_counters(reader, record);
    else if (record->kind == RAW_MANIFEST)
        return read_manifest(reader, record);
    return record->kind != RAW_SITE || read_site(reader, record);
}

/* What follows the end is ignored, so that a whole dump buffer can be saved as it is. */
static void read_records(Reader *reader, const unsigned char *bytes, size_t words)
{
    bool is_lost = false;
    for (size_t at = RAW_HEADER_WORDS;;) {
        Record record;
        bool ok = read_record(reader, bytes + at * RAW_WORD_BYTES, words - at, &record);
        reader->profile->damaged_records += !ok && !is_lost;
        is_lost = !ok;
        if (ok ? record.kind == RAW_END
               : at == words || reader->wasted_words > MOST_WASTED_PASSES * words)
            break;
        at += ok ? record.words + RAW_FRAMING_WORDS : 1;
    }
    finish_module(reader);
}

bool raw_parse(Profile *empty, const void *bytes, size_t size, const char *path, Error *error)
{
    size_t words = size / RAW_WORD_BYTES;
    if (!raw_recognize(bytes, size))
        return error_set(error, "'%s' is not a raw profile", path);
    if (words > 1 && word_at(bytes, 1) != RAW_VERSION)
        return error_set(error,
                         "'%s' is a raw profile of version %" PRIu64 ", and this Tailor reads "
                         "version %d; train again with it, or use the Tailor that made the file",
                         path, word_at(bytes, 1), RAW_VERSION);

    Reader reader = {.profile = empty};
    if (words >= RAW_HEADER_WORDS)
        read_records(&reader, bytes, words);
    arena_release(&reader.scratch);
    if (reader.counters > MAX_RAW_COUNTERS)
        return error_set(error,
                         "'%s' has more than the limit of %d counters; remove it, or train the "
                         "program's libraries apart",
                         path, MAX_RAW_COUNTERS);
    /* One unusable file should not cost the rest of its folder. */
    empty->runs = reader.has_manifest;
    if (!reader.has_manifest)
        empty->damaged_records = 1;
    return true;
}
