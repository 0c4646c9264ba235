/* The last resort of routing, which makes its guarantee hold whatever the tracks achieved. */
#ifndef WR_KINDS_LEVEL_ROUTING_CLEARING_H
#define WR_KINDS_LEVEL_ROUTING_CLEARING_H

#include "kinds/level/routing/network.h"

/* Digs until a body can walk between any two positions at which it fits, except where fixed rock
 * separates them. Stores the number of parts that remain in `*part_count`. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_clear_routes(wr_network *network, size_t *part_count);

#endif
