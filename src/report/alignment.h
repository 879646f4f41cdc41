/* The members of a merge side by side, as the merger lined them up. */
#ifndef TAILOR_REPORT_ALIGNMENT_H
#define TAILOR_REPORT_ALIGNMENT_H

#include "merge/plan.h"
#include "report/report.h"

/* Both need the members' code, and return what lives as long as the report. */
const ReportAlignment *alignment_of_plan(Report *report, const Plan *plan);
/* For members that are all the same. */
const ReportAlignment *alignment_of_body(Report *report, const Body *body);

#endif
