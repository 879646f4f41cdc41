#include "cost/price.h"

#include "llvm/prices.h"
#include "llvm/walk.h"

static BridgePriceKind bridge_kind(PriceKind kind)
{
    switch (kind) {
    case PRICE_LATENCY:
        return BRIDGE_PRICE_LATENCY;
    case PRICE_THROUGHPUT:
        return BRIDGE_PRICE_THROUGHPUT;
    default:
        return BRIDGE_PRICE_CODE_SIZE;
    }
}

double *price_by_target(const Program *program, const Routine *routine)
{
    const Body *body = &routine->body;
    BridgePrices *model = bridge_prices_create(program->machine, body->function);
    double *prices = ARENA_NEW(program->arena, double, body->graph.nodes.count);
    for (uint32_t node = 0; node < body->graph.nodes.count; node++)
        FOR_EACH_INSTRUCTION (instruction, body->blocks[node])
            prices[node] += bridge_price(model, instruction, bridge_kind(program->settings->price));
    bridge_prices_destroy(model);
    return prices;
}
