/* Square mazes in an outline. Such a map is a level, for the formats that need tiles, and also has
 * the same maze as a lattice, which can have several parts and ends that are not on the border. */
#ifndef WR_KINDS_MAZE_SHAPED_H
#define WR_KINDS_MAZE_SHAPED_H

#include "kinds/lattice/maze.h"

extern const wr_map_kind_ops wr_shaped_maze_ops;

/* Makes the square maze of `node`, in its outline, the whole map. Returns false after an error. */
[[nodiscard]] bool wr_generate_shaped_maze(wr_layout *layout, const wr_layout_node *node);

/* Returns the maze of `map` as a lattice, or NULL if the map has none. */
const wr_lattice_maze *wr_get_lattice_maze(const warren_map *map);

#endif
