/* Spelling suggestions for error messages: finds the known name nearest to a mistyped one. */
#include <stdio.h>

#include "base/error.h"
#include "base/math.h"
#include "base/text.h"

constexpr int MAX_NAME_LENGTH = 64;

/* Returns the number of insertions, deletions, substitutions and adjacent transpositions that turn
 * `a` into `b`. A difference in case is not a substitution. */
static size_t compute_edit_distance(const char *a, size_t a_length, const char *b,
                                    size_t b_length) {
    WR_ASSERT(a_length <= MAX_NAME_LENGTH && b_length <= MAX_NAME_LENGTH);
    size_t rows[3][MAX_NAME_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t substitution_cost =
                above[j - 1] + (wr_to_lower(a[i - 1]) != wr_to_lower(b[j - 1]));
            row[j] = WR_MIN(substitution_cost, WR_MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = WR_MIN(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

warren_suggestion warren_suggestion_make(const char *typed, size_t length) {
    return (warren_suggestion){.typed = typed, .typed_length = length, .distance = SIZE_MAX};
}

void warren_suggestion_offer(warren_suggestion *suggestion, const char *name, size_t length) {
    size_t typed_length = suggestion->typed_length;
    /* A name is near if it is abbreviated, or if a third of it, or less, has to change. */
    size_t max_distance = WR_MAX(typed_length / 3, 1);
    bool may_be_abbreviation = typed_length >= 3 && typed_length <= length &&
                               typed_length * 3 >= length &&
                               wr_to_lower(name[0]) == wr_to_lower(suggestion->typed[0]);
    size_t length_difference = WR_MAX(length, typed_length) - WR_MIN(length, typed_length);
    if (length > MAX_NAME_LENGTH || typed_length > MAX_NAME_LENGTH ||
        (length_difference > max_distance && !may_be_abbreviation)) {
        return;
    }
    size_t distance = compute_edit_distance(suggestion->typed, typed_length, name, length);
    bool is_abbreviation = may_be_abbreviation && distance == length_difference;
    bool is_near = is_abbreviation || distance <= max_distance;
    distance = is_abbreviation ? WR_MIN(distance, 2) : distance;
    if (is_near && distance < suggestion->distance && distance < typed_length) {
        suggestion->distance = distance;
        snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%.*s'?", (int)length,
                 name);
    }
}
