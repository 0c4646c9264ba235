/* Points of interest: which buildings they are, their numbers, and their text. */
#ifndef WR_KINDS_TOWN_POIS_H
#define WR_KINDS_TOWN_POIS_H

#include "kinds/town/site.h"

/* Gives each of the plan's `points-of-interest` a house that suits it, then numbers those and the
 * buildings with a `name` of their own from north to south, and composes their text. Returns false
 * after an error. */
[[nodiscard]] bool wr_add_pois(const wr_town_site *site);

#endif
