/* Finds and closes passages whose absence from the player view cannot be noticed.
 *
 * A secret door in the middle of a corridor would leave a dead end that points at it. A passage is
 * therefore hidden whole, by a door at each end, and only if the floor outside each door still has
 * two exits. The player view then has no new dead end and no door that leads nowhere.
 *
 * A maze that keeps its dead ends is the exception. One more is ordinary there and solid rock is
 * not, so a passage gets a single door and stays visible. */
#ifndef WR_KINDS_LEVEL_FURNISH_SECRET_PASSAGES_H
#define WR_KINDS_LEVEL_FURNISH_SECRET_PASSAGES_H

#include "kinds/level/furnish/doorways.h"

/* The state that all passages of a level share. */
typedef struct wr_passage_finder {
    const wr_level_context *context;
    wr_cell_masks *masks;
    const wr_level_analysis *analysis;
    uint8_t *visible_exits; /* The exit mask of each cell, with every secret door closed. */
    wr_bitmap room_cells;   /* At least the cell inside each doorway. No passage includes one. */
    bool are_doors_usual;   /* As wr_are_doors_usual returns. */
    bool are_dead_ends_common;
} wr_passage_finder;

typedef struct wr_secret_passage {
    wr_passage_end doors[2]; /* The ends that get a door. */
    int door_count;
    int32_t length; /* The number of cells that it hides, including those that its doors fill. */
} wr_secret_passage;

/* Initializes `*finder` in scratch memory. `analysis->tree` must exist. Returns false if allocation
 * fails. */
[[nodiscard]] bool wr_init_passage_finder(wr_passage_finder *finder,
                                          const wr_level_context *context, wr_cell_masks *masks,
                                          const wr_level_analysis *analysis, bool are_doors_usual);

/* Adds every cell of every room to `finder->room_cells`. It is required before a search that does
 * not start at a doorway, which could otherwise select a narrow part of a room. */
void wr_exclude_all_room_cells(wr_passage_finder *finder);

/* Stores in `*passage` the passage that begins at `start`, with visible floor at both ends. Returns
 * false if it cannot be hidden without a trace. If `allows_bends`, a long passage may also end at a
 * bend or fork of a corridor, which is less common than a straight wall. */
[[nodiscard]] bool wr_find_shortcut_passage(const wr_passage_finder *finder, wr_passage_end start,
                                            bool allows_bends, wr_secret_passage *passage);

/* Stores in `*passage` the passage that begins at `start`, in a room that is to be hidden with it.
 * Only its far end gets a door. Returns false if it cannot be hidden without a trace. */
[[nodiscard]] bool wr_find_access_passage(const wr_passage_finder *finder, wr_passage_end start,
                                          wr_secret_passage *passage);

/* Returns the twin of `end`, or `end` outside a mirror. */
wr_passage_end wr_reflect_passage_end(const wr_passage_finder *finder, wr_passage_end end);

/* Returns whether wr_are_doors_too_close holds for a door of `a` and one of `b`. */
bool wr_are_passages_too_close(const wr_passage_finder *finder, const wr_secret_passage *a,
                               const wr_secret_passage *b);

/* Adds the secret doors of `passage`. Returns false if allocation fails. */
[[nodiscard]] bool wr_close_passage(const wr_passage_finder *finder,
                                    const wr_secret_passage *passage);

/* Closes the far end of each generated corridor that leads only to the authored secret `door`, and
 * subtracts the corridor's length from `*cells_left`. Returns false if allocation fails. */
[[nodiscard]] bool wr_hide_authored_door_approaches(const wr_passage_finder *finder, wr_door door,
                                                    int64_t *cells_left);

#endif
