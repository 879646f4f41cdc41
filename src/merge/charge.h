/* The run time that a merge adds, as bytes to be set against those that it saves. Members without
 * weights are not compiled for speed, and are charged nothing. */
#ifndef TAILOR_MERGE_CHARGE_H
#define TAILOR_MERGE_CHARGE_H

#include "merge/plan.h"
#include "merge/target.h"

/* Both require the plan's constants to be delivered, and assume a thunk only where one must stay.
 */
int64_t charge_member(const Plan *plan, const Target *target, uint32_t index);
int64_t charge_plan(const Plan *plan, const Target *target);

/* The rest take one weight for each of the body's steps, or NULL. */

int64_t charge_thunk(const double *weights);
int64_t charge_frame_growth(const Body *body, const double *weights, int64_t growth_bytes);
/* Whether one more argument would already outweigh all of the function's bytes. */
bool charge_is_prohibitive(const Body *body, const double *weights);

#endif
