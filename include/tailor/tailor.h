/* libtailor: merges, specializes and estimates LLVM modules.
 *
 *     TailorSession *session = tailor_create();
 *     if (!tailor_set(session, "effort=3") || !tailor_merge(session, module))
 *         fprintf(stderr, "%s\n", tailor_error(session));
 *     tailor_destroy(session);
 *
 * Build with `pkg-config --cflags --libs tailor`, which also names the LLVM that must own the
 * modules. The library neither prints nor exits; but like LLVM it aborts when memory runs out, and
 * IR on which LLVM's code generator has a fatal error has one here too.
 * Threads may work at once if each has its own session and its own LLVMContextRef.
 *
 * Later versions only add: functions, settings, and fields of the JSON.
 */
#ifndef TAILOR_TAILOR_H
#define TAILOR_TAILOR_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

/* Rises whenever functions are added. */
#define TAILOR_API_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Such as "0.1.0". */
const char *tailor_version(void);
/* The major version of the LLVM that the library was built for. */
unsigned tailor_llvm_major(void);

/* Holds settings, and the outcome of the last call that returned a bool. It keeps no module. */
typedef struct TailorSession TailorSession;

/* Never NULL. */
TailorSession *tailor_create(void);
/* Takes NULL too. */
void tailor_destroy(TailorSession *session);

/* Applies a setting to all later calls. It is one of the compiler's -ftailor- flags without that
 * prefix, such as "max-group=3" or "use=app.profile"; or for estimates, "method=NAME" or
 * "entry=SYMBOL". The text is copied. A refused setting changes nothing. */
bool tailor_set(TailorSession *session, const char *setting);

/* These three change the module in place, and may replace anything in it: look functions and
 * globals up again afterwards. After a failure, a module that was valid still is. */

/* Gives similar code one body wherever that saves bytes. Best after LLVM's optimization. */
bool tailor_merge(TailorSession *session, LLVMModuleRef module);
/* Makes a training build, to be linked with `pkg-config --variable=profile_runtime tailor`. */
bool tailor_instrument(TailorSession *session, LLVMModuleRef module);
/* Specializes for the profile that the setting "use=PATH" or "plan=FILE" names, or else one that
 * is attached to the module. Give it the IR that tailor_instrument was given; optimize it after. */
bool tailor_specialize(TailorSession *session, LLVMModuleRef module);

/* Estimates what the module costs to run, and leaves it as it was. Costs are relative: they are
 * neither cycles nor seconds. `cost` may be NULL. */
bool tailor_estimate(TailorSession *session, LLVMModuleRef module, double *cost);

/* The outcome. Its strings belong to the session, until the next call that returns a bool. */

/* Why the call failed, for people to read; NULL if it did not. */
const char *tailor_error(const TailorSession *session);
/* Counts from 0; NULL past the last. */
const char *tailor_warning(const TailorSession *session, size_t index);
/* JSON: the report of a transformation, or the estimate for each function and loop. NULL after a
 * failure or a setting. */
const char *tailor_report(const TailorSession *session);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
