/* Locale-independent UTF-8 and ASCII text functions. */
#ifndef WR_BASE_TEXT_H
#define WR_BASE_TEXT_H

#include "base/arena.h"
#include "base/error.h"

constexpr uint32_t WR_INVALID_CODE_POINT = UINT32_MAX;

/* Returns the code point at `*text`, which must precede `end`, and advances `*text` past it. For an
 * invalid sequence, advances one byte and returns WR_INVALID_CODE_POINT. */
uint32_t wr_decode_utf8(const char **text, const char *end);

/* Writes `code_point` to `bytes` as UTF-8 and returns the number of bytes written. */
size_t wr_encode_utf8(char bytes[4], uint32_t code_point);

/* Returns the number of code points in `length` bytes of `text`. An invalid byte counts as one. */
size_t wr_count_code_points(const char *text, size_t length);

/* Returns the length of the longest prefix of `text` that is valid UTF-8 without a NUL. */
size_t wr_get_valid_utf8_length(const char *text, size_t length);

/* Removes a leading byte-order mark from `source`. Returns false and sets `error` at the first byte
 * that is NUL or invalid UTF-8. */
[[nodiscard]] bool wr_validate_source(wr_source *source, warren_error *error);

/* Returns whether `length` bytes of `text` equal the string `name`, ignoring ASCII case. */
bool wr_is_equal_ignoring_case(const char *text, size_t length, const char *name);

/* Returns the size in bytes, including the NUL, of `count` `texts` joined with spaces. Saturates at
 * SIZE_MAX. */
size_t wr_get_joined_size(const char *const *texts, size_t count);

/* Returns one or more `texts` joined with spaces, or NULL if allocation fails. `size` must be the
 * result of wr_get_joined_size. */
[[nodiscard]] char *wr_join_texts(wr_arena *arena, const char *const *texts, size_t count,
                                  size_t size);

/* Returns whether `c` is an ASCII digit. */
static inline bool wr_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Returns whether `c` is ASCII white space. */
static inline bool wr_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Returns whether `code_point` is a C0 or C1 control character, or DEL. */
static inline bool wr_is_control(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0);
}

/* Returns `c` in lower case if it is an ASCII letter, and otherwise unchanged. */
static inline char wr_to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Returns whether `cursor` is at the last byte of a line ending: LF, CR LF or a lone CR. */
static inline bool wr_is_line_end(const char *cursor, const char *end) {
    return *cursor == '\n' || (*cursor == '\r' && (cursor + 1 == end || cursor[1] != '\n'));
}

#endif
