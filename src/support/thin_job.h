/* How a ThinLTO job starts. It takes the place of an index, which plain clang must not take it for:
 * the link would then lack code, or have it twice. The length keeps the bitcode aligned. */
#ifndef TAILOR_SUPPORT_THIN_JOB_H
#define TAILOR_SUPPORT_THIN_JOB_H

#define THIN_JOB_MAGIC "tailor-thin-job "
#define THIN_JOB_HEADER THIN_JOB_MAGIC "format 1       \n"

#endif
