/* What `tailor report` prints. */
#ifndef TAILOR_CLI_REPORT_SUMMARY_H
#define TAILOR_CLI_REPORT_SUMMARY_H

#include <jansson.h>

void report_summary_print(const json_t *view);

#endif
