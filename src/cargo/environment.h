/* `cargo tailor` is three programs, which talk through the environment.
 *
 *     cargo-tailor    runs cargo with a profile of its own, and with RUSTC_WRAPPER set to
 *     tailor-rustc    which has rustc join all crates, unoptimized, and hand them to
 *     tailor-rust-cc  which makes them an object such as tailor-cc compiles, and links with that
 *
 * A wrapper is the one way to add flags that leaves RUSTFLAGS and .cargo/config.toml in force.
 */
#ifndef TAILOR_CARGO_ENVIRONMENT_H
#define TAILOR_CARGO_ENVIRONMENT_H

/* From cargo-tailor. */
#define TAILOR_CC_VARIABLE "TAILOR_RUST_CC"
#define LINKER_VARIABLE "TAILOR_RUST_LINKER"
#define USER_WRAPPER_VARIABLE "TAILOR_RUST_WRAPPER" /* empty if the user has none */
#define STAMP_VARIABLE "TAILOR_RUST_STAMP"          /* changes whenever links must run again */

/* From tailor-rustc. The last two may be empty. */
#define LEVEL_VARIABLE "TAILOR_RUST_LEVEL" /* rustc's opt-level */
#define TARGET_VARIABLE "TAILOR_RUST_TARGET"
#define OUTPUT_VARIABLE "TAILOR_RUST_OUTPUT" /* where cargo will put the linked file */

#include "support/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Empty if it is not set. */
static inline const char *environment_get(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static inline bool environment_set(const char *name, const char *value, Error *error)
{
    return setenv(name, value, 1) == 0 ||
           error_set(error, "cannot set the environment: %s", strerror(errno));
}

#endif
