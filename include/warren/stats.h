/* A map's statistics, and the search for a map whose statistics meet conditions. */
#ifndef WARREN_STATS_H
#define WARREN_STATS_H

#include <warren/map.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Computes one statistic of a map.
 *
 * @param map The map.
 * @param name The statistic's name in the `stats` format, such as "rooms".
 * @param value Receives the statistic.
 * @param error WARREN_ERROR_USAGE if the map has no statistic of that name.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_map_stat(const warren_map *map, const char *name,
                                                 double *value, warren_error *error);

typedef struct warren_stat {
    const char *name; /* Static. */
    double value;
} warren_stat;

enum { WARREN_MAX_STAT_COUNT = 64 };

/** Computes all statistics of a map, in the order of the `stats` format.
 *
 * @param map The map.
 * @param stats Receives the statistics.
 * @param error Only WARREN_ERROR_MEMORY is possible.
 * @return The number of statistics, or 0 on failure. */
WARREN_NODISCARD WARREN_API size_t warren_map_list_stats(const warren_map *map,
                                                         warren_stat stats[WARREN_MAX_STAT_COUNT],
                                                         warren_error *error);

#define WARREN_DEFAULT_TRIES 1000

/** Generates the first map whose statistics meet some conditions. It tries `seed`, then `seed`
 * followed by "-2", "-3" and so on; warren_map_seed returns the one that succeeded.
 *
 * @param recipe A compiled recipe.
 * @param seed Any UTF-8 text.
 * @param conditions A list such as "rooms>=20,loops>=4". Each item compares a statistic with a
 *     number or a percentage by one of < <= = != >= >.
 * @param tries The maximum number of seeds; 0 for WARREN_DEFAULT_TRIES.
 * @param error WARREN_ERROR_USAGE for a malformed condition or unknown statistic;
 *     WARREN_ERROR_IMPOSSIBLE if no seed succeeds, with the failing condition and the nearest
 *     value; otherwise as for warren_generate.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *
warren_generate_requiring(const warren_recipe *recipe, const char *seed, const char *conditions,
                          uint32_t tries, warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
