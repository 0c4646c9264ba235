/* Adds the formats that need an encoder to those of the core. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <warren/io.h>

#include "encode.h"
#include "error.h"

/* Encodes Warren's tileset, with tiles of `tile_size` pixels, as a PNG. */
[[nodiscard]] static bool write_tileset(uint32_t tile_size, warren_sink sink, warren_error *error) {
    warren_image image = {};
    warren_tileset_get_image_size(tile_size, &image.width, &image.height);
    uint8_t *pixels = malloc((size_t)image.width * image.height * 4);
    if (!pixels) {
        return wr_io_out_of_memory(error);
    }
    warren_tileset_draw_scaled(tile_size, pixels);
    image.pixels = pixels;
    bool ok = wr_io_write_image_png(&image, sink, error);
    free(pixels);
    return ok;
}

bool wr_io_write_companion_png(const warren_map *map, warren_picture picture,
                               const warren_write_options *options, warren_sink sink,
                               warren_error *error) {
    if (picture == WARREN_PICTURE_TILESET) {
        return write_tileset(options->tile_size, sink, error);
    }
    warren_drawing *drawing = warren_drawing_create(map, WARREN_MEDIUM_TABLETOP, options, error);
    bool ok = drawing && wr_io_write_drawing_png(drawing, &options->task_runner, sink, error);
    warren_drawing_free(drawing);
    return ok;
}

static bool write_to_stream(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size;
}

/* Encodes the image that `format` embeds in memory, and then writes `map` with it. */
[[nodiscard]] static bool write_with_embedded_image(const warren_map *map,
                                                    const warren_format *format,
                                                    warren_write_options options, warren_sink sink,
                                                    warren_error *error) {
    char *png = NULL;
    FILE *memory_stream = open_memstream(&png, &options.picture_size);
    if (!memory_stream) {
        return wr_io_out_of_memory(error);
    }
    bool ok = wr_io_write_companion_png(map, format->picture, &options,
                                        (warren_sink){write_to_stream, memory_stream}, error);
    bool has_write_error = ferror(memory_stream);
    if (fclose(memory_stream) != 0 || has_write_error) {
        ok = wr_io_out_of_memory(error);
    }
    options.picture = png;
    ok = ok && warren_write(map, format->name, &options, sink, error);
    free(png);
    return ok;
}

bool warren_io_write(const warren_map *map, const char *format, const warren_write_options *options,
                     warren_sink sink, warren_error *error) {
    warren_error fallback_error;
    error = error ? error : &fallback_error;
    size_t file_count = warren_file_count(map, format, options, error);
    if (file_count == 0) {
        return false;
    }
    const warren_format *info = warren_format_find(format, NULL);
    warren_write_options effective_options = options ? *options : (warren_write_options){0};
    if (info->needs_host) {
        return (strcmp(info->name, "pdf") == 0 ? wr_io_write_pdf : wr_io_write_png)(
            map, &effective_options, sink, error);
    }
    bool embeds_image = info->picture != WARREN_PICTURE_NONE && !info->picture_suffix;
    return embeds_image && !effective_options.picture && file_count == 1
               ? write_with_embedded_image(map, info, effective_options, sink, error)
               : warren_write(map, format, &effective_options, sink, error);
}
