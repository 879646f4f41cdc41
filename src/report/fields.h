/* Shorthand for a report that is held as JSON. */
#ifndef TAILOR_REPORT_FIELDS_H
#define TAILOR_REPORT_FIELDS_H

#include <jansson.h>

static inline const char *field_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline double field_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline size_t field_count(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

#define FOR_EACH_ITEM(name, array)                                                                 \
    for (size_t name##_at = 0; name##_at < json_array_size(array); name##_at++)                    \
        for (json_t * (name) = json_array_get(array, name##_at); name; (name) = NULL)

/* Higher scores come first, and earlier ones count for more. */
typedef struct {
    double scores[3];
} Rank;

/* Returns a new list of the same items, the best first. Ties keep their order. */
json_t *fields_rank(const json_t *list, Rank (*rank_of)(const json_t *item));
/* Its first score is `bytes_before` less `bytes_after`. */
Rank fields_by_saving(const json_t *change);

#endif
