/* The limits that all kinds of map share. docs/limits.md states them for users. */
#ifndef WR_BASE_LIMITS_H
#define WR_BASE_LIMITS_H

#include <stdint.h>

/* The size of a recipe's text. */
constexpr int WR_MAX_RECIPE_BYTES = 1 << 22;

/* The values in a recipe, after variable substitution. */
constexpr int WR_MAX_VALUE_COUNT = 1 << 19;

/* The nesting depth of brackets, of rules, of variable references and of elements. */
constexpr int WR_MAX_NESTING_DEPTH = 64;

/* The selector parts in a recipe, after nested rules are expanded. */
constexpr int WR_MAX_SELECTOR_PART_COUNT = 1 << 16;

/* The elements of a recipe that differ in name, class or ancestry. */
constexpr int WR_MAX_ELEMENT_KIND_COUNT = 20000;

/* The nesting depth of arrays and objects in a data file. */
constexpr int WR_MAX_DATA_DEPTH = 256;

/* Any length, in map units. */
constexpr int WR_MAX_LENGTH = 1000000000;

/* The regions in one map's tree. */
constexpr int WR_MAX_REGION_COUNT = 1 << 24;

/* The largest budget that takes effect. Every budget up to it is exact as a double. */
constexpr int64_t WR_MAX_BUDGET = INT64_C(1) << 53;

/* The budget when the caller sets none; see base/budget.h. The fuzzers are built with less. */
#ifndef WR_DEFAULT_BUDGET
#define WR_DEFAULT_BUDGET 1400000000
#endif

#endif
