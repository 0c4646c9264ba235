/* Prunes back lanes, which have open country on one side, so that the outskirts end irregularly. */
#include "base/sort.h"
#include "base/union_find.h"
#include "geometry/measure.h"
#include "kinds/town/network.h"

typedef struct junction {
    uint32_t count;     /* The number of segments that meet here. */
    uint32_t index_xor; /* The XOR of their indices, which identifies the last one remaining. */
} junction;

typedef struct lane_pruner {
    wr_street_segment *segments;
    junction *junctions;
    bool *is_removable; /* For each segment. A removed segment gets a width of 0. */
} lane_pruner;

/* Returns whether `street` is outside the wall, is no main street, and has a piece on at most
 * one side. A village, or a town with a boundary, has no back lanes. */
static bool is_back_lane(const wr_town_site *site, const wr_street_segment *street) {
    if (site->has_boundary || site->context->settlement.is_village || street->road ||
        (street->has_piece_on[0] && street->has_piece_on[1])) {
        return false;
    }
    wr_point middle = wr_get_segment_midpoint(street->segment);
    return !wr_shape_contains(&site->enclosure, middle) &&
           wr_find_nearest_outline_point(&site->enclosure, middle).distance > WR_TOWN_TOLERANCE;
}

/* Removes the back lanes that a minimum spanning tree does not need (Kruskal's algorithm), and
 * counts the remaining segments at each junction. Returns false if out of memory. */
[[nodiscard]] static bool remove_redundant_lanes(const wr_street_network *network,
                                                 const wr_town_site *site,
                                                 const lane_pruner *pruner, wr_arena *scratch) {
    size_t count = network->segments.count;
    wr_sort_entry *order = WR_NEW(scratch, wr_sort_entry, count);
    for (uint32_t i = 0; order && i < count; i++) {
        wr_segment lane = pruner->segments[i].segment;
        pruner->is_removable[i] = is_back_lane(site, &pruner->segments[i]);
        order[i] =
            (wr_sort_entry){pruner->is_removable[i]
                                ? wr_double_to_sort_key(wr_get_squared_distance(lane.from, lane.to))
                                : 0,
                            i};
    }
    wr_union_find components;
    if (!order || !wr_sort_entries(order, count, scratch) ||
        !wr_union_find_init(&components, scratch, network->junction_count)) {
        return false;
    }
    for (const wr_sort_entry *entry = order; entry < order + count; entry++) {
        wr_street_segment *street = &pruner->segments[entry->index];
        bool joins = wr_unite_sets(&components, street->ends[0], street->ends[1]);
        street->width = joins || !pruner->is_removable[entry->index] ? street->width : 0;
        for (int end = 0; end < 2 && street->width > 0; end++) {
            pruner->junctions[street->ends[end]].count++;
            pruner->junctions[street->ends[end]].index_xor ^= entry->index;
        }
    }
    return true;
}

/* Removes the chain of back lanes that has a dead end at `junction_index`, if there is one. */
static void remove_dead_end(const lane_pruner *pruner, uint32_t junction_index) {
    while (pruner->junctions[junction_index].count == 1 &&
           pruner->is_removable[pruner->junctions[junction_index].index_xor]) {
        uint32_t index = pruner->junctions[junction_index].index_xor;
        wr_street_segment *lane = &pruner->segments[index];
        lane->width = 0;
        pruner->junctions[junction_index].count = 0;
        junction_index = lane->ends[lane->ends[0] == junction_index];
        pruner->junctions[junction_index].count--;
        pruner->junctions[junction_index].index_xor ^= index;
    }
}

bool wr_prune_back_lanes(wr_street_network *network, const wr_town_site *site) {
    wr_arena *scratch = &network->context->layout->scratch;
    wr_arena_mark mark = wr_arena_get_mark(scratch);
    size_t count = network->segments.count;
    lane_pruner pruner = {network->segments.items,
                          WR_NEW_ZEROED(scratch, junction, network->junction_count),
                          WR_NEW(scratch, bool, count)};
    bool ok = pruner.junctions && pruner.is_removable &&
              remove_redundant_lanes(network, site, &pruner, scratch);
    for (uint32_t i = 0; ok && i < network->junction_count; i++) {
        remove_dead_end(&pruner, i);
    }
    network->segments.count = 0;
    for (size_t i = 0; i < count; i++) {
        pruner.segments[network->segments.count] = pruner.segments[i];
        network->segments.count += pruner.segments[i].width > 0;
    }
    wr_arena_rewind(scratch, mark);
    return ok;
}
