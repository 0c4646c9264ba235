/* A drawing: a map's drawables, laid out on one page or as a document. */
#ifndef WR_RENDER_DRAWING_H
#define WR_RENDER_DRAWING_H

#include "render/page_layout.h"

enum {
    WR_MAX_IMAGE_SIDE = 32000,
    WR_MAX_IMAGE_PIXELS = 1000 * 1000000,
    /* Virtual tabletops fail to load more. */
    WR_MAX_TABLETOP_SIDE = 16000,
    WR_MAX_TABLETOP_PIXELS = 64 * 1000000,
    WR_MAX_VECTOR_SIDE = 1000 * 1000000,
    WR_MAX_PAGE_COUNT = 2000
};

struct warren_drawing {
    wr_arena arena;
    const warren_map *map;
    wr_arena view;        /* Holds the map's view, if the drawing created it. */
    warren_medium medium; /* WARREN_MEDIUM_STRIPS is stored as pixels, with `defers_image`. */
    bool is_layout_only, defers_image; /* See wr_drawable. */
    wr_theme theme;
    warren_sheet sheet;
    wr_drawable *drawables;
    size_t drawable_count;
    bool is_on_paper;     /* The sheet is a paper size, in points. A vector drawing can be too. */
    wr_point page_corner; /* The position of `page_layout` on the sheet. */
    wr_page_layout page_layout;   /* Used unless the medium is paper. */
    struct wr_document *document; /* Used if the medium is paper. */
    struct wr_book *book;         /* Replaces `document` in a book. */
};

/* Returns the allocator for the temporary memory of a replay on `canvas`, which may be NULL. */
static inline const warren_allocator *wr_get_replay_allocator(const warren_drawing *drawing,
                                                              const warren_canvas *canvas) {
    return canvas && canvas->allocator ? canvas->allocator : &drawing->arena.allocator;
}

/* As warren_drawing_create, for a `map` to which the view has already been applied. `options`
 * must not be NULL. */
[[nodiscard]] warren_drawing *wr_create_drawing(const warren_map *map, warren_medium medium,
                                                const warren_write_options *options,
                                                warren_error *error);

/* Returns the pixels per cell of the tabletop image of `map`, which is a view, or 0 after setting
 * `error`. The walls and the grid of a virtual tabletop share this scale. */
[[nodiscard]] double wr_compute_tabletop_scale(const warren_map *map,
                                               const warren_write_options *options,
                                               warren_error *error);

#endif
