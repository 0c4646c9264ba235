/* The population threshold that the compiler's analysis and the town generator share. */
#ifndef WR_RECIPE_POPULATION_H
#define WR_RECIPE_POPULATION_H

/* Below this `population`, a town without a wall is laid out as its `village`. */
constexpr int WR_MIN_TOWN_POPULATION = 1000;

#endif
