/* Builds the JavaScript value that a js_describe function returns. The imports are implemented by
 * js/src/value-builder.ts.
 *
 * Each call adds one value to the innermost open array or object, or sets the root. `key` is the
 * member's name in an object, and NULL elsewhere. It must be a string literal, because the host
 * caches keys by address.
 */
#ifndef WARREN_JS_VALUE_H
#define WARREN_JS_VALUE_H

#include "glue.h"

IMPORT(value, add_null) void js_add_null(const char *key);
IMPORT(value, add_boolean) void js_add_boolean(const char *key, bool value);
IMPORT(value, add_number) void js_add_number(const char *key, double value);
IMPORT(value, add_bigint) void js_add_bigint(const char *key, int64_t value);

/* Adds a copy of the UTF-8 string `text`, or null if it is NULL. */
IMPORT(value, add_string) void js_add_string(const char *key, const char *text);

IMPORT(value, open_array) void js_open_array(const char *key);
IMPORT(value, open_object) void js_open_object(const char *key);

/* Closes the innermost open array or object. */
IMPORT(value, close) void js_close(void);

/* Makes the UTF-8 string `name`, which need not be a literal, the key of the next value whose `key`
 * is NULL in the open object. */
IMPORT(value, set_key) void js_set_key(const char *name);

/* Adds the member "data": an object with the values of `data`. */
void js_add_custom_data(warren_custom_data data);

/* Adds `index` as a number, or null if it is UINT32_MAX (WARREN_NONE or WARREN_NO_REGION). */
void js_add_index(const char *key, uint32_t index);

/* The names of the values of warren_heading. */
extern const char *const js_heading_names[];

/* Adds the members "x" and "y" to the open object. */
void js_add_cell(warren_cell cell);

/* Adds `point` as [x, y], without a key. */
void js_add_point(warren_point point);

/* Adds the member "points": an array of `count` points. */
void js_add_points(const warren_point *points, size_t count);

/* Adds the rings of `outline` as an array of `Ring`. */
void js_add_rings(const char *key, const warren_outline *outline);

/* Adds `box` as {left, top, right, bottom}. */
void js_add_box(const char *key, warren_box box);

#endif
