/* The newest versions of the formats that one part of Tailor writes and another reads. */
#ifndef TAILOR_SUPPORT_FORMATS_H
#define TAILOR_SUPPORT_FORMATS_H

enum {
    PLAN_FORMAT = 1,
    TIMINGS_FORMAT = 1,
};

#endif
