/* The cargo profile `tailor` gives the build a folder of its own, so `cargo build` never meets
 * crates whose optimization was deferred. */
#include "cargo/build.h"

#include "cargo/environment.h"
#include "cargo/stamp.h"
#include "cli/build_steps.h"
#include "cli/link_reports.h"
#include "cli/message.h"
#include "support/file.h"
#include "support/handoff.h"
#include "support/words.h"

#include <jansson.h>
#include <limits.h>
#include <unistd.h>

#define PROFILE "tailor"

static const char NOTHING_LINKED[] =
    "cargo linked nothing with Tailor, which works on programs, and on libraries whose only "
    "crate-type is cdylib; choose one with --bin, --example or --package";

static const char *cargo_program(void)
{
    return *environment_get("CARGO") ? environment_get("CARGO") : "cargo";
}

static bool find_target_folder(Arena *arena, CargoRequest *request, Error *error)
{
    if (request->target_folder)
        return true;
    const char *start[] = {cargo_program(), "metadata", "--no-deps", "--format-version=1"};
    StringList command = {0};
    words_append(arena, &command, (StringList){.items = start, .count = COUNT_OF(start)});
    words_append(arena, &command, request->for_metadata);
    VECTOR_PUSH(arena, &command, NULL);
    const char *output = "";
    int status;
    if (!toolchain_run(arena, command.items, &output, &status, error))
        return false;

    /* Warnings may come before it. */
    const char *text = status == 0 ? strstr(output, "{\"") : NULL;
    json_t *json = text ? json_loads(text, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    const char *folder = json_string_value(json_object_get(json, "target_directory"));
    if (folder)
        request->target_folder = arena_string(arena, folder, strlen(folder));
    json_decref(json);
    if (!folder)
        (void)fputs(output, stderr);
    return folder || error_set(error, "`cargo metadata` could not describe the project");
}

static void configure(Arena *arena, StringList *command, const char *key, const char *value)
{
    VECTOR_PUSH(arena, command,
                arena_format(arena, "--config=profile." PROFILE ".%s=%s", key, value));
}

static StringList cargo_command(Arena *arena, const CargoRequest *request)
{
    StringList command = {0};
    VECTOR_PUSH(arena, &command, cargo_program());
    VECTOR_PUSH(arena, &command, "build");
    VECTOR_PUSH(arena, &command, "--profile=" PROFILE);
    if (strcmp(request->base_profile, PROFILE) != 0)
        configure(arena, &command, "inherits",
                  arena_format(arena, "\"%s\"", request->base_profile));
    configure(arena, &command, "opt-level", request->for_speed ? "3" : "\"z\"");
    configure(arena, &command, "lto", "\"fat\"");
    configure(arena, &command, "codegen-units", "1");
    configure(arena, &command, "incremental", "false");
    words_append(arena, &command, request->for_cargo);
    return command;
}

static bool export_environment(Arena *arena, const CargoRequest *request,
                               const Toolchain *toolchain, Error *error)
{
    const char *folder = file_folder(arena, toolchain->plugin);
    const char *wrapper = arena_format(arena, "%s/tailor-rustc", folder);
    const char *user_wrapper = arena_format(arena, "%s", environment_get("RUSTC_WRAPPER"));
    const char *stamp;
    return cargo_stamp(arena, request, toolchain, &stamp, error) &&
           environment_set(STAMP_VARIABLE, stamp, error) &&
           environment_set(TAILOR_CC_VARIABLE, toolchain->tailor_cc, error) &&
           environment_set(LINKER_VARIABLE, arena_format(arena, "%s/tailor-rust-cc", folder),
                           error) &&
           (strcmp(user_wrapper, wrapper) == 0 ||
            environment_set(USER_WRAPPER_VARIABLE, user_wrapper, error)) &&
           environment_set("RUSTC_WRAPPER", wrapper, error);
}

static bool export_settings(Arena *arena, const CargoRequest *request, Error *error)
{
    return handoff_export(arena, &(Handoff){.settings = request->settings}, error);
}

static bool build_once(Arena *arena, CargoRequest *request, const Toolchain *toolchain,
                       Error *error)
{
    /* cargo keeps the programs of both goals, and does not link again to go back to one. */
    const char *reports =
        arena_format(arena, "%s/" PROFILE "/.tailor/%s-reports/", request->target_folder,
                     request->for_speed ? "speed" : "size");
    bool summarizes = !request->options.report_path;
    if (summarizes)
        VECTOR_PUSH(arena, &request->settings, arena_format(arena, "report=%s", reports));
    if (!export_settings(arena, request, error) ||
        !export_environment(arena, request, toolchain, error))
        return false;

    Supervisor supervisor;
    supervisor_start(&supervisor);
    bool ok = supervisor_run(&supervisor, cargo_command(arena, request), "cargo", error);
    supervisor_finish(&supervisor);
    if (!ok || !summarizes)
        return ok;
    if (!link_reports_outputs(arena, reports).count)
        message_warning(NOTHING_LINKED);
    char folder[PATH_MAX];
    link_reports_summarize(reports, getcwd(folder, sizeof folder) ? folder : "");
    return true;
}

/* Both builds are this program again, so that the training commands see none of its variables. */
static Status build_around_training(Arena *arena, const CargoRequest *request,
                                    const Toolchain *toolchain)
{
    BuildRequest steps = {
        .training = request->training,
        .output_tree = request->target_folder,
        .keeps_compilers = true,
        .no_link_advice = NOTHING_LINKED,
    };
    VECTOR_PUSH(arena, &steps.build,
                arena_format(arena, "%s/cargo-tailor", file_folder(arena, toolchain->tailor_cc)));
    VECTOR_PUSH(arena, &steps.build, "build");
    VECTOR_PUSH(arena, &steps.build, arena_format(arena, "--profile=%s", request->base_profile));
    words_append(arena, &steps.build, request->for_cargo);
    Error error;
    return export_settings(arena, request, &error) ? build_steps_run(&steps)
                                                   : message_failure(&error);
}

Status cargo_build(Arena *arena, CargoRequest *request)
{
    Toolchain toolchain;
    Error error;
    if (!toolchain_locate(&toolchain, arena, &error) || !find_target_folder(arena, request, &error))
        return message_failure(&error);
    if (request->training.count)
        return build_around_training(arena, request, &toolchain);
    return build_once(arena, request, &toolchain, &error) ? STATUS_DONE : message_failure(&error);
}
