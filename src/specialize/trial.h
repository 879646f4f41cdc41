/* Trials: optimizing a copy with and without its constants, and comparing their work. */
#ifndef TAILOR_SPECIALIZE_TRIAL_H
#define TAILOR_SPECIALIZE_TRIAL_H

#include "specialize/specializer.h"

/* Whether trials have optimized as much code as the effort allows. */
bool trial_budget_is_spent(const Specializer *specializer);
/* Both leave the module as it was. `similar` may be the trial of another variant, whose result is
 * taken over if this one folds as much. */
Trial trial_of_variant(Specializer *specializer, const Candidate *candidate, const Variant *variant,
                       const Trial *similar);
/* For a call whose arguments are constants already. */
Trial trial_of_call(Specializer *specializer, LLVMValueRef call);
/* These do not count against the budget. */
Study trial_study_variant(Specializer *specializer, const Candidate *candidate,
                          const Variant *variant);
Study trial_study_clone(Specializer *specializer, Clone *clone);

#endif
