/* The streaming writer behind every JSON format. `key` is the member name inside an object, and
 * NULL inside an array or at the root. Keys are not escaped. */
#ifndef WR_BASE_JSON_WRITER_H
#define WR_BASE_JSON_WRITER_H

#include "base/stream.h"

/* Initialize with `(wr_json_writer){.out = out}`. */
typedef struct wr_json_writer {
    wr_stream *out;
    bool needs_comma;
    bool needs_newline;
} wr_json_writer;

/* Writes the separator and `key` of a value that the caller then writes to `json->out`. */
void wr_json_begin_value(wr_json_writer *json, const char *key);

/* Writes `key` with escapes as a member name. The member's value follows, with a NULL key. */
void wr_json_write_escaped_key(wr_json_writer *json, const char *key);

/* Puts the next value on a line of its own. */
void wr_json_break_line(wr_json_writer *json);

/* Starts an object. The values written until wr_json_close_object are its members. */
void wr_json_open_object(wr_json_writer *json, const char *key);

/* Ends the innermost open object. */
void wr_json_close_object(wr_json_writer *json);

/* Starts an array. The values written until wr_json_close_array are its items. */
void wr_json_open_array(wr_json_writer *json, const char *key);

/* Ends the innermost open array. */
void wr_json_close_array(wr_json_writer *json);

/* Writes `text` as an escaped string, or null if it is NULL. Invalid UTF-8 becomes U+FFFD. */
void wr_json_write_text(wr_json_writer *json, const char *key, const char *text);

/* Writes `value` as true or false. */
void wr_json_write_boolean(wr_json_writer *json, const char *key, bool value);

/* Writes `value` exactly, in decimal. */
void wr_json_write_integer(wr_json_writer *json, const char *key, int64_t value);

/* Writes `value` as a string, for an integer that JSON readers would round, as they do above 2^53.
 */
void wr_json_write_integer_text(wr_json_writer *json, const char *key, int64_t value);

/* Writes `value` rounded to at most `decimal_places` decimals. */
void wr_json_write_decimal(wr_json_writer *json, const char *key, double value, int decimal_places);

/* Writes the finite `value` with enough digits to round-trip exactly. */
void wr_json_write_double(wr_json_writer *json, const char *key, double value);

#endif
