/* An oracle for rerolls, which compares a map with the same map before its last reroll. */
#ifndef TESTS_SUPPORT_REROLL_ORACLE_H
#define TESTS_SUPPORT_REROLL_ORACLE_H

#include "support/test.h"

/* What the rerolls of a series of maps have changed. */
typedef struct reroll_counts {
    int count;         /* Of the rerolls whose region contained two whole rooms or more. */
    int changed_count; /* Of those that changed a tile. */
} reroll_counts;

/* Generates the map of the text `recipe` with the `reroll` list `rerolls`, which may be empty. */
warren_map *generate_with_rerolls(const char *recipe, const char *settings, const char *rerolls,
                                  long seed);

/* Rerolls random regions of `seed_count` maps in sequence, and adds them to `*counts`. Asserts that
 * each reroll changes nothing outside its region, and keeps the level's invariants and what
 * `settings` request. */
void assert_rerolls_are_local(const char *recipe, const char *settings, long first_seed,
                              long seed_count, reroll_counts *counts);

#endif
