/* Decoded input files.
 *
 * The core reads no files. A host passes a file's bytes to warren_data_decode, or builds a tree of
 * values through the other calls; what they mean is decided in the core, so every host agrees.
 * <warren/io.h> is such a host.
 *
 * Each call adds one value to the innermost open array or object, or sets the root. `key` names a
 * member of an object and is NULL elsewhere. Everything passed is copied. After a call fails,
 * because of an allocation failure or the nesting limit, all later ones fail, and so does any use
 * of the data.
 */
#ifndef WARREN_DATA_H
#define WARREN_DATA_H

#include <warren/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The largest file that a host should read, and so the largest saved map that is written. */
#define WARREN_MOST_FILE_MEGABYTES 1024

typedef struct warren_data warren_data;

/** Creates an empty tree of values.
 *
 * @param file_name The name that error messages use.
 * @param allocator The allocator, or NULL for realloc and free.
 * @return The data, to be freed with warren_data_free, or NULL if allocation fails. */
WARREN_NODISCARD WARREN_API warren_data *warren_data_create(const char *file_name,
                                                            const warren_allocator *allocator);

/** Frees `data`, which may be NULL. */
WARREN_API void warren_data_free(warren_data *data);

/** Sets the source line that error messages give for the values added next.
 *
 * @param data The data to modify.
 * @param line The line number, from 1; 0 if unknown. */
WARREN_API void warren_data_set_line(warren_data *data, uint32_t line);

/** Adds a null.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_add_null(warren_data *data, const char *key);

/** Adds a boolean.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @param value The value to add.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_add_boolean(warren_data *data, const char *key, bool value);

/** Adds a number.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @param value The value to add.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_add_number(warren_data *data, const char *key, double value);

/** Adds a text.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @param text The bytes to add; they need no terminating NUL.
 * @param length The length of `text` in bytes.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_add_text(warren_data *data, const char *key, const char *text,
                                     size_t length);

/** Adds an image.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @param pixels Four bytes per pixel (red, green, blue, opacity), row by row from the top.
 * @param width,height The size in pixels.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_add_image(warren_data *data, const char *key, const uint8_t *pixels,
                                      uint32_t width, uint32_t height);

/** Adds an array, which receives the following values until warren_data_close.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_open_array(warren_data *data, const char *key);

/** Adds an object, which receives the following values until warren_data_close.
 *
 * @param data The data to modify.
 * @param key The member's name inside an object, and otherwise NULL.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_open_object(warren_data *data, const char *key);

/** Closes the innermost open array or object.
 *
 * @param data The data to modify.
 * @return False if this call or an earlier one failed. */
WARREN_API bool warren_data_close(warren_data *data);

typedef enum warren_file_kind {
    WARREN_FILE_TEXT,  /* One text value. */
    WARREN_FILE_JSON,  /* The document's values. */
    WARREN_FILE_TABLE, /* As JSON, or delimited text as an array of rows, each an array of text. */
    WARREN_FILE_IMAGE  /* One image value. */
} warren_file_kind;

typedef struct warren_file_request {
    warren_file_kind kind;
    const char *path;
    /* The caller gave the path as a variable's value. If not, it is written in the recipe, which
     * may be untrusted: serve it only from the recipe's own directory. */
    bool from_caller;
    /* The encoding of a table, from which the host converts it to UTF-8; NULL if it is UTF-8. */
    const char *encoding;
} warren_file_request;

/* The host's decompressor, which PNG images need. */
typedef struct warren_inflater {
    /* Decompresses the raw DEFLATE stream (RFC 1951) `input` into `output`. Returns false unless
     * the stream is valid and yields exactly `output_size` bytes. */
    bool (*inflate)(void *user, const void *input, size_t input_size, void *output,
                    size_t output_size);
    void *user;
} warren_inflater;

/** Decodes a whole file into empty data: UTF-8 text, JSON, a table or a PNG image.
 *
 * @param data The data to fill.
 * @param kind How to decode the file.
 * @param bytes,size The file's contents. A UTF-8 byte order mark is skipped.
 * @param inflater The decompressor; it may be all zeros unless `kind` is WARREN_FILE_IMAGE.
 * @param error WARREN_ERROR_INPUT if the file is invalid; WARREN_ERROR_LIMIT if it is nested too
 *     deeply or the image is too large.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_data_decode(warren_data *data, warren_file_kind kind,
                                                    const void *bytes, size_t size,
                                                    warren_inflater inflater, warren_error *error);

/* Fetches the files that a recipe names, each once, while it is compiled. */
typedef struct warren_loader {
    /* Fills `data`, or fills `error` and returns false. An error with no file is reported at the
     * source location in the recipe that names the file. */
    bool (*load)(void *user, const warren_file_request *request, warren_data *data,
                 warren_error *error);
    void *user;
} warren_loader;

#ifdef __cplusplus
}
#endif

#endif
