/* A site is one `!tailor.site` node on its anchor, laid out as the enums below say.
 *
 * Metadata cannot point at an instruction. So one that a site depends on carries `!tailor.value`
 * with the operand's index, which stays with it when its ordinal changes.
 */
#include "profile/annotation.h"

#include "profile/kind_names.h"
#include "support/map.h"

static const char SITE_METADATA[] = "tailor.site";
static const char VALUE_METADATA[] = "tailor.value";

enum {
    SITE_FIELD_KIND,
    SITE_FIELD_CALLEE,
    SITE_FIELD_FILE,
    SITE_FIELD_LINE,
    SITE_FIELD_COLUMN,
    SITE_FIELD_EXECUTIONS,
    SITE_FIELD_SAMPLES,
    SITE_FIELD_RUNS,
    SITE_FIELD_OPERANDS,
    SITE_FIELD_COMBINATIONS,
    SITE_FIELDS,
};

enum {
    OPERAND_FIELD_ORIGIN,
    OPERAND_FIELD_INDEX,
    OPERAND_FIELD_KIND,
    OPERAND_FIELD_WIDTH,
    OPERAND_FIELD_DESCRIPTION,
    OPERAND_FIELD_VALUES,
    OPERAND_FIELDS,
};

/* How often something was seen: a value, or for a combination a list that has a value for each
 * operand, and null for those that take no part. A value is an integer, or a function's name. */
enum {
    TALLY_FIELD_SEEN,
    TALLY_FIELD_COUNT,
    TALLY_FIELD_RUNS,
    TALLY_FIELDS,
};

enum {
    COMBINATION_BITS = 32,
};

static LLVMContextRef context_of(LLVMValueRef value)
{
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

static unsigned metadata_kind(LLVMValueRef value, const char *name)
{
    return LLVMGetMDKindIDInContext(context_of(value), name, (unsigned)strlen(name));
}

/* Writing */

typedef struct {
    Arena arena;
    LLVMContextRef context;
} Writer;

static LLVMMetadataRef write_number(const Writer *writer, uint64_t number)
{
    return LLVMValueAsMetadata(
        LLVMConstInt(LLVMInt64TypeInContext(writer->context), number, false));
}

static LLVMMetadataRef write_text(const Writer *writer, const char *text)
{
    return text ? LLVMMDStringInContext2(writer->context, text, strlen(text)) : NULL;
}

static LLVMMetadataRef write_node(const Writer *writer, LLVMMetadataRef *fields, size_t count)
{
    return LLVMMDNodeInContext2(writer->context, fields, count);
}

static LLVMMetadataRef write_value(const Writer *writer, ValueKind kind, ProfileValue value)
{
    return kind == VALUE_FUNCTION ? write_text(writer, value.symbol)
                                  : write_number(writer, value.bits);
}

static LLVMMetadataRef write_tally(const Writer *writer, LLVMMetadataRef seen, uint64_t count,
                                   uint32_t runs)
{
    LLVMMetadataRef fields[TALLY_FIELDS] = {
        [TALLY_FIELD_SEEN] = seen,
        [TALLY_FIELD_COUNT] = write_number(writer, count),
        [TALLY_FIELD_RUNS] = write_number(writer, runs),
    };
    return write_node(writer, fields, TALLY_FIELDS);
}

static LLVMMetadataRef write_operand(Writer *writer, const ProfileOperand *operand)
{
    LLVMMetadataRef *tallies = ARENA_NEW(&writer->arena, LLVMMetadataRef, operand->values.count);
    for (size_t i = 0; i < operand->values.count; i++) {
        const ProfileCount *seen = &operand->values.items[i];
        tallies[i] = write_tally(writer, write_value(writer, operand->kind, seen->value),
                                 seen->count, seen->runs);
    }
    LLVMMetadataRef fields[OPERAND_FIELDS] = {
        [OPERAND_FIELD_ORIGIN] = write_text(writer, ORIGINS[operand->origin]),
        [OPERAND_FIELD_INDEX] = write_number(writer, operand->index),
        [OPERAND_FIELD_KIND] = write_text(writer, VALUE_KINDS[operand->kind]),
        [OPERAND_FIELD_WIDTH] = write_number(writer, operand->width_bits),
        [OPERAND_FIELD_DESCRIPTION] = write_text(writer, operand->description),
        [OPERAND_FIELD_VALUES] = write_node(writer, tallies, operand->values.count),
    };
    return write_node(writer, fields, OPERAND_FIELDS);
}

static LLVMMetadataRef write_combination(Writer *writer, const ProfileSite *site,
                                         const ProfileCombination *combination)
{
    LLVMMetadataRef *values = ARENA_NEW(&writer->arena, LLVMMetadataRef, site->operands.count);
    for (size_t i = 0; i < MIN(site->operands.count, COMBINATION_BITS); i++)
        if (combination->operands >> i & 1)
            values[i] = write_value(writer, site->operands.items[i].kind, combination->values[i]);
    return write_tally(writer, write_node(writer, values, site->operands.count), combination->count,
                       combination->runs);
}

static LLVMMetadataRef write_site(Writer *writer, const ProfileSite *site)
{
    LLVMMetadataRef *operands = ARENA_NEW(&writer->arena, LLVMMetadataRef, site->operands.count);
    for (size_t i = 0; i < site->operands.count; i++)
        operands[i] = write_operand(writer, &site->operands.items[i]);
    LLVMMetadataRef *combinations =
        ARENA_NEW(&writer->arena, LLVMMetadataRef, site->combinations.count);
    for (size_t i = 0; i < site->combinations.count; i++)
        combinations[i] = write_combination(writer, site, &site->combinations.items[i]);

    LLVMMetadataRef fields[SITE_FIELDS] = {
        [SITE_FIELD_KIND] = write_text(writer, SITE_KINDS[site->kind]),
        [SITE_FIELD_CALLEE] = write_text(writer, site->callee),
        [SITE_FIELD_FILE] = write_text(writer, site->file),
        [SITE_FIELD_LINE] = write_number(writer, site->line),
        [SITE_FIELD_COLUMN] = write_number(writer, site->column),
        [SITE_FIELD_EXECUTIONS] = write_number(writer, site->executions),
        [SITE_FIELD_SAMPLES] = write_number(writer, site->samples),
        [SITE_FIELD_RUNS] = write_number(writer, site->runs),
        [SITE_FIELD_OPERANDS] = write_node(writer, operands, site->operands.count),
        [SITE_FIELD_COMBINATIONS] = write_node(writer, combinations, site->combinations.count),
    };
    return write_node(writer, fields, SITE_FIELDS);
}

static void set_metadata(LLVMValueRef instruction, const char *name, LLVMMetadataRef node)
{
    LLVMSetMetadata(instruction, metadata_kind(instruction, name),
                    LLVMMetadataAsValue(context_of(instruction), node));
}

void annotation_write(LLVMValueRef anchor, const LLVMValueRef *values, const ProfileSite *site)
{
    Writer writer = {.context = context_of(anchor)};
    set_metadata(anchor, SITE_METADATA, write_site(&writer, site));
    for (size_t i = 0; i < site->operands.count; i++) {
        const ProfileOperand *operand = &site->operands.items[i];
        if (operand->origin != ORIGIN_INSTRUCTION || !values[i] || !LLVMIsAInstruction(values[i]))
            continue;
        LLVMMetadataRef index = write_number(&writer, operand->index);
        set_metadata(values[i], VALUE_METADATA, write_node(&writer, &index, 1));
    }
    arena_release(&writer.arena);
}

/* Reading. After a flaw it goes on with harmless values, so that only the end has to check. */

typedef struct {
    Arena *arena;
    bool is_malformed;
} Reader;

static ValueList read_list(Reader *reader, LLVMValueRef node)
{
    ValueList list = {0};
    /* LLVM-C shows a node of one constant as that constant, and lets it be read as a node. */
    if (!node || !LLVMIsAMDNode(node)) {
        reader->is_malformed = true;
        return list;
    }
    list.count = list.capacity = LLVMGetMDNodeNumOperands(node);
    list.items = ARENA_NEW(reader->arena, LLVMValueRef, list.count);
    LLVMGetMDNodeOperands(node, list.items);
    return list;
}

static const LLVMValueRef *read_fields(Reader *reader, LLVMValueRef node, size_t count)
{
    ValueList list = read_list(reader, node);
    if (list.count == count)
        return list.items;
    reader->is_malformed = true;
    return ARENA_NEW(reader->arena, LLVMValueRef, count);
}

static uint64_t read_number(Reader *reader, LLVMValueRef field)
{
    if (field && LLVMIsAConstantInt(field) && type_kind_of(field) == LLVMIntegerTypeKind &&
        LLVMGetIntTypeWidth(LLVMTypeOf(field)) <= 64)
        return LLVMConstIntGetZExtValue(field);
    reader->is_malformed = true;
    return 0;
}

static uint32_t read_small_number(Reader *reader, LLVMValueRef field)
{
    uint64_t number = read_number(reader, field);
    reader->is_malformed |= number > UINT32_MAX;
    return (uint32_t)number;
}

static const char *read_text(Reader *reader, LLVMValueRef field)
{
    unsigned length = 0;
    const char *text = field ? LLVMGetMDString(field, &length) : NULL;
    reader->is_malformed |= !text;
    return text ? arena_string(reader->arena, text, length) : "";
}

static const char *read_optional_text(Reader *reader, LLVMValueRef field)
{
    return field ? read_text(reader, field) : NULL;
}

static unsigned read_choice(Reader *reader, LLVMValueRef field, const char *const *names,
                            unsigned count)
{
    const char *text = read_text(reader, field);
    for (unsigned i = 0; i < count; i++)
        if (strcmp(names[i], text) == 0)
            return i;
    reader->is_malformed = true;
    return 0;
}

static ProfileValue read_value(Reader *reader, ValueKind kind, LLVMValueRef field)
{
    if (kind == VALUE_FUNCTION)
        return (ProfileValue){.symbol = read_text(reader, field)};
    return (ProfileValue){.bits = read_number(reader, field)};
}

static ProfileOperand read_operand(Reader *reader, LLVMValueRef node)
{
    const LLVMValueRef *fields = read_fields(reader, node, OPERAND_FIELDS);
    const char *description = read_optional_text(reader, fields[OPERAND_FIELD_DESCRIPTION]);
    ProfileOperand operand = {
        .origin =
            (Origin)read_choice(reader, fields[OPERAND_FIELD_ORIGIN], ORIGINS, COUNT_OF(ORIGINS)),
        .index = read_small_number(reader, fields[OPERAND_FIELD_INDEX]),
        .kind = (ValueKind)read_choice(reader, fields[OPERAND_FIELD_KIND], VALUE_KINDS,
                                       COUNT_OF(VALUE_KINDS)),
        .width_bits = read_small_number(reader, fields[OPERAND_FIELD_WIDTH]),
        .description = description ? description : "",
    };
    ValueList tallies = read_list(reader, fields[OPERAND_FIELD_VALUES]);
    for (size_t i = 0; i < tallies.count; i++) {
        const LLVMValueRef *tally = read_fields(reader, tallies.items[i], TALLY_FIELDS);
        ProfileCount seen = {
            .value = read_value(reader, operand.kind, tally[TALLY_FIELD_SEEN]),
            .count = read_number(reader, tally[TALLY_FIELD_COUNT]),
            .runs = read_small_number(reader, tally[TALLY_FIELD_RUNS]),
        };
        VECTOR_PUSH(reader->arena, &operand.values, seen);
    }
    return operand;
}

static ProfileCombination read_combination(Reader *reader, const ProfileSite *site,
                                           LLVMValueRef node)
{
    const LLVMValueRef *tally = read_fields(reader, node, TALLY_FIELDS);
    const LLVMValueRef *values = read_fields(reader, tally[TALLY_FIELD_SEEN], site->operands.count);
    ProfileCombination combination = {
        .values = ARENA_NEW(reader->arena, ProfileValue, site->operands.count),
        .count = read_number(reader, tally[TALLY_FIELD_COUNT]),
        .runs = read_small_number(reader, tally[TALLY_FIELD_RUNS]),
    };
    for (size_t i = 0; i < MIN(site->operands.count, COMBINATION_BITS); i++) {
        if (!values[i])
            continue;
        combination.operands |= 1U << i;
        combination.values[i] = read_value(reader, site->operands.items[i].kind, values[i]);
    }
    reader->is_malformed |= __builtin_popcount(combination.operands) < 2;
    return combination;
}

static ProfileSite read_site(Reader *reader, LLVMValueRef node)
{
    const LLVMValueRef *fields = read_fields(reader, node, SITE_FIELDS);
    ProfileSite site = {
        .kind = (SiteKind)read_choice(reader, fields[SITE_FIELD_KIND], SITE_KINDS,
                                      COUNT_OF(SITE_KINDS)),
        .callee = read_optional_text(reader, fields[SITE_FIELD_CALLEE]),
        .file = read_optional_text(reader, fields[SITE_FIELD_FILE]),
        .line = read_small_number(reader, fields[SITE_FIELD_LINE]),
        .column = read_small_number(reader, fields[SITE_FIELD_COLUMN]),
        .executions = read_number(reader, fields[SITE_FIELD_EXECUTIONS]),
        .samples = read_number(reader, fields[SITE_FIELD_SAMPLES]),
        .runs = read_small_number(reader, fields[SITE_FIELD_RUNS]),
    };
    ValueList operands = read_list(reader, fields[SITE_FIELD_OPERANDS]);
    for (size_t i = 0; i < operands.count; i++)
        VECTOR_PUSH(reader->arena, &site.operands, read_operand(reader, operands.items[i]));
    ValueList combinations = read_list(reader, fields[SITE_FIELD_COMBINATIONS]);
    for (size_t i = 0; i < combinations.count; i++)
        VECTOR_PUSH(reader->arena, &site.combinations,
                    read_combination(reader, &site, combinations.items[i]));
    return site;
}

/* The instructions that carry `!tailor.value`, by the index in it. */
typedef struct {
    Map places;
    ValueList instructions;
} TaggedValues;

static TaggedValues find_tagged_values(Arena *arena, LLVMValueRef function)
{
    TaggedValues tagged = {0};
    unsigned kind = metadata_kind(function, VALUE_METADATA);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            LLVMValueRef node = LLVMGetMetadata(instruction, kind);
            if (!node)
                continue;
            Reader reader = {.arena = arena};
            uint32_t index = read_small_number(&reader, read_fields(&reader, node, 1)[0]);
            if (reader.is_malformed)
                continue;
            map_put(arena, &tagged.places, index, (uint32_t)tagged.instructions.count);
            VECTOR_PUSH(arena, &tagged.instructions, instruction);
        }
    }
    return tagged;
}

static LLVMValueRef find_value(const TaggedValues *tagged, LLVMValueRef anchor,
                               const ProfileOperand *operand)
{
    if (operand->origin != ORIGIN_INSTRUCTION)
        return annotation_direct_value(anchor, operand);
    uint32_t place = map_get(&tagged->places, operand->index);
    return place < tagged->instructions.count ? tagged->instructions.items[place] : NULL;
}

LLVMValueRef annotation_direct_value(LLVMValueRef anchor, const ProfileOperand *operand)
{
    LLVMValueRef function = function_of(anchor);
    if (operand->origin == ORIGIN_PARAMETER && operand->index < LLVMCountParams(function))
        return LLVMGetParam(function, operand->index);
    if (operand->origin == ORIGIN_OPERAND && is_call(anchor) &&
        operand->index < (unsigned)LLVMGetNumOperands(anchor))
        return LLVMGetOperand(anchor, operand->index);
    return NULL;
}

bool annotation_fits_anchor(SiteKind kind, LLVMValueRef anchor)
{
    if (kind == SITE_LOOP)
        return LLVMIsABranchInst(anchor) != NULL;
    return kind == SITE_LOAD ? LLVMIsALoadInst(anchor) != NULL : is_call(anchor);
}

AnnotatedSiteList annotation_read(Arena *arena, LLVMValueRef function)
{
    AnnotatedSiteList sites = {0};
    TaggedValues tagged = find_tagged_values(arena, function);
    unsigned kind = metadata_kind(function, SITE_METADATA);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (anchor, block) {
            LLVMValueRef node = LLVMGetMetadata(anchor, kind);
            if (!node)
                continue;
            Reader reader = {.arena = arena};
            ProfileSite site = read_site(&reader, node);
            if (reader.is_malformed || !annotation_fits_anchor(site.kind, anchor))
                continue;
            LLVMValueRef *values = ARENA_NEW(arena, LLVMValueRef, site.operands.count);
            for (size_t i = 0; i < site.operands.count; i++)
                values[i] = find_value(&tagged, anchor, &site.operands.items[i]);
            VECTOR_PUSH(arena, &sites, (AnnotatedSite){anchor, values, site});
        }
    }
    return sites;
}

void annotation_erase(LLVMValueRef function)
{
    unsigned site_kind = metadata_kind(function, SITE_METADATA);
    unsigned value_kind = metadata_kind(function, VALUE_METADATA);
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            LLVMSetMetadata(instruction, site_kind, NULL);
            LLVMSetMetadata(instruction, value_kind, NULL);
        }
    }
}
