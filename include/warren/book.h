/* Books: many maps in one document, numbered and several to a page. The solutions of mazes, and the
 * room keys of levels, follow at the back. <warren/io.h> saves a book as a PDF. */
#ifndef WARREN_BOOK_H
#define WARREN_BOOK_H

#include <warren/drawing.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WARREN_MAX_BOOK_MAP_COUNT = 1000, WARREN_MAX_MAPS_PER_PAGE = 36 };

typedef struct warren_book {
    const warren_map *const *maps;
    size_t map_count;
    /* 0 for as many mazes as are large enough to solve with a pencil, and for one of any other
     * map. */
    size_t maps_per_page;
} warren_book;

/** Lays out a book on paper.
 *
 * @param book The maps, which must outlive the drawing.
 * @param options The write options, or NULL for the defaults. `solution` controls the section at
 *     the back; by default mazes have one, except in the player's view.
 * @param error WARREN_ERROR_USAGE if the options do not suit the maps; WARREN_ERROR_LIMIT for too
 *     many maps, cells or pages, or cells too small to print.
 * @return A drawing in WARREN_MEDIUM_PAPER, to be freed with warren_drawing_free, or NULL on
 *     failure. */
WARREN_NODISCARD WARREN_API warren_drawing *
warren_book_draw(const warren_book *book, const warren_write_options *options, warren_error *error);

/** Checks a book from its first map, before the others are generated.
 *
 * @param book Only the first of its `maps` is read, and the others are assumed to be like it.
 * @param options,error As for warren_book_draw.
 * @return False if warren_book_draw would fail for such maps. */
WARREN_NODISCARD WARREN_API bool warren_book_check(const warren_book *book,
                                                   const warren_write_options *options,
                                                   warren_error *error);

/** Writes one page of a book as SVG.
 *
 * @param drawing The result of warren_book_draw.
 * @param page The page's index, from 0.
 * @param sink Receives the bytes.
 * @param error WARREN_ERROR_USAGE for another drawing or a page out of range; WARREN_ERROR_OUTPUT
 *     if the sink fails.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_book_write_svg(const warren_drawing *drawing, size_t page,
                                                       warren_sink sink, warren_error *error);

#ifdef __cplusplus
}
#endif

#endif
