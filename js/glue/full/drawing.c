/* Creates, serializes and describes drawings. */
#include <warren/book.h>
#include <warren/drawing.h>
#include <warren/scene.h>

#include "glue.h"
#include "value.h"

EXPORT(warren_drawing *, js_draw, const warren_map *map, warren_medium medium,
       const warren_write_options *options) {
    return warren_drawing_create(map, medium, options, &js_error);
}

/* Creates the drawing of `map` on paper, with the battle map's options added to `options`. */
EXPORT(warren_drawing *, js_draw_pages, const warren_map *map, const warren_write_options *options,
       bool battle_map, const char *battle_rooms) {
    warren_write_options page_options = *options;
    page_options.battle_map = battle_map;
    page_options.battle_rooms = battle_rooms;
    return warren_drawing_create(map, WARREN_MEDIUM_PAPER, &page_options, &js_error);
}

/* `maps` holds the addresses of `map_count` maps, and must be aligned. */
EXPORT(warren_drawing *, js_draw_book, const warren_map *const *maps, size_t map_count,
       size_t maps_per_page, const warren_write_options *options) {
    return warren_book_draw(&(warren_book){maps, map_count, maps_per_page}, options, &js_error);
}

EXPORT(size_t, js_count_pages, const warren_drawing *drawing) {
    return warren_drawing_sheet(drawing)->page_count;
}

EXPORT(bool, js_write_page, const warren_drawing *drawing, size_t page) {
    return warren_drawing_write_svg_page(drawing, page, js_sink, &js_error);
}

EXPORT(bool, js_write_svg, const warren_drawing *drawing) {
    return warren_drawing_write_svg(drawing, js_sink, &js_error);
}

/* Builds an object with the data fields of a `Drawing`. */
EXPORT(bool, js_describe_drawing, const warren_drawing *drawing) {
    const warren_sheet *sheet = warren_drawing_sheet(drawing);
    js_open_object(NULL);
    js_add_number("width", sheet->width);
    js_add_number("height", sheet->height);
    js_add_number("scale", sheet->scale);
    js_add_number("background", sheet->background);
    js_add_string("title", sheet->title);
    js_open_array("places");
    for (size_t i = 0;; i++) {
        warren_box box = warren_drawing_place(drawing, i);
        if (box.right <= box.left) {
            break;
        }
        js_add_box(NULL, box);
    }
    js_close();
    js_close();
    return true;
}

/* Builds the `Point` of the scene's image at which (x, y, height) appears. */
EXPORT(bool, js_describe_projection, const warren_map *map, double x, double y, double height) {
    warren_point pixel;
    if (!warren_scene_project(map, (warren_point){x, y}, height, &pixel, &js_error)) {
        return false;
    }
    js_add_point(pixel);
    return true;
}

/* Builds the index of the region that is in front at pixel (`x`, `y`) of a scene, or -1. */
EXPORT(bool, js_describe_pick, const warren_map *map, double x, double y) {
    uint32_t region = 0;
    if (!warren_scene_pick(map, (warren_point){x, y}, &region, &js_error)) {
        return false;
    }
    js_add_number(NULL, region == WARREN_NO_REGION ? -1 : (double)region);
    return true;
}
