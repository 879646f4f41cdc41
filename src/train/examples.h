/* From timings of variants to what each single choice does, which is what the model learns. */
#ifndef TAILOR_TRAIN_EXAMPLES_H
#define TAILOR_TRAIN_EXAMPLES_H

#include "train/timings.h"

typedef struct {
    const TimedChoice *choice;
    double local_change; /* of the time, as a share of the work that the choice covers */
    double weight;       /* the inverse of that figure's variance */
} Example;

typedef VECTOR(Example) ExampleList;

/* One for each choice in the given variants. No other variant is looked at. */
ExampleList examples_of(Arena *arena, const Timings *timings, IndexList variants);

#endif
