/* Every other file of the runtime is reached from here, so one symbol links all of it. */
#include "modules.h"

#include "dump.h"
#include "process.h"
#include "record.h"

static ProfiledModule *first_module;

void tailor_profile_register(ProfiledModule *module)
{
    module->next = first_module;
    first_module = module;
#if TAILOR_WRITES_FILES
    if (!module->next)
        tailor_process_start(module->folder);
#endif
}

const ProfiledModule *tailor_modules(void)
{
    return first_module;
}

static void reset_module(const ProfiledModule *module)
{
    uint64_t *counter = module->counters;
    for (size_t i = 0; i < module->function_count; i++)
        for (uint32_t j = 0; j < module->counter_counts[i]; j++, counter++)
            if (*counter != 0)
                *counter = 0;
    for (SiteCursor site = first_site(module); site.index < module->site_count; next_site(&site))
        tailor_site_reset(site.state, site.shape[0]);
}

void tailor_modules_reset(void)
{
    for (const ProfiledModule *module = first_module; module; module = module->next)
        reset_module(module);
}

size_t tailor_profile_size(void)
{
    return tailor_dump_bound(first_module);
}

size_t tailor_profile_dump(void *buffer, size_t size)
{
    Output output = {.buffer = buffer, .capacity = size};
    size_t used = tailor_dump(first_module, 0, &output) ? output.used : 0;
#if TAILOR_WRITES_FILES
    tailor_process_mark_written(buffer, used);
#endif
    return used;
}
