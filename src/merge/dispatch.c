#include "merge/dispatch.h"

#include "merge/signature.h"

#include <llvm-c/Target.h>

/* Members on neither side do not get as far as the test. */
enum {
    SIDE_NONE,
    SIDE_YES,
    SIDE_NO,
};

typedef struct {
    uint32_t first;
    uint32_t last;
} Range;

typedef VECTOR(Range) RangeList;

static LLVMValueRef identifier_constant(const Dispatcher *dispatcher, uint32_t value)
{
    return LLVMConstInt(LLVMTypeOf(dispatcher->identifier), value, false);
}

static LLVMValueRef compare(const Dispatcher *dispatcher, LLVMIntPredicate predicate,
                            uint32_t value)
{
    return LLVMBuildICmp(dispatcher->builder, predicate, dispatcher->identifier,
                         identifier_constant(dispatcher, value), "");
}

static void set_side(const Dispatcher *dispatcher, const IndexList *members, uint8_t side)
{
    for (size_t i = 0; i < members->count; i++)
        dispatcher->sides[members->items[i]] = side;
}

/* The fewest ranges of identifiers that hold all of one side and none of the other. */
static RangeList ranges_of(const Dispatcher *dispatcher, uint8_t side)
{
    RangeList ranges = {0};
    bool open = false;
    for (uint32_t i = 0; i < dispatcher->plan->member_count; i++) {
        if (dispatcher->sides[i] == SIDE_NONE)
            continue;
        if (dispatcher->sides[i] == side && !open)
            VECTOR_PUSH(dispatcher->plan->arena, &ranges, (Range){i, i});
        open = dispatcher->sides[i] == side;
        if (open)
            ranges.items[ranges.count - 1].last = i;
    }
    return ranges;
}

static LLVMValueRef test_ranges(const Dispatcher *dispatcher, const RangeList *ranges)
{
    LLVMBuilderRef builder = dispatcher->builder;
    LLVMValueRef any = NULL;
    for (size_t i = 0; i < ranges->count; i++) {
        Range range = ranges->items[i];
        LLVMValueRef distance = LLVMBuildSub(builder, dispatcher->identifier,
                                             identifier_constant(dispatcher, range.first), "");
        LLVMValueRef inside =
            LLVMBuildICmp(builder, LLVMIntULE, distance,
                          identifier_constant(dispatcher, range.last - range.first), "");
        any = any ? LLVMBuildOr(builder, any, inside, "") : inside;
    }
    return any;
}

static LLVMValueRef test_bit(const Dispatcher *dispatcher)
{
    LLVMBuilderRef builder = dispatcher->builder;
    LLVMContextRef context = LLVMGetModuleContext(dispatcher->plan->module);
    LLVMTypeRef type =
        LLVMIntTypeInContext(context, dispatcher->plan->member_count <= 32 ? 32 : 64);
    uint64_t mask = 0;
    for (uint32_t i = 0; i < dispatcher->plan->member_count; i++)
        mask |= (uint64_t)(dispatcher->sides[i] == SIDE_YES) << i;
    LLVMValueRef shift = signature_convert(builder, dispatcher->identifier, type);
    return LLVMBuildTrunc(builder,
                          LLVMBuildLShr(builder, LLVMConstInt(type, mask, false), shift, ""),
                          LLVMInt1TypeInContext(context), "");
}

/* True for the members on the yes side, false for those on the no side. */
static LLVMValueRef test_sides(const Dispatcher *dispatcher)
{
    RangeList yes = ranges_of(dispatcher, SIDE_YES);
    RangeList no = ranges_of(dispatcher, SIDE_NO);
    if (yes.count == 1 && no.count == 1)
        return yes.items[0].last < no.items[0].first
                   ? compare(dispatcher, LLVMIntULE, yes.items[0].last)
                   : compare(dispatcher, LLVMIntUGT, no.items[0].last);
    unsigned register_bits = 8 * LLVMPointerSize(LLVMGetModuleDataLayout(dispatcher->plan->module));
    if (MIN(yes.count, no.count) > 1 && dispatcher->plan->member_count <= MIN(register_bits, 64U))
        return test_bit(dispatcher);
    if (yes.count <= no.count)
        return test_ranges(dispatcher, &yes);
    return LLVMBuildNot(dispatcher->builder, test_ranges(dispatcher, &no), "");
}

LLVMValueRef dispatch_select(const Dispatcher *dispatcher, const Choice *choices,
                             const LLVMValueRef *values, size_t count)
{
    if (count == 1)
        return values[0];
    memset(dispatcher->sides, SIDE_NONE, dispatcher->plan->member_count);
    LLVMValueRef value = values[0];
    for (size_t i = 1; i < count; i++) {
        set_side(dispatcher, &choices[i - 1].members, SIDE_NO);
        set_side(dispatcher, &choices[i].members, SIDE_YES);
        value = LLVMBuildSelect(dispatcher->builder, test_sides(dispatcher), values[i], value, "");
    }
    return value;
}

void dispatch_branch(const Dispatcher *dispatcher, const Fork *fork,
                     const LLVMBasicBlockRef *blocks)
{
    const Arm *arms = fork->arms.items;
    if (fork->arms.count == 1) {
        LLVMBuildBr(dispatcher->builder, blocks[0]);
        return;
    }
    if (fork->arms.count == 2) {
        memset(dispatcher->sides, SIDE_NONE, dispatcher->plan->member_count);
        set_side(dispatcher, &arms[0].members, SIDE_YES);
        set_side(dispatcher, &arms[1].members, SIDE_NO);
        LLVMBuildCondBr(dispatcher->builder, test_sides(dispatcher), blocks[0], blocks[1]);
        return;
    }
    size_t largest = 0;
    for (size_t i = 1; i < fork->arms.count; i++)
        largest = arms[i].members.count >= arms[largest].members.count ? i : largest;
    LLVMValueRef branch =
        LLVMBuildSwitch(dispatcher->builder, dispatcher->identifier, blocks[largest], 0);
    for (size_t i = 0; i < fork->arms.count; i++)
        for (size_t j = 0; i != largest && j < arms[i].members.count; j++)
            LLVMAddCase(branch, identifier_constant(dispatcher, arms[i].members.items[j]),
                        blocks[i]);
}

static LLVMValueRef select_column(const Dispatcher *dispatcher, const Column *column)
{
    Arena *arena = dispatcher->plan->arena;
    Choice *choices = ARENA_NEW(arena, Choice, dispatcher->plan->member_count);
    LLVMValueRef *values = ARENA_NEW(arena, LLVMValueRef, dispatcher->plan->member_count);
    uint32_t count = 0;
    Map places = {0};
    for (uint32_t i = 0; i < dispatcher->plan->member_count; i++) {
        uint64_t key = map_key(column->values[i]);
        if (!column->values[i])
            continue;
        if (map_get(&places, key) == NO_INDEX) {
            map_put(arena, &places, key, count);
            values[count++] = column->values[i];
        }
        Choice *choice = &choices[map_get(&places, key)];
        VECTOR_PUSH(arena, &choice->members, i);
    }
    return dispatch_select(dispatcher, choices, values, count);
}

static LLVMValueRef read_table(const Dispatcher *dispatcher, const Column *column, uint64_t offset)
{
    LLVMBuilderRef builder = dispatcher->builder;
    LLVMModuleRef module = dispatcher->plan->module;
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef word = LLVMInt32TypeInContext(context);
    LLVMValueRef operands[] = {dispatcher->table_row, LLVMConstInt(word, offset, false)};
    if (column->delivery == DELIVER_RELATIVE_TABLE) {
        static const char NAME[] = "llvm.load.relative";
        LLVMValueRef read = LLVMGetIntrinsicDeclaration(
            module, LLVMLookupIntrinsicID(NAME, sizeof NAME - 1), &word, 1);
        return LLVMBuildCall2(builder, LLVMGlobalGetValueType(read), read, operands, 2, "");
    }
    LLVMValueRef field = LLVMBuildInBoundsGEP2(builder, LLVMInt8TypeInContext(context), operands[0],
                                               &operands[1], 1, "");
    LLVMValueRef value = LLVMBuildLoad2(builder, column->field_type, field, "");
    return column->field_type == column->type
               ? value
               : LLVMBuildIntCast2(builder, value, column->type, true, "");
}

LLVMValueRef dispatch_column(const Dispatcher *dispatcher, uint32_t column)
{
    const Column *wanted = &dispatcher->plan->columns.items[column];
    LLVMBuilderRef builder = dispatcher->builder;
    if (wanted->delivery == DELIVER_ARGUMENT)
        return LLVMGetParam(dispatcher->function, wanted->place);
    if (wanted->delivery == DELIVER_SELECT)
        return select_column(dispatcher, wanted);
    if (column_is_in_table(wanted))
        return read_table(dispatcher, wanted, dispatcher->field_offsets[column]);
    LLVMValueRef identifier = signature_convert(builder, dispatcher->identifier, wanted->type);
    return LLVMBuildAdd(builder, LLVMBuildMul(builder, identifier, wanted->slope, ""), wanted->base,
                        "");
}

static LLVMValueRef table_entry(const Column *column, uint32_t member, LLVMValueRef row_address)
{
    LLVMValueRef value = column->values[member];
    if (!value)
        return LLVMConstNull(column->field_type);
    if (column->delivery == DELIVER_RELATIVE_TABLE) {
        LLVMTypeRef wide = LLVMInt64TypeInContext(LLVMGetTypeContext(column->type));
        return LLVMConstTrunc(
            LLVMConstSub(LLVMConstPtrToInt(value, wide), LLVMConstPtrToInt(row_address, wide)),
            column->field_type);
    }
    if (column->field_type == column->type)
        return value;
    return LLVMConstInt(column->field_type, (uint64_t)LLVMConstIntGetSExtValue(value), true);
}

/* The most strictly aligned come first, which leaves no padding between fields. */
static IndexList table_columns(const Plan *plan, LLVMTargetDataRef layout)
{
    IndexList columns = {0};
    unsigned alignment = 0;
    for (uint32_t i = 0; i < plan->columns.count; i++)
        if (column_is_in_table(&plan->columns.items[i]))
            alignment =
                MAX(alignment, LLVMABIAlignmentOfType(layout, plan->columns.items[i].field_type));
    for (; alignment; alignment /= 2)
        for (uint32_t i = 0; i < plan->columns.count; i++)
            if (column_is_in_table(&plan->columns.items[i]) &&
                LLVMABIAlignmentOfType(layout, plan->columns.items[i].field_type) == alignment)
                VECTOR_PUSH(plan->arena, &columns, i);
    return columns;
}

/* One row for each member, so that a single pointer reaches all of its constants. */
static void add_table(Dispatcher *dispatcher)
{
    const Plan *plan = dispatcher->plan;
    LLVMContextRef context = LLVMGetModuleContext(plan->module);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(plan->module);
    IndexList columns = table_columns(plan, layout);
    unsigned width = (unsigned)columns.count;
    if (!width)
        return;
    LLVMTypeRef *types = ARENA_NEW(plan->arena, LLVMTypeRef, width);
    for (unsigned i = 0; i < width; i++)
        types[i] = plan->columns.items[columns.items[i]].field_type;
    LLVMTypeRef row_type = LLVMStructTypeInContext(context, types, width, false);
    dispatcher->field_offsets = ARENA_NEW(plan->arena, uint64_t, plan->columns.count);
    for (unsigned i = 0; i < width; i++)
        dispatcher->field_offsets[columns.items[i]] = LLVMOffsetOfElement(layout, row_type, i);

    LLVMValueRef table =
        LLVMAddGlobal(plan->module, LLVMArrayType2(row_type, plan->member_count), "");
    LLVMSetLinkage(table, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(table, true);
    LLVMSetAlignment(table, LLVMABIAlignmentOfType(layout, row_type));
    LLVMValueRef *rows = ARENA_NEW(plan->arena, LLVMValueRef, plan->member_count);
    LLVMValueRef *fields = ARENA_NEW(plan->arena, LLVMValueRef, width);
    for (uint32_t member = 0; member < plan->member_count; member++) {
        LLVMValueRef index = identifier_constant(dispatcher, member);
        LLVMValueRef address = LLVMConstInBoundsGEP2(row_type, table, &index, 1);
        for (unsigned i = 0; i < width; i++)
            fields[i] = table_entry(&plan->columns.items[columns.items[i]], member, address);
        rows[member] = LLVMConstStructInContext(context, fields, width, false);
    }
    LLVMSetInitializer(table, LLVMConstArray2(row_type, rows, plan->member_count));

    LLVMValueRef index = signature_convert(dispatcher->builder, dispatcher->identifier,
                                           LLVMIntPtrTypeInContext(context, layout));
    dispatcher->table = table;
    dispatcher->table_row =
        LLVMBuildInBoundsGEP2(dispatcher->builder, row_type, table, &index, 1, "");
}

Dispatcher dispatch_begin(const Plan *plan, LLVMBuilderRef builder, LLVMValueRef function)
{
    Dispatcher dispatcher = {.plan = plan,
                             .builder = builder,
                             .function = function,
                             .sides = ARENA_NEW(plan->arena, uint8_t, plan->member_count)};
    if (plan->has_identifier) {
        dispatcher.identifier = LLVMGetParam(function, (unsigned)plan->parameters.count);
        add_table(&dispatcher);
    }
    return dispatcher;
}
