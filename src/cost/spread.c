/* Propagating guessed probabilities makes a loop's trips depend on how its exits are laid out, and
 * halves a loop's weight for each test in front of it. Optimization changes both. So here:
 *
 * - A loop's trips are chosen first, and the probabilities of its exits follow from them. Its flow
 *   is the sum of whole rounds and of one last way out, and each of those is conserved.
 * - A branch leans towards the side with more work ahead, so that guards and early returns take
 *   little away, however many there are. It leans by the difference and not by the ratio: then more
 *   work on the lighter side cannot lower the cost by drawing flow from the heavier.
 * - A loop whose round is dear is given fewer trips. That bounds the growth of a nest, and since a
 *   round includes its callees, the bound is the same before and after inlining.
 *
 * Each loop is a level: an acyclic graph of its members, in which an inner loop is one member.
 * Levels are weighed from the inside out and then filled from the outside in. */
#include "cost/spread.h"

#include "cost/branches.h"
#include "cost/odds.h"

#include <math.h>

/* The constants were fitted to the ranking of builds on the `fit` programs of bench/cost.py. */

/* A side's odds fall with this power of the work that it lacks, beyond a few instructions. */
static const double LEAN_POWER = 0.35;
static const double LEAN_WORK = 16;
/* A round that is dearer than this has its trips cut by this power of the excess. The power is
 * below 1, so that a dearer round still makes a dearer loop. */
static const double ROUND_WORK = 100;
static const double ROUND_POWER = 0.7;
static const double FEWEST_TRIPS = 2;
static const double REMAINDER_TRIPS = 1.5;
static const double RESUMED_TRIPS = 2.5;
/* Times the part of a round that comes after the exit, this is how far it counts as at the top. */
static const double TOP_TEST = 2;

/* Keeps flows above zero, so that they can be divided by. */
static const double LEAST_FLOW = 1e-100;

typedef struct {
    uint32_t edge;
    uint32_t to; /* a member; one past the last for the next round; NO_INDEX for the way out */
    double odds;
    double share; /* of one round; or for a way out, of all those */
} Arc;

typedef struct {
    uint32_t first_arc;
    Work work;
    double pull;       /* the part of its work that draws branches towards it */
    Work work_ahead;   /* until the round ends, without its own */
    double pull_ahead; /* with its own */
    double viability;  /* near 1, or tiny if the round can only be finished along a rare edge */
    double share;      /* of one round */
    double leaving;    /* the flow through it that does not finish the round */
} Member;

typedef struct {
    Member *members; /* and one more, for the end of the round */
    uint32_t count;
    VECTOR(Arc) arcs;
    bool has_exit;
    double trips;
    Work work; /* for one entry */
} Level;

typedef struct {
    Arena arena;
    const Graph *graph;
    const Evidence *evidence;
    Routine *routine;
    Level *levels;    /* for each loop, then for the function */
    uint32_t *places; /* of nodes among the present level's members */
    double *flows;    /* along each edge */
} Spread;

static Level *level_of(const Spread *spread, uint32_t loop)
{
    return &spread->levels[loop == NO_INDEX ? spread->graph->loops.count : loop];
}

static void add_arc(Spread *spread, uint32_t loop, uint32_t edge, double odds)
{
    Level *level = level_of(spread, loop);
    const Edge *along = &spread->graph->edges.items[edge];
    Arc arc = {.edge = edge, .to = NO_INDEX, .odds = MAX(odds, LEAST_FLOW)};
    if (graph_loop_contains(spread->graph, loop, along->to))
        arc.to = along->is_back ? level->count : spread->places[along->enters];
    VECTOR_PUSH(&spread->arena, &level->arcs, arc);
}

static void build_level(Spread *spread, uint32_t loop)
{
    const Graph *graph = spread->graph;
    const IndexList *nodes = graph_members(graph, loop);
    Level *level = level_of(spread, loop);
    level->count = (uint32_t)nodes->count;
    level->arcs.capacity = 2 * nodes->count;
    level->arcs.items = ARENA_NEW(&spread->arena, Arc, level->arcs.capacity);
    level->members = ARENA_NEW(&spread->arena, Member, nodes->count + 1);
    for (uint32_t i = 0; i < level->count; i++)
        spread->places[nodes->items[i]] = i;
    for (uint32_t i = 0; i < level->count; i++) {
        uint32_t node = nodes->items[i];
        uint32_t inner = graph->nodes.items[node].loop;
        Member *member = &level->members[i];
        member->first_arc = (uint32_t)level->arcs.count;
        if (inner == loop) {
            member->work = spread->evidence->work[node];
            member->pull = member->work.all;
            FOR_EACH_EDGE (edge, graph, node)
                add_arc(spread, loop, edge, spread->evidence->odds[edge]);
            continue;
        }
        const Level *inside = level_of(spread, inner);
        member->work = inside->work;
        member->pull = spread->evidence->shapes[inner].is_remainder ? 0 : inside->work.all;
        for (size_t j = 0; j < inside->arcs.count; j++)
            if (inside->arcs.items[j].to == NO_INDEX)
                add_arc(spread, loop, inside->arcs.items[j].edge, inside->arcs.items[j].share);
    }
    level->members[level->count].first_arc = (uint32_t)level->arcs.count;
}

#define FOR_EACH_ARC(name, level, member)                                                          \
    for (Arc * (name) = (level)->arcs.items + (level)->members[member].first_arc;                  \
         (name) < (level)->arcs.items + (level)->members[(member) + 1].first_arc; (name)++)

static bool is_rare(const Spread *spread, const Arc *arc)
{
    return spread->evidence->odds[arc->edge] < ODDS_RARE;
}

static double most_pull(const Spread *spread, const Level *level, uint32_t member)
{
    double most = 0;
    FOR_EACH_ARC (arc, level, member)
        if (arc->to != NO_INDEX && !is_rare(spread, arc))
            most = MAX(most, level->members[arc->to].pull_ahead);
    return most;
}

/* Leaves in each arc's share its probability within a round. */
static void choose_arcs(Spread *spread, Level *level, uint32_t index)
{
    Member *member = &level->members[index];
    double most = most_pull(spread, level, index);
    double sum = 0;
    FOR_EACH_ARC (arc, level, index) {
        if (arc->to == NO_INDEX)
            continue;
        const Member *next = &level->members[arc->to];
        double viability = is_rare(spread, arc) ? MIN(next->viability, arc->odds) : next->viability;
        member->viability = MAX(member->viability, viability);
        double shortfall = is_rare(spread, arc) ? most : most - next->pull_ahead;
        arc->share = arc->odds * next->viability * pow(1 + shortfall / LEAN_WORK, -LEAN_POWER);
        sum += arc->share;
    }
    member->viability = sum > 0 ? member->viability : 1;
    member->pull_ahead = member->pull;
    FOR_EACH_ARC (arc, level, index) {
        if (arc->to == NO_INDEX)
            continue;
        const Member *next = &level->members[arc->to];
        arc->share /= sum;
        work_add(&member->work_ahead, arc->share, next->work);
        work_add(&member->work_ahead, arc->share, next->work_ahead);
        member->pull_ahead += arc->share * next->pull_ahead;
    }
}

static void share_round(Level *level)
{
    double leaving = 0;
    level->members[0].share = 1;
    for (uint32_t i = 0; i < level->count; i++) {
        FOR_EACH_ARC (arc, level, i) {
            bool leaves = arc->to == NO_INDEX;
            arc->share =
                MAX(level->members[i].share * (leaves ? arc->odds : arc->share), LEAST_FLOW);
            *(leaves ? &leaving : &level->members[arc->to].share) += arc->share;
        }
    }
    level->has_exit = leaving > 0;
    for (size_t i = 0; i < level->arcs.count; i++)
        if (level->arcs.items[i].to == NO_INDEX)
            level->arcs.items[i].share /= leaving;
}

static Work round_of(const Level *level)
{
    Work round = level->members[0].work;
    work_add(&round, 1, level->members[0].work_ahead);
    return round;
}

/* Executions of the header, for a loop whose count is unknown. */
static double guess_trips(const Spread *spread, const LoopShape *shape, Work round, Work skipped)
{
    if (shape->is_resumed && !shape->is_remainder)
        return RESUMED_TRIPS;
    double most = spread->evidence->unknown_trips;
    double fewest = MIN(FEWEST_TRIPS, most);
    double dearness = MAX(round.all / shape->width / ROUND_WORK, 1);
    double in_source = fewest + (most - fewest) * pow(dearness, -ROUND_POWER);
    double rounds =
        shape->is_remainder ? REMAINDER_TRIPS : (in_source - shape->peeled) / shape->width;
    /* A loop that tests at its top runs the header once more than one rotated to test below. */
    return MAX(rounds, 1) + (round.all > 0 ? MIN(TOP_TEST * skipped.all / round.all, 1) : 0);
}

static void choose_trips(Spread *spread, uint32_t loop)
{
    Level *level = level_of(spread, loop);
    const LoopShape *shape = &spread->evidence->shapes[loop];
    Work round = round_of(level);
    Work skipped = {0}; /* by the last round */
    bool has_other_exit = false;
    for (uint32_t i = 0; i < level->count; i++) {
        FOR_EACH_ARC (arc, level, i) {
            if (arc->to != NO_INDEX)
                continue;
            work_add(&skipped, arc->share, level->members[i].work_ahead);
            has_other_exit |=
                spread->graph->edges.items[arc->edge].from != shape->test && !is_rare(spread, arc);
        }
    }
    double guess =
        1 + (guess_trips(spread, shape, round, skipped) - 1) * level->members[0].viability;
    /* Beside another way out, a count is only a limit. */
    Amount count = has_other_exit && shape->count.mean > guess ? (Amount){0} : shape->count;
    double guessed_trips = (1 - count.share) * guess;
    level->trips = count.share * count.mean + guessed_trips;
    if (count.share > 0)
        spread->routine->sources[loop] = shape->is_constant ? TRIPS_CONSTANT : TRIPS_FROM_CALLERS;

    Work *work = &level->work;
    work->all = saturate(MAX(level->trips * round.all - skipped.all, 0));
    work->guessed = saturate(MAX(level->trips * round.guessed - skipped.guessed, 0));
    if (!shape->is_remainder)
        work->guessed += (work->all - work->guessed) * guessed_trips / level->trips;
}

static void weigh_level(Spread *spread, uint32_t loop)
{
    build_level(spread, loop);
    Level *level = level_of(spread, loop);
    level->members[level->count].viability = 1;
    for (uint32_t i = level->count; i-- > 0;)
        choose_arcs(spread, level, i);
    share_round(level);
    if (loop != NO_INDEX)
        choose_trips(spread, loop);
}

/* The levels around have settled how much leaves by each way out. That flow is traced back to the
 * header along the paths that whole rounds take. */
static void fill_level(Spread *spread, uint32_t loop)
{
    Level *level = level_of(spread, loop);
    const IndexList *nodes = graph_members(spread->graph, loop);
    double *frequencies = spread->routine->frequencies;
    double rounds = 1;
    if (loop != NO_INDEX)
        rounds = saturate(frequencies[nodes->items[0]] * (level->trips - level->has_exit));
    for (uint32_t i = level->count; i-- > 0;) {
        Member *member = &level->members[i];
        FOR_EACH_ARC (arc, level, i) {
            if (arc->to == NO_INDEX) {
                member->leaving += spread->flows[arc->edge];
                continue;
            }
            const Member *next = &level->members[arc->to];
            double leaving = next->leaving * (arc->share / next->share);
            member->leaving += leaving;
            spread->flows[arc->edge] = rounds * arc->share + leaving;
        }
        frequencies[nodes->items[i]] = rounds * member->share + member->leaving;
    }
}

Work spread_frequencies(Arena *arena, const Evidence *evidence, Routine *routine)
{
    const Graph *graph = &routine->body.graph;
    Spread spread = {.graph = graph, .evidence = evidence, .routine = routine};
    spread.levels = ARENA_NEW(&spread.arena, Level, graph->loops.count + 1);
    spread.places = ARENA_NEW(&spread.arena, uint32_t, graph->nodes.count);
    spread.flows = routine->probabilities = ARENA_NEW(arena, double, graph->edges.count);
    routine->frequencies = ARENA_NEW(arena, double, graph->nodes.count);

    for (uint32_t loop = (uint32_t)graph->loops.count; loop-- > 0;)
        weigh_level(&spread, loop);
    weigh_level(&spread, NO_INDEX);
    fill_level(&spread, NO_INDEX);
    for (uint32_t loop = 0; loop < graph->loops.count; loop++)
        fill_level(&spread, loop);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        branches_normalize(graph, node, routine->probabilities);
    Work work = round_of(level_of(&spread, NO_INDEX));
    arena_release(&spread.arena);
    return work;
}
