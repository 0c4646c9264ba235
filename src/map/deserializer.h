/* Reading the values of a saved map, validating all of them. Each function reads the member
 * `key` of `parent`, or `parent` itself if `key` is NULL. The first failure is sticky, and its
 * message gives the value's path, such as `levels[0].rooms[3].box`. After it every function
 * returns a safe value (the minimum, "" or an empty array), so a sequence of reads needs only
 * one check of `failed`, before any value is used as an index. */
#ifndef WR_MAP_DESERIALIZER_H
#define WR_MAP_DESERIALIZER_H

#include "base/data.h"
#include "base/error.h"
#include "map/map.h"

/* The maximum magnitude of a coordinate or length. */
constexpr double WR_MAX_SAVED_LENGTH = 1e12;

struct wr_deserializer {
    warren_map *map; /* Its bounds, element kinds and tree are read before the kind's data. */
    wr_arena *arena; /* The map's. Texts, points, shapes and bytes are copied to it. */
    wr_arena *scratch;
    const wr_data_node *root;
    const char *file;
    warren_error *error;
    bool failed;
};

/* Unless `ok`, fails `reader` with the value's path followed by the formatted message, such as
 * "must be a floor cell". Returns whether `reader` has still not failed. */
bool wr_check_member(wr_deserializer *reader, bool ok, const wr_data_node *parent, const char *key,
                     const char *format, ...) WR_PRINTF(5, 6);

/* Returns whether the value is present and not null. */
bool wr_has_member(const wr_data_node *parent, const char *key);

/* Returns `count` zeroed items of `size` bytes in the map's arena, or NULL if `reader` has
 * failed or allocation fails, which fails it. */
[[nodiscard]] void *wr_deserializer_allocate(wr_deserializer *reader, size_t count, size_t size);
#define WR_DESERIALIZER_NEW(reader, type, count)                                                   \
    ((type *)wr_deserializer_allocate(reader, count, sizeof(type)))

/* Returns the value, which must be an object. The result is never NULL. */
const wr_data_node *wr_read_object(wr_deserializer *reader, const wr_data_node *parent,
                                   const char *key);

/* Returns the value, which must be an array of `min_count` to `max_count` items. It may be
 * absent if `min_count` is 0. The result is never NULL. */
const wr_data_node *wr_read_array(wr_deserializer *reader, const wr_data_node *parent,
                                  const char *key, size_t min_count, size_t max_count);

/* Returns the value, which must be a boolean, or false if it is absent. */
bool wr_read_boolean(wr_deserializer *reader, const wr_data_node *parent, const char *key);

/* Returns the value, which must be a number from `min` to `max`. */
double wr_read_number(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                      double min, double max);

/* Returns the value, which must be an integer from `min` to `max`. */
int64_t wr_read_integer(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                        int64_t min, int64_t max);

/* Returns the value, which must be an index into an array of `count` items. */
uint32_t wr_read_index(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                       size_t count);

/* Returns the value, which must be a string, without copying it or validating its bytes. The
 * result is never NULL. */
const wr_data_node *wr_read_raw_text(wr_deserializer *reader, const wr_data_node *parent,
                                     const char *key);

/* Returns a copy of the value, which must be a UTF-8 string with no NUL. */
const char *wr_read_text(wr_deserializer *reader, const wr_data_node *parent, const char *key);

/* As wr_read_text, but returns NULL if the value is absent. */
const char *wr_read_optional_text(wr_deserializer *reader, const wr_data_node *parent,
                                  const char *key);

/* Returns the index of the value among the `count` `keywords`; it must be one of them. */
size_t wr_read_keyword(wr_deserializer *reader, const wr_data_node *parent, const char *key,
                       const char *const *keywords, size_t count);

#endif
