/* Profiles, merged or raw: listed, written, read back and added to themselves. */
#include "cli/listing.h"
#include "fuzz/promise.h"
#include "fuzz/target.h"
#include "profile/format.h"

#include <string.h>

enum {
    /* A few bytes can state millions, and writing those out would take all of the fuzzer's time. */
    MOST_WRITTEN_COUNTERS = 10000,
};

static void list(Arena *arena, const Profile *profile)
{
    Listing listing = listing_create(arena, profile, true);
    Capture capture;
    capture_start(&capture);
    listing_print_text(&listing);
    promise_printable(&capture);
    capture_start(&capture);
    listing_print_json(&listing);
    promise_json(&capture);
}

static FileContents written(Arena *arena, const Profile *profile)
{
    FileContents contents = {0};
    Error error;
    promise(profile_write(profile, "written.profile", &error) &&
                file_read(arena, "written.profile", &contents, &error),
            error.message);
    return contents;
}

static void check_round_trip(Arena *arena, const Profile *profile)
{
    FileContents first = written(arena, profile);
    Profile again = {0};
    Error error;
    promise(format_parse(&again, first.bytes, first.size, "the copy", &error), error.message);
    promise(!again.damaged_records, "a written profile is not damaged");
    promise(strcmp(first.bytes, written(arena, &again).bytes) == 0,
            "a profile reads back the same");
    arena_release(&again.arena);
}

bool target_profile(Arena *arena)
{
    Profile profile = {0};
    Error error;
    bool ok = promise_clear_refusal(profile_read(&profile, INPUT_PATH, &error), &error);
    size_t counters = 0;
    for (size_t i = 0; i < profile.functions.count; i++)
        counters += profile.functions.items[i].counts.count;
    if (ok && counters <= MOST_WRITTEN_COUNTERS) {
        list(arena, &profile);
        check_round_trip(arena, &profile);
        promise(profile_read(&profile, INPUT_PATH, &error), error.message);
        check_round_trip(arena, &profile);
    }
    arena_release(&profile.arena);
    return ok;
}
