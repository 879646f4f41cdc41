/* Locals that feed the same operand of a shared row are united where possible, so that the row
 * needs no select. Sets are united only if no member has a local in both.
 *
 * Members of one structure behave alike here, so only their leaders are looked at.
 */
#include "merge/variables.h"

#include <stdlib.h>

enum {
    BITS_PER_WORD = 64,
    /* Sets that a local is offered to, for one operand. More rarely help. */
    MAX_OFFERS = 4,
    /* Longer-lived values that one is compared with. */
    MAX_OVERLAY_SEARCH = 64,
};

typedef struct {
    uint32_t parent;
    LLVMTypeRef type;
    LocalKind kind;
    uint32_t label; /* the row of a phi */
    uint64_t size_bytes;
    uint64_t *leaders; /* a bit for each that must not put another local here */
} Set;

typedef struct {
    Plan *plan;
    Arena scratch;
    VECTOR(Set) sets;
    uint32_t *bits; /* for each member that is a leader */
    size_t words;
    bool phis_only;
} Uniter;

/* The sets that the members of one row have already named for an operand. */
typedef struct {
    uint32_t sets[MAX_OFFERS];
    size_t count;
} Offers;

static uint32_t find(Uniter *uniter, uint32_t set)
{
    Set *sets = uniter->sets.items;
    while (sets[set].parent != set) {
        sets[set].parent = sets[sets[set].parent].parent;
        set = sets[set].parent;
    }
    return set;
}

static void claim(const Uniter *uniter, Set *set, uint32_t member)
{
    uint32_t bit = uniter->bits[uniter->plan->members[member].leader];
    set->leaders[bit / BITS_PER_WORD] |= (uint64_t)1 << bit % BITS_PER_WORD;
}

static bool unite(Uniter *uniter, uint32_t first, uint32_t second)
{
    Set *a = &uniter->sets.items[find(uniter, first)];
    Set *b = &uniter->sets.items[find(uniter, second)];
    if (a == b)
        return true;
    if (a->type != b->type || (a->kind == LOCAL_SLOT) != (b->kind == LOCAL_SLOT))
        return false;
    if (uniter->phis_only && (a->kind != LOCAL_PHI || b->kind != LOCAL_PHI || a->label != b->label))
        return false;
    /* Every argument's variable is set on entry, whichever member runs. */
    if (a->kind == LOCAL_ARGUMENT && b->kind == LOCAL_ARGUMENT)
        return false;
    for (size_t i = 0; i < uniter->words; i++)
        if (a->leaders[i] & b->leaders[i])
            return false;
    for (size_t i = 0; i < uniter->words; i++)
        a->leaders[i] |= b->leaders[i];
    a->kind = b->kind == LOCAL_ARGUMENT ? b->kind : a->kind;
    a->size_bytes = MAX(a->size_bytes, b->size_bytes);
    b->parent = a->parent;
    return true;
}

/* Results of one row start in one set, as do arguments of one type in one parameter. */
static uint32_t first_set(Uniter *uniter, Map *shared, const Member *member, uint32_t index)
{
    const Local *local = &member->body->locals.items[index];
    LLVMTypeRef type = LLVMTypeOf(local->value);
    if (local->kind == LOCAL_RESULT || local->kind == LOCAL_ARGUMENT) {
        uint64_t key = local->kind == LOCAL_RESULT
                           ? member->rows[local->step]
                           : ((uint64_t)member->parameters[index] + 1) << 32U;
        for (uint32_t set; (set = map_get(shared, key)) != NO_INDEX; key++)
            if (uniter->sets.items[set].type == type)
                return set;
        map_put(&uniter->scratch, shared, key, (uint32_t)uniter->sets.count);
    }
    Set set = {.parent = (uint32_t)uniter->sets.count,
               .type = type,
               .kind = local->kind,
               .label = local->kind == LOCAL_PHI ? member->rows[local->step] : NO_INDEX,
               .size_bytes = local->size_bytes,
               .leaders = ARENA_NEW(&uniter->scratch, uint64_t, uniter->words)};
    VECTOR_PUSH(&uniter->scratch, &uniter->sets, set);
    return set.parent;
}

static void create_sets(Uniter *uniter)
{
    Plan *plan = uniter->plan;
    uint32_t leader_count = 0;
    uniter->bits = ARENA_NEW(&uniter->scratch, uint32_t, plan->member_count);
    for (uint32_t i = 0; i < plan->member_count; i++)
        if (plan->members[i].leader == i)
            uniter->bits[i] = leader_count++;
    uniter->words = (leader_count + BITS_PER_WORD - 1) / BITS_PER_WORD;

    Map shared = {0};
    for (uint32_t i = 0; i < plan->member_count; i++) {
        Member *member = &plan->members[i];
        if (member->leader != i) {
            member->variables = plan->members[member->leader].variables;
            continue;
        }
        member->variables = ARENA_NEW(plan->arena, uint32_t, member->body->locals.count);
        for (uint32_t local = 0; local < member->body->locals.count; local++) {
            member->variables[local] = first_set(uniter, &shared, member, local);
            claim(uniter, &uniter->sets.items[member->variables[local]], i);
        }
    }
}

static void offer(Uniter *uniter, Offers *offers, uint32_t member, const Operand *operand)
{
    if (operand->constant)
        return;
    uint32_t set = uniter->plan->members[member].variables[operand->local];
    for (size_t i = 0; i < offers->count; i++)
        if (unite(uniter, offers->sets[i], set))
            return;
    if (offers->count < MAX_OFFERS)
        offers->sets[offers->count++] = set;
}

static bool leads(const Plan *plan, const Entry *entry)
{
    return plan->members[entry->member].leader == entry->member;
}

/* Values that reach one variable along a shared edge are operands too. */
static void unite_incoming(Uniter *uniter, const Row *row, uint32_t exit)
{
    const Plan *plan = uniter->plan;
    VECTOR(Offers) offers = {0};
    Map by_phi = {0};
    for (size_t i = 0; i < row->entries.count; i++) {
        const Entry *entry = &row->entries.items[i];
        const Member *member = &plan->members[entry->member];
        const Edge *edge = &entry->step->edges[exit];
        const Step *label = &member->body->steps.items[edge->target];
        for (uint32_t phi = 0; leads(plan, entry) && phi < label->phi_count; phi++) {
            uint64_t key = (uint64_t)member->rows[edge->target] << 32U |
                           find(uniter, member->variables[label->first_phi + phi]);
            uint32_t place = map_get(&by_phi, key);
            if (place >= offers.count) {
                place = (uint32_t)offers.count;
                map_put(&uniter->scratch, &by_phi, key, place);
                VECTOR_PUSH(&uniter->scratch, &offers, (Offers){0});
            }
            offer(uniter, &offers.items[place], entry->member, &edge->incoming[phi]);
        }
    }
}

static void unite_operands(Uniter *uniter)
{
    const Plan *plan = uniter->plan;
    for (size_t at = 0; at < plan->order.count; at++) {
        const Row *row = &plan->rows[plan->order.items[at]];
        for (uint32_t operand = 0; row->entries.count > 1 && operand < row_step(row)->operand_count;
             operand++) {
            Offers offers = {0};
            for (size_t i = 0; i < row->entries.count; i++) {
                const Entry *entry = &row->entries.items[i];
                if (leads(plan, entry))
                    offer(uniter, &offers, entry->member, &entry->step->operands[operand]);
            }
        }
    }
    /* Backwards, because a phi is united by its uses, which come after it. */
    for (size_t at = plan->order.count; at-- > 0;) {
        const Row *row = &plan->rows[plan->order.items[at]];
        for (uint32_t exit = 0; row->entries.count > 1 && exit < row_step(row)->edge_count; exit++)
            if (row->exits[exit]->exit == exit)
                unite_incoming(uniter, row, exit);
    }
}

/* A label sets its phis' variables for every member that passes it, with or without such a phi. */
static void reserve_phis(Uniter *uniter)
{
    for (uint32_t i = 0; i < uniter->sets.count; i++) {
        Set *set = &uniter->sets.items[i];
        if (set->parent != i || set->kind != LOCAL_PHI)
            continue;
        const Row *label = &uniter->plan->rows[set->label];
        for (size_t j = 0; j < label->entries.count; j++)
            claim(uniter, set, label->entries.items[j].member);
    }
}

static int compare_slots(const void *left, const void *right)
{
    const Set *a = left;
    const Set *b = right;
    return a->size_bytes != b->size_bytes ? COMPARE(b->size_bytes, a->size_bytes)
                                          : COMPARE(a->parent, b->parent);
}

/* Overlays the remaining slots of different members, the largest with the largest. */
static void overlay_slots(Uniter *uniter)
{
    VECTOR(Set) slots = {0};
    for (uint32_t i = 0; i < uniter->sets.count; i++)
        if (uniter->sets.items[i].parent == i && uniter->sets.items[i].kind == LOCAL_SLOT)
            VECTOR_PUSH(&uniter->scratch, &slots, uniter->sets.items[i]);
    if (!slots.count)
        return;
    qsort(slots.items, slots.count, sizeof(Set), compare_slots);
    size_t kept = 0;
    for (size_t i = 0; i < slots.count; i++) {
        size_t at = 0;
        while (at < kept && !unite(uniter, slots.items[at].parent, slots.items[i].parent))
            at++;
        if (at == kept)
            slots.items[kept++] = slots.items[i];
    }
}

/* The places in the plan's order between which a set is in use. */
typedef struct {
    uint32_t set;
    uint32_t first;
    uint32_t last;
} Span;

static void extend_span(Uniter *uniter, Span *spans, uint32_t set, uint32_t place)
{
    Span *span = &spans[find(uniter, set)];
    span->first = MIN(span->first, place);
    span->last = MAX(span->last, place);
}

static void extend_spans(Uniter *uniter, Span *spans, const Entry *entry, uint32_t place)
{
    const Member *member = &uniter->plan->members[entry->member];
    const Step *step = entry->step;
    if (step->result != NO_INDEX)
        extend_span(uniter, spans, member->variables[step->result], place);
    for (uint32_t i = 0; i < step->phi_count; i++)
        extend_span(uniter, spans, member->variables[step->first_phi + i], place);
    for (uint32_t i = 0; i < step->operand_count; i++)
        if (!step->operands[i].constant)
            extend_span(uniter, spans, member->variables[step->operands[i].local], place);
    for (uint32_t i = 0; i < step->edge_count; i++)
        for (uint32_t j = 0; j < member->body->steps.items[step->edges[i].target].phi_count; j++)
            if (!step->edges[i].incoming[j].constant)
                extend_span(uniter, spans, member->variables[step->edges[i].incoming[j].local],
                            place);
}

static int compare_spans(const void *left, const void *right)
{
    const Span *a = left;
    const Span *b = right;
    if (a->last - a->first != b->last - b->first)
        return COMPARE(b->last - b->first, a->last - a->first);
    return COMPARE(a->set, b->set);
}

/* The register allocator cannot know that only one member runs, so it would keep the long-lived
 * values of all of them at once. Those that overlap most are made to take turns. */
static void overlay_values(Uniter *uniter)
{
    const Plan *plan = uniter->plan;
    Span *spans = ARENA_NEW(&uniter->scratch, Span, uniter->sets.count);
    for (uint32_t i = 0; i < uniter->sets.count; i++)
        spans[i] = (Span){i, uniter->sets.items[i].kind == LOCAL_ARGUMENT ? 0 : NO_INDEX, 0};
    uint32_t *joins = ARENA_NEW(&uniter->scratch, uint32_t, plan->order.count + 1);
    for (uint32_t at = 0; at < plan->order.count; at++) {
        const Row *row = &plan->rows[plan->order.items[at]];
        joins[at + 1] = joins[at] + (row->entries.count > 1 && row->predecessors > 1);
        for (size_t i = 0; i < row->entries.count; i++)
            if (leads(plan, &row->entries.items[i]))
                extend_spans(uniter, spans, &row->entries.items[i], at);
    }
    size_t count = 0;
    for (uint32_t i = 0; i < uniter->sets.count; i++)
        if (spans[i].first < spans[i].last && uniter->sets.items[i].kind != LOCAL_SLOT &&
            joins[spans[i].last + 1] > joins[spans[i].first + 1])
            spans[count++] = spans[i];
    qsort(spans, count, sizeof *spans, compare_spans);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i - MIN(i, (size_t)MAX_OVERLAY_SEARCH); j < i; j++) {
            int64_t overlap =
                (int64_t)MIN(spans[i].last, spans[j].last) - MAX(spans[i].first, spans[j].first);
            if (overlap * 2 > spans[i].last - spans[i].first &&
                unite(uniter, spans[j].set, spans[i].set))
                break;
        }
    }
}

static void number_variables(Uniter *uniter)
{
    Plan *plan = uniter->plan;
    uint32_t *numbers = ARENA_NEW(&uniter->scratch, uint32_t, uniter->sets.count);
    for (uint32_t i = 0; i < uniter->sets.count; i++) {
        const Set *set = &uniter->sets.items[i];
        numbers[i] = (uint32_t)plan->variables.count;
        if (set->parent == i)
            VECTOR_PUSH(plan->arena, &plan->variables,
                        (Variable){.type = set->type, .is_slot = set->kind == LOCAL_SLOT});
    }
    for (uint32_t i = 0; i < plan->member_count; i++) {
        const Member *member = &plan->members[i];
        for (size_t at = 0; at < member->body->locals.count; at++) {
            if (member->leader == i)
                member->variables[at] = numbers[find(uniter, member->variables[at])];
            const Local *local = &member->body->locals.items[at];
            Variable *variable = &plan->variables.items[member->variables[at]];
            if (local->kind == LOCAL_SLOT) {
                variable->size_bytes = MAX(variable->size_bytes, local->size_bytes);
                variable->alignment = MAX(variable->alignment, LLVMGetAlignment(local->value));
            }
        }
    }
}

void variables_assign(Plan *plan)
{
    Uniter uniter = {.plan = plan, .phis_only = true};
    create_sets(&uniter);
    bool one_structure = true;
    for (uint32_t i = 0; i < plan->member_count; i++)
        one_structure &= plan->members[i].leader == 0;
    if (!one_structure) {
        unite_operands(&uniter);
        reserve_phis(&uniter);
        uniter.phis_only = false;
        unite_operands(&uniter);
        overlay_slots(&uniter);
        overlay_values(&uniter);
    }
    number_variables(&uniter);
    arena_release(&uniter.scratch);
}
