#include "png_file.h"

#include <math.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "deflate.h"
#include "error.h"
#include "jobs.h"

constexpr size_t BATCH_SIZE = 1 << 17; /* The minimum bytes per call to the compressor. */

/* Small strips stay in the cache and balance the workers' load, but each replays the drawing. */
constexpr size_t MIN_STRIP_PIXELS = 1 << 18;
constexpr size_t MAX_STRIP_PIXELS = 1 << 23;
constexpr size_t TARGET_STRIP_COUNT = 48;

typedef struct png_writer {
    const wr_png_source *source;
    png_structp png;
    warren_sink sink;
    bool has_sink_failed;
    size_t row_size;   /* In the file, without the filter byte. */
    uint32_t checksum; /* The Adler-32 of the strips so far. */
} png_writer;

/* libpng's error callback: stores `message` and jumps to write_header. */
static void handle_png_error(png_structp png, const char *message) {
    wr_io_fail(png_get_error_ptr(png), WARREN_ERROR_OUTPUT, "", "%s", message);
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp, const char *) {
}

static void write_to_sink(png_structp png, png_bytep bytes, size_t size) {
    png_writer *writer = png_get_io_ptr(png);
    writer->has_sink_failed =
        writer->has_sink_failed || !writer->sink.write(writer->sink.user, bytes, size);
}

/* Fails if a write to the sink has failed. */
[[nodiscard]] static bool check_sink(const png_writer *writer, warren_error *error) {
    return !writer->has_sink_failed ||
           wr_io_fail(error, WARREN_ERROR_OUTPUT, "", "the image could not be written");
}

static void ignore_png_flush(png_structp) {
}

/* Returns the bits per sample: the minimum that can index the palette, or 8. */
static int get_bit_depth(const wr_png_source *source) {
    size_t count = source->pixels == WR_PNG_INDEXES ? source->palette->count : WR_PALETTE_SIZE;
    return count <= 2 ? 1 : count <= 4 ? 2 : count <= 16 ? 4 : 8;
}

/* Sets the PLTE chunk from `palette`, and tRNS if a colour is translucent. */
static void set_palette(png_structp png, png_infop info, const wr_palette *palette) {
    png_color colors[WR_PALETTE_SIZE] = {0};
    png_byte opacities[WR_PALETTE_SIZE] = {0};
    int opacity_count = 0;
    for (int i = 0; i < (int)palette->count; i++) {
        warren_color color = palette->colors[i];
        colors[i] =
            (png_color){(png_byte)(color >> 24), (png_byte)(color >> 16), (png_byte)(color >> 8)};
        opacities[i] = (png_byte)color;
        opacity_count = opacities[i] < 0xff ? i + 1 : opacity_count;
    }
    png_set_PLTE(png, info, colors, (int)palette->count);
    if (opacity_count > 0) {
        png_set_tRNS(png, info, opacities, opacity_count, NULL);
    }
}

/* Writes the signature and the chunks that precede the pixels. Returns false if libpng fails. */
[[nodiscard]] static bool write_header(png_structp png, png_infop info,
                                       const wr_png_source *source) {
    static const int types[] = {PNG_COLOR_TYPE_PALETTE, PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_IHDR(png, info, source->width, source->height, get_bit_depth(source),
                 types[source->pixels], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (source->pixels == WR_PNG_INDEXES) {
        set_palette(png, info, source->palette);
    }
    if (source->pixels_per_inch > 0) {
        png_uint_32 per_metre = (png_uint_32)round(source->pixels_per_inch / 0.0254);
        png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    }
    png_write_info(png, info);
    return true;
}

/* Packs `indexes` of `depth` bits into `size` bytes, most significant bits first. */
static inline void pack_indexes(const uint8_t *restrict indexes, size_t size, int depth,
                                uint8_t *restrict bytes) {
    for (size_t i = 0; i < size; i++) {
        unsigned byte = 0;
        for (int bit = 0; bit < 8; bit += depth) {
            byte = byte << depth | *indexes++;
        }
        bytes[i] = (uint8_t)byte;
    }
}

/* Stores `row` in `size` bytes at `depth` bits per sample. A constant depth lets the packing
 * vectorize. */
static void store_row(const uint8_t *row, size_t size, int depth, uint8_t *bytes) {
    switch (depth) {
    case 1:
        pack_indexes(row, size, 1, bytes);
        break;
    case 2:
        pack_indexes(row, size, 2, bytes);
        break;
    case 4:
        pack_indexes(row, size, 4, bytes);
        break;
    default:
        memcpy(bytes, row, size);
    }
}

/* The scratch memory of a worker. */
typedef struct strip_scratch {
    wr_deflater deflater;
    wr_palette palette;
    /* The source's scratch, a row followed by zeros that pad its last byte, and a batch of packed
     * rows, each after its filter byte. */
    alignas(max_align_t) uint8_t bytes[];
} strip_scratch;

typedef struct compressed_strip {
    wr_byte_buffer blocks;
    uint32_t checksum; /* The Adler-32 of the uncompressed bytes. */
    size_t size;       /* Their number. */
    bool is_last;
} compressed_strip;

static size_t get_row_capacity(const wr_png_source *source) {
    return (size_t)source->width * 4 + 8;
}

/* The job that produces and compresses the strip at `index`. */
static bool compress_strip(const void *user, size_t index, void *memory, void *result,
                           warren_error *error) {
    const png_writer *writer = user;
    const wr_png_source *source = writer->source;
    strip_scratch *scratch = memory;
    compressed_strip *strip = result;
    wr_png_workspace workspace = {&scratch->palette, scratch->bytes,
                                  scratch->bytes + source->scratch_size};
    uint8_t *batch = workspace.row + get_row_capacity(source);
    uint32_t top = (uint32_t)index * source->strip_height;
    strip->is_last = source->height - top <= source->strip_height;
    strip->checksum = 1;
    uint32_t bottom = strip->is_last ? source->height : top + source->strip_height;
    wr_palette_copy_colors(&scratch->palette, source->palette);
    wr_reset_deflater(&scratch->deflater, false);
    if (index == 0) {
        wr_append_text(&strip->blocks, "\x78\x01"); /* zlib's header, for a window of 32 KB. */
    }
    wr_deflate_flush last_flush = strip->is_last ? WR_DEFLATE_FINISH : WR_DEFLATE_ALIGN;
    size_t size = 0;
    for (uint32_t y = top; y < bottom; y++) {
        if (!source->fill_row(source->user, y, &workspace, error)) {
            return false;
        }
        /* Drawings have flat colours, which compress well without a filter. */
        batch[size] = PNG_FILTER_VALUE_NONE;
        store_row(workspace.row, writer->row_size, get_bit_depth(source), batch + size + 1);
        size += 1 + writer->row_size;
        if (size >= BATCH_SIZE || y + 1 == bottom) {
            strip->checksum = isal_adler32(strip->checksum, batch, size);
            strip->size += size;
            wr_deflate(&scratch->deflater, batch, size,
                       y + 1 == bottom ? last_flush : WR_DEFLATE_CONTINUE, &strip->blocks);
            size = 0;
        }
    }
    return true;
}

/* Writes a strip as one IDAT chunk. The last ends with the checksum of them all. */
static bool write_strip(void *user, size_t, void *result, warren_error *error) {
    png_writer *writer = user;
    compressed_strip *strip = result;
    writer->checksum =
        (uint32_t)adler32_combine(writer->checksum, strip->checksum, (z_off_t)strip->size);
    if (strip->is_last) {
        png_byte checksum[4];
        png_save_uint_32(checksum, writer->checksum);
        wr_append_bytes(&strip->blocks, checksum, sizeof checksum);
    }
    if (strip->blocks.is_out_of_memory) {
        return wr_io_out_of_memory(error);
    }
    png_write_chunk(writer->png, (png_const_bytep) "IDAT", WR_ITEMS(strip->blocks, png_byte),
                    strip->blocks.data.size);
    if (strip->is_last) {
        png_write_chunk(writer->png, (png_const_bytep) "IEND", NULL, 0);
    }
    return check_sink(writer, error);
}

static void free_strip(void *strip) {
    wr_free_byte_buffer(&((compressed_strip *)strip)->blocks);
}

uint32_t wr_choose_strip_height(uint32_t width, uint32_t height) {
    size_t pixel_count = (size_t)width * height / TARGET_STRIP_COUNT;
    pixel_count = pixel_count < MIN_STRIP_PIXELS   ? MIN_STRIP_PIXELS
                  : pixel_count > MAX_STRIP_PIXELS ? MAX_STRIP_PIXELS
                                                   : pixel_count;
    return pixel_count / width < height ? (uint32_t)(pixel_count / width) + 1 : height;
}

bool wr_write_png_file(const wr_png_source *source, const warren_task_runner *runner,
                       warren_sink sink, warren_error *error) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, handle_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    png_writer writer = {source, png, sink, .checksum = 1};
    png_set_write_fn(png, &writer, write_to_sink, ignore_png_flush);
    bool ok = info ? write_header(png, info, source) && check_sink(&writer, error)
                   : wr_io_out_of_memory(error);
    writer.row_size = png_get_rowbytes(png, info);
    wr_jobs jobs = {.count = (source->height - 1) / source->strip_height + 1,
                    .scratch_size = sizeof(strip_scratch) + source->scratch_size + BATCH_SIZE +
                                    2 * get_row_capacity(source),
                    .result_size = sizeof(compressed_strip),
                    .run = compress_strip,
                    .commit = write_strip,
                    .free_result = free_strip,
                    .user = &writer};
    ok = ok && wr_run_jobs(&jobs, runner, error);
    png_destroy_write_struct(&png, &info);
    return ok;
}
