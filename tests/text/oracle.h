/* Checks the notes of the built-in recipes against their maps. It reads the notes as a person
 * would, and the maps through cells, props and doors, without the facts that composed the text. */
#ifndef TESTS_TEXT_ORACLE_H
#define TESTS_TEXT_ORACLE_H

#include "support/test.h"

/* How many statements of each type have been checked. */
typedef struct text_oracle_counts {
    long furniture_count, keyed_prop_count, secret_count, key_count, goal_count;
    long unclued_secret_count; /* Secret doors in excess of the clues on their level. */
} text_oracle_counts;

/* Fails the test if a note of `map` names furniture or terrain that its room lacks, omits or
 * invents a trap, a body or tracks, misplaces a secret door, a lock or the goal, or has a
 * grammatical defect. Adds to `*counts`. */
void text_oracle_check_map(const warren_map *map, text_oracle_counts *counts);

#endif
