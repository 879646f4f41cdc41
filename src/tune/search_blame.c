/* A rejected variant has many choices, and most are innocent and may be valuable. Later variants
 * take about half of the suspects, so that each result halves their number, until one is left and
 * is never taken again. */
#include "tune/search_blame.h"

static size_t count_shared(IndexList left, IndexList right)
{
    size_t shared = 0;
    for (size_t i = 0; i < left.count; i++)
        shared += combination_has(right, left.items[i]);
    return shared;
}

/* A rejection needs no fault of its own if it has all the suspects of a narrower one. */
static bool is_explained(CombinationList suspects, size_t index)
{
    for (size_t i = 0; i < suspects.count; i++) {
        IndexList other = suspects.items[i];
        bool narrower = other.count < suspects.items[index].count || i < index;
        if (narrower && count_shared(other, suspects.items[index]) == other.count)
            return true;
    }
    return false;
}

Blame blame_assign(Arena *arena, CombinationList rejected, const bool *worked)
{
    Blame blame = {0};
    CombinationList all_suspects = {0};
    for (size_t i = 0; i < rejected.count; i++) {
        IndexList combination = rejected.items[i];
        IndexList suspects = {0};
        for (size_t j = 0; j < combination.count; j++)
            if (!worked[combination.items[j]])
                VECTOR_PUSH(arena, &suspects, combination.items[j]);
        if (suspects.count > 0)
            VECTOR_PUSH(arena, &all_suspects, suspects);
        else if (combination.count > 0)
            VECTOR_PUSH(arena, &blame.clashes, combination);
    }
    for (size_t i = 0; i < all_suspects.count; i++)
        if (!is_explained(all_suspects, i))
            VECTOR_PUSH(arena, &blame.suspects, all_suspects.items[i]);
    return blame;
}

double blame_chance_to_work(const Blame *blame, IndexList combination)
{
    double chance = 1;
    for (size_t i = 0; i < blame->suspects.count; i++) {
        IndexList suspects = blame->suspects.items[i];
        chance *= 1 - (double)count_shared(suspects, combination) / (double)suspects.count;
    }
    /* The more of a clash a combination has, the likelier it has the two choices that matter. */
    for (size_t i = 0; i < blame->clashes.count; i++) {
        IndexList clash = blame->clashes.items[i];
        double share = (double)count_shared(clash, combination) / (double)clash.count;
        chance *= 1 - share * share;
    }
    return chance;
}

static void rule_out_some(CombinationList lists, double share, Random *random, double *costs)
{
    for (size_t i = 0; i < lists.count; i++) {
        IndexList list = lists.items[i];
        bool any = false;
        for (size_t j = 0; j < list.count; j++) {
            if (random_uniform(random) < share)
                costs[list.items[j]] = INFINITY;
            any = any || isinf(costs[list.items[j]]);
        }
        if (!any)
            costs[list.items[(size_t)(random_uniform(random) * (double)list.count)]] = INFINITY;
    }
}

void blame_rule_out(const Blame *blame, Random *random, double *costs)
{
    rule_out_some(blame->suspects, 0.5, random, costs);
    rule_out_some(blame->clashes, 0, random, costs);
}
