/* Describes the graph of a maze, and draws books. */
#include <warren/maze.h>

#include "glue.h"
#include "value.h"

/* Adds `point` as the member `key`. */
static void add_named_point(const char *key, warren_point point) {
    js_open_array(key);
    js_add_number(NULL, point.x);
    js_add_number(NULL, point.y);
    js_close();
}

/* Adds a `MazeCell` to the open array. */
static void add_cell(const warren_maze_cell *cell) {
    js_open_object(NULL);
    js_add_rings("outline", &cell->outline);
    add_named_point("center", cell->center);
    js_close();
}

/* Adds a `MazePassage` to the open array. */
static void add_passage(const warren_maze_passage *passage) {
    js_open_object(NULL);
    js_add_number("from", passage->from);
    js_add_number("to", passage->to);
    add_named_point("position", passage->position);
    js_add_number("width", passage->width);
    js_close();
}

/* Builds a `Maze`. */
EXPORT(bool, js_describe_maze, const warren_map *map) {
    warren_maze *maze = warren_maze_create(map, &js_error);
    if (!maze) {
        return false;
    }
    js_open_object(NULL);
    js_add_string("lattice", maze->lattice);
    js_open_array("cells");
    for (size_t i = 0; i < maze->cell_count; i++) {
        add_cell(&maze->cells[i]);
    }
    js_close();
    js_open_array("passages");
    for (size_t i = 0; i < maze->passage_count; i++) {
        add_passage(&maze->passages[i]);
    }
    js_close();
    js_open_array("solutions");
    for (size_t i = 0; i < maze->solution_count; i++) {
        js_open_array(NULL);
        for (size_t step = 0; step < maze->solutions[i].count; step++) {
            js_add_number(NULL, maze->solutions[i].cells[step]);
        }
        js_close();
    }
    js_close();
    js_close();
    warren_maze_free(maze);
    return true;
}
