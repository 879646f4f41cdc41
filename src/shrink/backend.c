#include "shrink/backend.h"

#include "pipeline/stage.h"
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
        if (stage_enter(options->stage, STEP_CONVENTIONS))
            backend_choose_conventions(shrinker);
        if (stage_enter(options->stage, STEP_FRAMES))
            backend_choose_frames(shrinker);
        if (stage_enter(options->stage, STEP_GENERATOR)) {
            backend_choose_options(shrinker);
            /* They are not part of the module, and so would outlast its return to an earlier state.
             */
            if (!stage_verify(options->stage))
                backend_reset_options(options->generator);
        }
    }
    if (options->generator->was_given("enable-ipra"))
        backend_keep_callee_saves(shrinker->module);
}
