/* Annotations for programs that are built with Tailor. Other compilers ignore them. */
#ifndef TAILOR_ANNOTATIONS_H
#define TAILOR_ANNOTATIONS_H

/* Tells Tailor to leave a function alone:
 *
 *     TAILOR_EXCLUDE int compare_keys(const Key *a, const Key *b) { ... }
 *
 * LLVM still optimizes it, and may inline it unless it is also `noinline`.
 */
#ifdef __clang__
#define TAILOR_EXCLUDE __attribute__((annotate("tailor_exclude")))
#else
#define TAILOR_EXCLUDE
#endif

#endif
