#include "shrink/backend.h"

#include "shrink/backend_conventions.h"
#include "shrink/backend_frames.h"
#include "shrink/backend_options.h"
#include "shrink/backend_registers.h"

void backend_choose(Shrinker *shrinker)
{
    const Options *options = shrinker->options;
    if (!options->generator)
        return;
    if (options->backend) {
        /* These two build on remembered sizes, which hold only for the default options. */
        backend_choose_conventions(shrinker);
        backend_choose_frames(shrinker);
        backend_choose_options(shrinker);
    }
    if (options->generator->was_given("enable-ipra"))
        backend_keep_callee_saves(shrinker->module);
}
