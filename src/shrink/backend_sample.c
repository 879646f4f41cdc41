#include "shrink/backend_sample.h"

#include "cost/size.h"

uint64_t backend_total_work(ValueList functions)
{
    uint64_t total = 0;
    for (size_t i = 0; i < functions.count; i++)
        total += size_work(functions.items[i]);
    return total;
}

ValueList backend_sample(Arena *arena, ValueList functions, uint64_t wanted_work)
{
    uint64_t total = backend_total_work(functions);
    uint64_t seen = 0;
    uint64_t taken = 0;
    ValueList sample = {0};
    for (size_t i = 0; i < functions.count; i++) {
        uint64_t work = size_work(functions.items[i]);
        seen += work;
        bool is_behind = taken * total < seen * wanted_work;
        /* One function must not speak for the program. */
        if (total > wanted_work && (!is_behind || work > wanted_work / 4))
            continue;
        taken += work;
        VECTOR_PUSH(arena, &sample, functions.items[i]);
    }
    if (functions.count && !sample.count)
        VECTOR_PUSH(arena, &sample, functions.items[0]);
    return sample;
}
