/* Functions and sites that never ran are left out. Addresses are replaced on the way out: they
 * mean nothing in another run, and would give away the layout of this one.
 */
#include "dump.h"

#include "table.h"

typedef uint64_t SlotValues[TABLE_SLOTS];

static void put_word(Output *output, uint64_t word)
{
    if (output->failed)
        return;
    if (output->capacity - output->used < RAW_WORD_BYTES &&
        !(output->drain && output->drain(output))) {
        output->failed = true;
        return;
    }
    output->checksum = raw_mix(output->checksum, word);
    unsigned char *bytes = output->buffer + output->used;
    output->used += RAW_WORD_BYTES;
    for (int i = 0; i < RAW_WORD_BYTES; i++, word >>= 8)
        bytes[i] = (unsigned char)word;
}

static void begin_record(Output *output, RawKind kind, size_t index, size_t payload_words)
{
    output->checksum = RAW_MAGIC;
    put_word(output, kind | (uint64_t)index << RAW_INDEX_SHIFT);
    put_word(output, payload_words);
}

static void end_record(Output *output)
{
    put_word(output, output->checksum);
}

/* With room for at least one zero byte at the end. */
static size_t manifest_words(const ProfiledModule *module)
{
    return module->manifest_bytes / RAW_WORD_BYTES + 1;
}

static void put_manifest(Output *output, const ProfiledModule *module)
{
    begin_record(output, RAW_MANIFEST, 0, manifest_words(module));
    for (size_t start = 0; start <= module->manifest_bytes; start += RAW_WORD_BYTES) {
        uint64_t word = 0;
        for (size_t at = start + RAW_WORD_BYTES; at-- > start;)
            word = word << 8 | (at < module->manifest_bytes ? (uint8_t)module->manifest[at] : 0);
        put_word(output, word);
    }
    end_record(output);
}

static void put_counters(Output *output, size_t function, const uint64_t *counters, size_t count)
{
    bool has_run = false;
    for (size_t i = 0; i < count && !has_run; i++)
        has_run = word_load(&counters[i]) != 0;
    if (!has_run)
        return;
    begin_record(output, RAW_COUNTERS, function, count);
    for (size_t i = 0; i < count; i++)
        put_word(output, word_load(&counters[i]));
    end_record(output);
}

/* Returns `target_count` for an address that is no known function's. */
static size_t find_target(const ProfiledModule *module, uint64_t address)
{
    for (size_t i = 0; address != 0 && i < module->target_count; i++)
        if ((uintptr_t)module->targets[i] == address)
            return i;
    return module->target_count;
}

/* A number from 1 that equal pointers share. Null stays 0. */
static uint64_t number_pointer(const SlotValues values, int slot)
{
    int first = 0;
    while (values[first] != values[slot])
        first++;
    return values[slot] != 0 ? (uint64_t)first + 1 : 0;
}

static void put_operand(Output *output, const ProfiledModule *module, const ValueTable *table,
                        OperandClass class, SlotValues values)
{
    for (int slot = 0; slot < TABLE_SLOTS; slot++) {
        uint64_t count = table_read(table, slot, &values[slot]);
        uint64_t stored = values[slot];
        if (class == OPERAND_POINTER) {
            stored = number_pointer(values, slot);
        } else if (class == OPERAND_FUNCTION) {
            stored = find_target(module, values[slot]);
            count = stored < module->target_count ? count : 0;
        }
        put_word(output, count != 0 ? stored : 0);
        put_word(output, count);
    }
}

static bool is_current(uint64_t key, SlotValues *values, uint32_t operand_count)
{
    Combination combination = {0};
    for (uint32_t i = 0; i < operand_count && i < COMBINED_OPERANDS; i++) {
        int slot = raw_combined_slot((uint32_t)key, i);
        if (slot >= 0 && slot < TABLE_SLOTS)
            combination_add(&combination, i, slot, values[i][slot]);
    }
    return combination_key(combination) == key;
}

static void put_combinations(Output *output, const ValueTable *table, SlotValues *values,
                             uint32_t operand_count)
{
    for (int slot = 0; slot < TABLE_SLOTS; slot++) {
        uint64_t key;
        uint64_t count = table_read(table, slot, &key);
        bool is_kept = count != 0 && is_current(key, values, operand_count);
        put_word(output, is_kept ? (uint32_t)key : 0);
        put_word(output, is_kept ? count : 0);
    }
}

static void put_site(Output *output, const ProfiledModule *module, SiteCursor site)
{
    if (word_load(&site.state->samples) == 0)
        return;
    uint32_t operand_count = site.shape[0];
    begin_record(output, RAW_SITE, site.index, raw_site_words(operand_count));

    /* The operands that are in no combination share the last row. */
    SlotValues values[COMBINED_OPERANDS + 1];
    for (uint32_t i = 0; i < operand_count; i++)
        put_operand(output, module, &site.state->tables[i], site.shape[1 + i],
                    values[i < COMBINED_OPERANDS ? i : COMBINED_OPERANDS]);
    if (operand_count > 1)
        put_combinations(output, &site.state->tables[operand_count], values, operand_count);

    /* Read last, so that they cover the counts above even while other threads record. */
    uint64_t samples = word_load(&site.state->samples);
    uint64_t gap = word_load(&site.state->gap);
    uint32_t countdown = *(volatile uint32_t *)&site.state->countdown;
    put_word(output, samples);
    put_word(output, samples + (gap > countdown ? gap - countdown : 0));
    end_record(output);
}

static void put_module(Output *output, const ProfiledModule *module)
{
    put_manifest(output, module);
    const uint64_t *counters = module->counters;
    for (size_t i = 0; i < module->function_count; i++) {
        put_counters(output, i, counters, module->counter_counts[i]);
        counters += module->counter_counts[i];
    }
    for (SiteCursor site = first_site(module); site.index < module->site_count; next_site(&site))
        put_site(output, module, site);
}

bool tailor_dump(const ProfiledModule *modules, uint64_t run_id, Output *output)
{
    put_word(output, RAW_MAGIC);
    put_word(output, RAW_VERSION);
    put_word(output, run_id);
    for (const ProfiledModule *module = modules; module; module = module->next)
        put_module(output, module);
    begin_record(output, RAW_END, 0, 0);
    end_record(output);
    return !output->failed;
}

size_t tailor_dump_bound(const ProfiledModule *modules)
{
    size_t words = RAW_HEADER_WORDS + RAW_FRAMING_WORDS;
    for (const ProfiledModule *module = modules; module; module = module->next) {
        words += RAW_FRAMING_WORDS + manifest_words(module);
        for (size_t i = 0; i < module->function_count; i++)
            words += RAW_FRAMING_WORDS + module->counter_counts[i];
        for (SiteCursor site = first_site(module); site.index < module->site_count;
             next_site(&site))
            words += RAW_FRAMING_WORDS + raw_site_words(site.shape[0]);
    }
    return words * RAW_WORD_BYTES;
}
