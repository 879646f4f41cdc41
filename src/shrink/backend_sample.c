#include "shrink/backend_sample.h"

#include "cost/size.h"

static uint64_t total_work(ValueList functions)
{
    uint64_t total = 0;
    for (size_t i = 0; i < functions.count; i++)
        total += size_work(functions.items[i]);
    return total;
}

/* One function must not speak for the program. */
static bool is_too_large(uint64_t work, uint64_t wanted_work)
{
    return work > wanted_work * 2 / 3;
}

ValueList backend_sample(Arena *arena, ValueList functions, uint64_t wanted_work)
{
    uint64_t total = total_work(functions);
    uint64_t seen = 0;
    uint64_t taken = 0;
    ValueList sample = {0};
    for (size_t i = 0; i < functions.count; i++) {
        uint64_t work = size_work(functions.items[i]);
        seen += work;
        bool is_behind = taken * total < seen * wanted_work;
        if (total > wanted_work && (!is_behind || is_too_large(work, wanted_work)))
            continue;
        taken += work;
        VECTOR_PUSH(arena, &sample, functions.items[i]);
    }
    if (functions.count && !sample.count)
        VECTOR_PUSH(arena, &sample, functions.items[0]);
    return sample;
}

bool backend_sample_is_fair(ValueList functions, uint64_t wanted_work)
{
    uint64_t total = total_work(functions);
    uint64_t left_out = 0;
    for (size_t i = 0; i < functions.count; i++) {
        uint64_t work = size_work(functions.items[i]);
        left_out += is_too_large(work, wanted_work) ? work : 0;
    }
    return total <= wanted_work || left_out <= total / 2;
}
