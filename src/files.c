/* The public function that decodes a file of any kind. */
#include <string.h>

#include "base/error.h"
#include "decode/json.h"
#include "decode/png.h"
#include "kinds/treemap/table/csv.h"

/* Decodes `length` bytes of `text` as `kind`, which is not an image, without its byte order mark.
 */
[[nodiscard]] static bool decode_text(warren_data *data, warren_file_kind kind, const char *text,
                                      size_t length, wr_arena *scratch, warren_error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    constexpr size_t MARK_SIZE = sizeof byte_order_mark - 1;
    if (length >= MARK_SIZE && memcmp(text, byte_order_mark, MARK_SIZE) == 0) {
        text += MARK_SIZE;
        length -= MARK_SIZE;
    }
    if (length >= 4 && memcmp(text, "\x89PNG", 4) == 0) {
        return wr_fail(
            error, WARREN_ERROR_INPUT,
            "it is a PNG image, and text is expected; a maze takes an image with --mask");
    }
    if (kind == WARREN_FILE_TEXT) {
        return warren_data_add_text(data, NULL, text, length);
    }
    char delimiter = kind == WARREN_FILE_TABLE ? warren_table_delimiter(text, length) : '\0';
    return delimiter ? wr_parse_csv(data, (wr_text_slice){text, length}, delimiter, scratch, error)
                     : wr_parse_json(data, text, length, scratch, error);
}

bool warren_data_decode(warren_data *data, warren_file_kind kind, const void *bytes, size_t size,
                        warren_inflater inflater, warren_error *error) {
    warren_error fallback_error;
    error = wr_error_begin(error, &fallback_error);
    if (kind == WARREN_FILE_IMAGE && !inflater.inflate) {
        return wr_fail(error, WARREN_ERROR_USAGE, "decoding an image needs an inflater; got NULL");
    }
    wr_arena scratch = wr_make_arena(wr_data_get_allocator(data));
    bool ok = kind == WARREN_FILE_IMAGE
                  ? wr_decode_png(data, (wr_byte_range){bytes, size}, inflater, &scratch, error)
                  : decode_text(data, kind, size > 0 ? bytes : "", size, &scratch, error);
    wr_arena_free(&scratch);
    if (wr_data_has_failed(data)) {
        wr_data_report_failure(data, error);
    } else if (error->status != WARREN_OK && error->line == 0) {
        warren_error cause = *error;
        wr_report_error(error, cause.status, (wr_span){0}, "cannot read '%.200s': %.290s",
                        wr_data_get_file_name(data), cause.message);
    }
    return wr_error_end(error, ok);
}
