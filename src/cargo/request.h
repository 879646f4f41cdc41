/* The command line of `cargo tailor build`. */
#ifndef TAILOR_CARGO_REQUEST_H
#define TAILOR_CARGO_REQUEST_H

#include "pipeline/options.h"

typedef struct {
    bool for_speed;
    StringList training;       /* lines for the shell */
    StringList settings;       /* from TAILOR_FLAGS, then the command line; paths are absolute */
    Options options;           /* what the settings come to */
    const char *base_profile;  /* the cargo profile that Tailor's inherits from */
    const char *target_folder; /* --target-dir, or NULL */
    StringList for_cargo;
    StringList for_metadata; /* those of them that `cargo metadata` needs too */
} CargoRequest;

/* Takes the words after `build`, ended by NULL. Fails on wrong usage. */
bool cargo_request_parse(CargoRequest *request, Arena *arena, char **words, Error *error);

#endif
