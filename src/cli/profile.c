/* `tailor profile`: combines profiles, and lists what is in them. */
#include "cli/command.h"
#include "cli/listing.h"
#include "cli/message.h"
#include "profile/read.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    bool merges;
    StringList inputs;
    const char *output;
    bool json;
    bool all;
} ProfileArguments;

static void print_help(void)
{
    puts("Usage: tailor profile merge IN... -o OUT\n"
         "       tailor profile show IN... [--json] [--all]\n"
         "\n"
         "Each input is a raw profile, a merged one, or a folder of them. `merge` combines them\n"
         "into one file. `show` lists, by source location, the values that held always (fully\n"
         "invariant) or at least 10% of the time (semi-invariant).\n"
         "\n"
         "Options:\n"
         "  -o OUT   the merged profile; - is standard output\n"
         "  --json   print JSON instead of text\n"
         "  --all    list rarer values and variable sites too\n"
         "\n"
         "Examples:\n"
         "  tailor profile show tailor-profile\n"
         "  tailor profile merge tailor-profile older.profile -o app.profile");
}

static bool parse_options(ProfileArguments *arguments, Arena *arena, char **words, Error *error)
{
    bool only_inputs = false;
    for (; *words; words++) {
        if (only_inputs || **words != '-') {
            VECTOR_PUSH(arena, &arguments->inputs, *words);
        } else if (strcmp(*words, "--") == 0) {
            only_inputs = true;
        } else if (arguments->merges && strcmp(*words, "-o") == 0) {
            if (arguments->output)
                return error_set(error, "-o is given twice");
            words++;
            if (!*words || !**words)
                return error_set(error, "-o needs a file name");
            arguments->output = strcmp(*words, "-") == 0 ? "/dev/stdout" : *words;
        } else if (!arguments->merges && strcmp(*words, "--json") == 0) {
            arguments->json = true;
        } else if (!arguments->merges && strcmp(*words, "--all") == 0) {
            arguments->all = true;
        } else {
            return error_set(error, "unknown option '%s'", *words);
        }
    }
    return true;
}

static bool parse(ProfileArguments *arguments, Arena *arena, char **words, Error *error)
{
    if (!*words)
        return error_set(error, "say 'merge' or 'show'");
    arguments->merges = strcmp(*words, "merge") == 0;
    if (!arguments->merges && strcmp(*words, "show") != 0)
        return error_set(error, "'%s' is neither 'merge' nor 'show'", *words);
    if (!parse_options(arguments, arena, words + 1, error))
        return false;
    if (!arguments->inputs.count)
        return error_set(error, "no profile given");
    return !arguments->merges || arguments->output ||
           error_set(error, "no output given; add -o FILE, or -o - for standard output");
}

static bool merge(const Profile *profile, const char *output, Error *error)
{
    if (!profile_write(profile, output, error))
        return false;
    fprintf(stderr, "tailor: merged %" PRIu32 " run%s of %zu function%s\n", profile->runs,
            message_plural(profile->runs), profile->functions.count,
            message_plural(profile->functions.count));
    return true;
}

static bool perform(const ProfileArguments *arguments, Profile *profile, Arena *arena, Error *error)
{
    if (!profile_read_all(profile, arguments->inputs, error))
        return false;
    if (profile->damaged_records)
        message_warning(arena_format(arena, "skipped %" PRIu32 " damaged record%s",
                                     profile->damaged_records,
                                     message_plural(profile->damaged_records)));
    if (arguments->merges)
        return merge(profile, arguments->output, error);
    Listing listing = listing_create(arena, profile, arguments->all);
    if (arguments->json)
        listing_print_json(&listing);
    else
        listing_print_text(&listing);
    return true;
}

static Status run(char **words)
{
    Arena arena = {0};
    Profile profile = {0};
    ProfileArguments arguments = {0};
    Error error;
    Status status = STATUS_DONE;
    if (!parse(&arguments, &arena, words, &error))
        status = message_usage(&PROFILE_COMMAND, "%s", error.message);
    else if (!perform(&arguments, &profile, &arena, &error))
        status = message_failure(&error);
    arena_release(&profile.arena);
    arena_release(&arena);
    return status;
}

const Command PROFILE_COMMAND = {
    .name = "profile",
    .summary = "merge profiles, or show the values in them",
    .print_help = print_help,
    .run = run,
};
