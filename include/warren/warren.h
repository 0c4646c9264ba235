/* Warren: mazes, dungeons, towns, villages and treemaps from recipes. This is the whole core API.
 *
 *     warren_recipe *recipe = warren_recipe_builtin("dungeon", NULL, &error);
 *     warren_map *map = warren_generate(recipe, "any seed", &error);
 *     warren_write(map, "svg", NULL, sink, &error);
 */
#ifndef WARREN_WARREN_H
#define WARREN_WARREN_H

#include <warren/base.h>
#include <warren/book.h>
#include <warren/buffer.h>
#include <warren/building.h>
#include <warren/data.h>
#include <warren/drawing.h>
#include <warren/edit.h>
#include <warren/grid.h>
#include <warren/level.h>
#include <warren/map.h>
#include <warren/maze.h>
#include <warren/props.h>
#include <warren/recipe.h>
#include <warren/regions.h>
#include <warren/scene.h>
#include <warren/stats.h>
#include <warren/tileset.h>
#include <warren/town.h>
#include <warren/treemap.h>
#include <warren/world.h>
#include <warren/write.h>

#endif
