/* `tailor model evaluate`: gathering its figures, and printing them. */
#ifndef TAILOR_TRAIN_EVALUATION_H
#define TAILOR_TRAIN_EVALUATION_H

#include "train/timings.h"

bool evaluation_print(const Timings *timings, bool as_json, Error *error);

#endif
