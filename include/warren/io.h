/* The io library: files, and the formats that need outside libraries. */
#ifndef WARREN_IO_H
#define WARREN_IO_H

#include <warren/book.h>
#include <warren/write.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Creates a loader that reads from disk. Paths that the caller sets are opened as they are, and
 * `-` is standard input.
 *
 * @param assets_folder The directory from which paths written in a recipe are served, and which
 *     they cannot leave; NULL rejects such paths. The text must outlive the loader.
 * @return The loader, which needs no freeing. */
WARREN_API warren_loader warren_io_loader(const char *assets_folder);

/** Decodes a file that is in memory, as the loader of warren_io_loader does after reading one.
 *
 * @param request The file's name, kind and encoding.
 * @param bytes,size The file's contents.
 * @param data The empty data to fill.
 * @param error As for warren_data_decode; WARREN_ERROR_INPUT if the encoding is unknown or wrong.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_decode_file(const warren_file_request *request,
                                                       const void *bytes, size_t size,
                                                       warren_data *data, warren_error *error);

/** Compiles a built-in recipe or a recipe file.
 *
 * @param name_or_path The name of a built-in recipe, or else a file's path.
 * @param options The options, or NULL for the defaults. Without a loader, the files that the
 *     recipe names are read from its directory.
 * @param error WARREN_ERROR_INPUT if the file cannot be read; otherwise as for
 *     warren_recipe_builtin.
 * @return The recipe, to be freed with warren_recipe_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_recipe *
warren_io_open_recipe(const char *name_or_path, const warren_recipe_options *options,
                      warren_error *error);

/** Loads a saved map from a file.
 *
 * @param path The file's path, or `-` for standard input.
 * @param error WARREN_ERROR_INPUT if the file cannot be read or is not a valid saved map;
 *     WARREN_ERROR_LIMIT if it is too large.
 * @return The map, to be freed with warren_map_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_map *warren_io_open_map(const char *path, warren_error *error);

/** Loads a Tiled tileset from a file.
 *
 * @param path The file's path. It is JSON if it ends in .tsj or .json, and otherwise XML.
 * @param error WARREN_ERROR_INPUT if the file cannot be read or is not a valid tileset.
 * @return The tileset, to be freed with warren_tileset_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_tileset *warren_io_open_tileset(const char *path,
                                                                   warren_error *error);

/** Writes a map as warren_write does, but in any format. It renders an image that the format
 * embeds. An image that the format keeps in a separate file is only referred to: warren_io_save
 * writes those.
 *
 * @param map The map.
 * @param format The name of one of warren_format_at, such as "svg".
 * @param options The write options, or NULL for the defaults.
 * @param sink Receives the bytes.
 * @param error As for warren_write.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_write(const warren_map *map, const char *format,
                                                 const warren_write_options *options,
                                                 warren_sink sink, warren_error *error);

/** Saves a map to one or more files. If the format holds one level, several levels go to
 * `map-1.png`, `map-2.png` and so on. In any format, `{level}` in `path` gives a file for each
 * level, and is replaced by its number. An image
 * that the format refers to is saved beside it, unless the options name one or `path` is a pipe
 * or device. No file appears or changes until all are complete: the calling thread blocks
 * termination signals while it writes, and if one arrives it removes its temporary files before
 * the signal is delivered.
 *
 * @param map The map.
 * @param path The destination, or `-` for standard output.
 * @param format A format's name, or NULL to choose by the extension of `path`.
 * @param options The write options, or NULL for the defaults.
 * @param error WARREN_ERROR_OUTPUT if a file cannot be written; otherwise as for warren_write.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_save(const warren_map *map, const char *path,
                                                const char *format,
                                                const warren_write_options *options,
                                                warren_error *error);

typedef struct warren_listener {
    void (*saved)(void *user, const char *path);
    void *user;
} warren_listener;

/** Saves a map as warren_io_save does, and reports each file.
 *
 * @param map,path,format,options,error As for warren_io_save.
 * @param listener Called with the path of each file once it is saved.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_save_and_list(const warren_map *map, const char *path,
                                                         const char *format,
                                                         const warren_write_options *options,
                                                         warren_listener listener,
                                                         warren_error *error);

/** Streams a book as a PDF.
 *
 * @param book,options As for warren_book_draw.
 * @param sink Receives the bytes.
 * @param error As for warren_book_draw; WARREN_ERROR_OUTPUT if the sink fails.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_write_book(const warren_book *book,
                                                      const warren_write_options *options,
                                                      warren_sink sink, warren_error *error);

/** Saves a book as a PDF. As with warren_io_save, the file appears only when it is complete.
 *
 * @param book,options As for warren_book_draw.
 * @param path The destination, or `-` for standard output.
 * @param error As for warren_book_draw; WARREN_ERROR_OUTPUT if the file cannot be written.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_save_book(const warren_book *book, const char *path,
                                                     const warren_write_options *options,
                                                     warren_error *error);

/* A set of files that are saved together: either all appear, or none changes. Each is written under
 * a temporary name until the commit. A pipe, a device or standard output is written at once.
 *
 * Several threads may reserve and save at once. A transaction does not handle signals, so a program
 * that is being terminated calls warren_io_transaction_cancel to remove the temporary files. */
typedef struct warren_transaction warren_transaction;

/** Creates an empty transaction.
 *
 * @param error WARREN_ERROR_MEMORY.
 * @return The transaction, to be freed with warren_io_transaction_free, or NULL on failure. */
WARREN_NODISCARD WARREN_API warren_transaction *warren_io_transaction_create(warren_error *error);

/** Marks a file as an input, which no output may replace or append to under any name.
 *
 * @param transaction The transaction.
 * @param path The file's path, or `-` for standard input. It is ignored unless it is a regular
 * file.
 * @param error WARREN_ERROR_USAGE if the file is already an output.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_transaction_protect(warren_transaction *transaction,
                                                               const char *path,
                                                               warren_error *error);

/** Checks and reserves the paths that a later warren_io_transaction_save will write. It is
 * optional, and finds an error before any map is generated.
 *
 * @param transaction The transaction.
 * @param level_count The number of levels that the map will have.
 * @param path,format,options As for warren_io_save.
 * @param error WARREN_ERROR_USAGE if a path names an input or another output; WARREN_ERROR_OUTPUT
 * if a file cannot be created there.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_transaction_reserve(warren_transaction *transaction,
                                                               size_t level_count, const char *path,
                                                               const char *format,
                                                               const warren_write_options *options,
                                                               warren_error *error);

/** Writes the files of a map under temporary names. After a failure the commit fails too.
 *
 * @param transaction The transaction.
 * @param map,path,format,options As for warren_io_save.
 * @param error As for warren_io_save and warren_io_transaction_reserve.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_transaction_save(warren_transaction *transaction,
                                                            const warren_map *map, const char *path,
                                                            const char *format,
                                                            const warren_write_options *options,
                                                            warren_error *error);

/** Writes a book as a PDF under a temporary name. After a failure the commit fails too.
 *
 * @param transaction The transaction.
 * @param book,path,options As for warren_io_save_book.
 * @param error As for warren_io_save_book and warren_io_transaction_reserve.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool
warren_io_transaction_save_book(warren_transaction *transaction, const warren_book *book,
                                const char *path, const warren_write_options *options,
                                warren_error *error);

/** Gives every saved file its name. If one cannot be renamed, the others are restored.
 *
 * @param transaction The transaction, in which no save is in progress.
 * @param listener Called with the path of each file, after all are in place.
 * @param error WARREN_ERROR_OUTPUT.
 * @return False on failure. */
WARREN_NODISCARD WARREN_API bool warren_io_transaction_commit(warren_transaction *transaction,
                                                              warren_listener listener,
                                                              warren_error *error);

/** Removes the temporary files of `transaction`, and makes it create no more. Any thread may call
 * this at any time, but a signal handler may not. A commit that has begun completes first. */
WARREN_API void warren_io_transaction_cancel(warren_transaction *transaction);

/** Frees `transaction`, which may be NULL, and removes the files that it has not committed. */
WARREN_API void warren_io_transaction_free(warren_transaction *transaction);

/* A set of blocked signals. A signal delivered to another thread would terminate the program with a
 * file half written. So a program that saves on several threads blocks the signals before it starts
 * them, stops once one is pending, and unblocks them after joining its threads. */
typedef unsigned warren_held_signals;

/** Blocks SIGINT, SIGTERM, SIGHUP and SIGQUIT in the calling thread, and so in the threads that
 * it starts next.
 *
 * @return The signals that this call blocked, for warren_io_release_signals. */
WARREN_API warren_held_signals warren_io_hold_signals(void);

/** Returns whether one of those signals is pending. */
WARREN_API bool warren_io_is_interrupted(void);

/** Unblocks `held`, the result of warren_io_hold_signals. A pending signal is then delivered. */
WARREN_API void warren_io_release_signals(warren_held_signals held);

#ifdef __cplusplus
}
#endif

#endif
