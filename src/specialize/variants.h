/* From a site's profile to the sets of constants that are worth a copy. */
#ifndef TAILOR_SPECIALIZE_VARIANTS_H
#define TAILOR_SPECIALIZE_VARIANTS_H

#include "report/report.h"
#include "specialize/candidate.h"

/* Narrows the candidate's usable operands to those with a frequent value, and gives it variants.
 * It is left with none if it has no such operand. */
Refusal variants_start(Candidate *candidate);
/* The frequent combinations of exactly these operands, the most frequent first. Each was seen. */
VariantList variants_of(const Candidate *candidate, uint32_t operands);
double variants_coverage(const VariantList *variants);

/* As reports and plans spell them. */
const char *variants_constant_text(Arena *arena, LLVMValueRef constant);
const char *variants_operand_name(Arena *arena, const Candidate *candidate, size_t operand);

/* The values that one usable operand had in training, the most frequent first. */
ReportHistogram variants_histogram(Arena *arena, const Candidate *candidate, size_t operand);

#endif
