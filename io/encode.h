/* The encoders that need external libraries: PNG and PDF. Each streams to `sink`, and returns
 * false after setting `*error`. */
#ifndef WR_IO_ENCODE_H
#define WR_IO_ENCODE_H

#include <warren/drawing.h>

/* Renders `map` and encodes it as a PNG. */
[[nodiscard]] bool wr_io_write_png(const warren_map *map, const warren_write_options *options,
                                   warren_sink sink, warren_error *error);

/* Renders `map` and encodes it as a PDF. */
[[nodiscard]] bool wr_io_write_pdf(const warren_map *map, const warren_write_options *options,
                                   warren_sink sink, warren_error *error);

/* Encodes every page of `drawing`, which is on paper, as one PDF. */
[[nodiscard]] bool wr_io_write_drawing_pdf(const warren_drawing *drawing,
                                           const warren_task_runner *runner, warren_sink sink,
                                           warren_error *error);

/* Encodes `drawing`, which has one page measured in pixels, as a PNG. */
[[nodiscard]] bool wr_io_write_drawing_png(const warren_drawing *drawing,
                                           const warren_task_runner *runner, warren_sink sink,
                                           warren_error *error);

/* As wr_io_write_drawing_png, for a `drawing` whose sheet is only an image. */
[[nodiscard]] bool wr_io_write_pixel_art_png(const warren_drawing *drawing,
                                             const warren_task_runner *runner, warren_sink sink,
                                             warren_error *error);

/* Encodes the RGBA pixels of `image` as a PNG. */
[[nodiscard]] bool wr_io_write_image_png(const warren_image *image, warren_sink sink,
                                         warren_error *error);

/* Encodes the image of kind `picture`, which a format embeds or refers to. */
[[nodiscard]] bool wr_io_write_companion_png(const warren_map *map, warren_picture picture,
                                             const warren_write_options *options, warren_sink sink,
                                             warren_error *error);

#endif
