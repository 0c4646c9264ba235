/* The passes that connect a routed level: one that has wide corridors or a mirror.
 *
 * They move a square body, as wide as a corridor, through the rock, and dig what it covers.
 * Whatever they dig in a mirror they dig twice. */
#ifndef WR_KINDS_LEVEL_ROUTING_ROUTING_H
#define WR_KINDS_LEVEL_ROUTING_ROUTING_H

#include "kinds/level/carve/districts.h"
#include "kinds/level/masks.h"

/* Returns whether the level is routed. That is known once its districts are laid out. */
static inline bool wr_is_routed(const wr_level_context *context, const wr_cell_masks *masks) {
    return context->extra_corridor_width > 0 || masks->mirrors;
}

/* Makes `rect` open floor that is claimed. `masks->claimed` must be allocated. */
void wr_carve_open_rect(wr_level *level, wr_cell_masks *masks, wr_rect rect);

/* Like wr_carve_open_rect for the part of `rect` in the level's interior, and for its twin if it
 * begins in a mirror. Omits either if it would damage a sketch or a prefab, and a twin that the
 * border would narrow. */
void wr_carve_mirrored_rect(wr_level *level, wr_cell_masks *masks, wr_rect rect);

/* Carves floor for a body at each opening and each flight of stairs that is placed already. Returns
 * false if allocation fails. */
[[nodiscard]] bool wr_carve_landings(const wr_level_context *context, wr_cell_masks *masks);

/* Returns the landing that wr_carve_landings gives stairs at `cell` if nothing else is near. */
wr_rect wr_get_landing_rect(const wr_level_context *context, const wr_cell_masks *masks,
                            wr_cell cell);

/* Returns whether the level has `connect: maze` and keeps most of its dead ends. With fewer, what
 * is left of a maze is the passages between its rooms. */
bool wr_needs_wide_mazes(const wr_level_context *context);

/* Fills the free cells with mazes whose corridors have the level's width. Returns false after
 * reporting an error. */
[[nodiscard]] bool wr_carve_wide_mazes(const wr_level_context *context, wr_cell_masks *masks);

/* Joins all floor so that a body can reach every room, adds the requested loops, and stores their
 * number in `*loop_count`. Returns false after reporting an error. */
[[nodiscard]] bool wr_route_passages(const wr_level_context *context, wr_cell_masks *masks,
                                     const wr_districts *districts, int64_t *loop_count);

#endif
