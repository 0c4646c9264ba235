/* The growth splitter. */
#ifndef WR_SPLIT_GROWTH_H
#define WR_SPLIT_GROWTH_H

#include "split/split.h"

/* Returns whether `settings` are those of the growth splitter with two seeds, and accept any two
 * pieces. */
bool wr_is_unconstrained_growth(const wr_split_settings *settings);

#endif
