/* Decodes a file's bytes, with the libraries that the core's decoders rely on. */
#include "read.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include <isa-l/igzip_lib.h>

#include <warren/io.h>

#include "error.h"

/* No encoding has a character of one byte that takes more than this many in UTF-8. */
constexpr size_t MAX_UTF8_EXPANSION = 4;

bool wr_io_fail_to_read(warren_error *error, const char *path, int error_number) {
    char reason[128];
    strerror_r(error_number, reason, sizeof reason);
    return wr_io_fail(error, error_number == ENOMEM ? WARREN_ERROR_MEMORY : WARREN_ERROR_INPUT, "",
                      "cannot read '%s': %s", path, reason);
}

/* The function of a warren_inflater. */
static bool inflate_stream(void *, const void *input, size_t input_size, void *output,
                           size_t output_size) {
    struct inflate_state state;
    isal_inflate_init(&state);
    state.next_in = (uint8_t *)input;
    state.avail_in = (uint32_t)input_size;
    state.next_out = output;
    state.avail_out = (uint32_t)output_size;
    return isal_inflate_stateless(&state) == ISAL_DECOMP_OK && state.total_out == output_size;
}

/* Converts `size` `bytes` from `encoding` to UTF-8 in `text`, which has `*length` bytes of
 * capacity, and sets `*length` to the result's. */
[[nodiscard]] static bool convert_to_utf8(const char *encoding, const char *name, char *bytes,
                                          size_t size, char *text, size_t *length,
                                          warren_error *error) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return errno == EINVAL ? wr_io_fail(error, WARREN_ERROR_INPUT, "",
                                            "unknown encoding '%s'; give a name such as "
                                            "windows-1252, utf-16le or shift_jis",
                                            encoding)
                               : wr_io_out_of_memory(error);
    }
    size_t unused_size = *length;
    bool ok = iconv(converter, &bytes, &size, &text, &unused_size) != (size_t)-1;
    iconv_close(converter);
    *length -= unused_size;
    return ok || wr_io_fail(error, WARREN_ERROR_INPUT, name,
                            "this is not %s text; name its encoding with --encoding", encoding);
}

bool warren_io_decode_file(const warren_file_request *request, const void *bytes, size_t size,
                           warren_data *data, warren_error *error) {
    warren_inflater inflater = {inflate_stream, NULL};
    if (!request->encoding) {
        return warren_data_decode(data, request->kind, bytes, size, inflater, error);
    }
    char *text = calloc(size + 1, MAX_UTF8_EXPANSION);
    if (!text) {
        return wr_io_out_of_memory(error);
    }
    size_t length = size * MAX_UTF8_EXPANSION;
    bool ok = convert_to_utf8(request->encoding, wr_io_get_input_name(request->path), (char *)bytes,
                              size, text, &length, error) &&
              warren_data_decode(data, request->kind, text, length, inflater, error);
    free(text);
    return ok;
}
