/* Tracks: the ways of a body from one node of a network to another, straight or with one bend.
 *
 * A slice is the row of cells that a body enters with one step. In a thick level a track has rock
 * on both sides of each slice between its two ends, so digging it connects nothing else. */
#ifndef WR_KINDS_LEVEL_ROUTING_TRACKS_H
#define WR_KINDS_LEVEL_ROUTING_TRACKS_H

#include "kinds/level/routing/network.h"

/* A square of floor, and the direction in which it is about to move. */
typedef struct wr_body {
    wr_cell anchor;
    wr_direction direction;
    int32_t width;
} wr_body;

typedef struct wr_track_end {
    wr_body body; /* It stands on the floor of `node` and faces the track. */
    uint32_t node;
    /* The slices in front of `body` in which the node's wall is uneven. They join the node, so that
     * the doorway is in a straight wall. */
    int32_t recess_depth;
} wr_track_end;

typedef struct wr_track {
    wr_track_end ends[2];
    wr_cell bend;   /* The anchor at which it turns, or else that of its first end. */
    int32_t length; /* The slices between the two recesses. */
    bool is_breach; /* The two walls are so close and uneven that it has no doorway. */
    int32_t cost;
} wr_track;

typedef struct wr_track_search {
    wr_network *network;
    /* If 0, a track must end at a node of another set. Otherwise at one that lacks this mark. */
    uint32_t excluded_mark;
    int32_t max_cost; /* It decreases as tracks are found. */
    bool is_straight; /* No track may bend. */
    bool is_found;
    wr_track best;
    int64_t slice_count; /* The work done. */
} wr_track_search;

/* Returns the cells of the slice that is `step` steps in front of `body`. Step 0 is its own front.
 */
wr_rect wr_get_slice_rect(wr_body body, int32_t step);

/* Updates `search` with the tracks that begin at `body`, if that stands on the floor of `node`. */
void wr_search_tracks(wr_track_search *search, uint32_t node, wr_body body);

/* Calls wr_search_tracks for every body, as wide as a corridor, on the floor of `node`. */
void wr_search_node_tracks(wr_track_search *search, uint32_t node);

/* Stores in `*twin` the twin of `track`, which has been dug. Returns false if it is not in a
 * mirror, is its own twin, or its twin cannot be dug. */
[[nodiscard]] bool wr_find_twin_track(wr_network *network, const wr_track *track, wr_track *twin);

/* Digs `track` and adds it to the network. Returns false if allocation fails. */
[[nodiscard]] bool wr_dig_track(wr_network *network, const wr_track *track);

#endif
