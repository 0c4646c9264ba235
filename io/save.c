/* Names and writes the files that a map is saved as. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include <warren/io.h>
#include <warren/level.h>

#include "destination.h"
#include "encode.h"
#include "error.h"
#include "relative_path.h"
#include "transaction.h"

static const char level_placeholder[] = "{level}";

/* The files of one map at one path pattern. */
typedef struct save_job {
    warren_transaction *transaction;
    const warren_map *map; /* NULL to only reserve the paths. */
    size_t level_count;
    const warren_format *format;
    warren_write_options options;
    char companion_path[PATH_MAX]; /* Of the last companion file; `options` point into it. */
    warren_error *error;
} save_job;

/* Fails, naming `path`, unless `length` is below PATH_MAX. */
[[nodiscard]] static bool check_path_length(const save_job *job, const char *path, int length) {
    return length < PATH_MAX ||
           wr_io_fail(job->error, WARREN_ERROR_OUTPUT, path, "cannot write: the name is too long");
}

/* Copies `pattern` to `path` with each {level} replaced by the level's number. Without a
 * placeholder, one of several files gets the number after its stem. */
[[nodiscard]] static bool format_level_path(const save_job *job, const char *pattern,
                                            bool is_one_of_several, char path[PATH_MAX]) {
    size_t level = job->options.level > 0 ? job->options.level : 1;
    if (is_one_of_several && !strstr(pattern, level_placeholder)) {
        size_t stem = warren_path_stem_length(pattern);
        return check_path_length(
            job, pattern,
            snprintf(path, PATH_MAX, "%.*s-%zu%s", (int)stem, pattern, level, pattern + stem));
    }
    int length = 0;
    const char *rest = pattern;
    for (const char *placeholder;
         length < PATH_MAX && (placeholder = strstr(rest, level_placeholder));) {
        length += snprintf(path + length, (size_t)(PATH_MAX - length), "%.*s%zu",
                           (int)(placeholder - rest), rest, level);
        rest = placeholder + strlen(level_placeholder);
    }
    if (length < PATH_MAX) {
        length += snprintf(path + length, (size_t)(PATH_MAX - length), "%s", rest);
    }
    return check_path_length(job, pattern, length);
}

static bool write_map(const void *user, warren_sink sink, warren_error *error) {
    const save_job *job = user;
    return warren_io_write(job->map, job->format->name, &job->options, sink, error);
}

static bool write_companion(const void *user, warren_sink sink, warren_error *error) {
    const save_job *job = user;
    return wr_io_write_companion_png(job->map, job->format->picture, &job->options, sink, error);
}

/* Names the file `target` in the job's options, by its path from `map_path`. */
[[nodiscard]] static bool refer_to_file(save_job *job, const char *map_path, const char *target) {
    int error_number = wr_make_relative_path(map_path, target, job->companion_path);
    job->options.picture_name = job->companion_path;
    if (error_number) {
        char reason[128];
        strerror_r(error_number, reason, sizeof reason);
        return wr_io_fail(job->error, WARREN_ERROR_OUTPUT, map_path, "cannot refer to '%s': %s",
                          target, reason);
    }
    return true;
}

/* Adds the image that accompanies `map_path`, and names it in the job's options. The user's own
 * tileset is only named. */
[[nodiscard]] static bool add_companion(save_job *job, const char *map_path) {
    bool is_tileset = job->format->picture == WARREN_PICTURE_TILESET;
    if (is_tileset && job->options.tileset) {
        return refer_to_file(job, map_path, warren_tileset_get_path(job->options.tileset));
    }
    const char *path = job->companion_path;
    if (is_tileset && job->options.tileset_image_path) {
        path = job->options.tileset_image_path;
        if (!refer_to_file(job, map_path, path)) {
            return false;
        }
    } else if (check_path_length(job, map_path,
                                 snprintf(job->companion_path, PATH_MAX, "%.*s%s",
                                          (int)warren_path_stem_length(map_path), map_path,
                                          job->format->picture_suffix))) {
        job->options.picture_name = path + wr_get_directory_length(path);
    } else {
        return false;
    }
    wr_output output = {.path = path,
                        .is_tileset = is_tileset,
                        .write = job->map ? write_companion : NULL,
                        .user = job};
    return wr_add_output(job->transaction, &output, job->error);
}

/* Adds the job's map, with its current options, as the single output `path`. */
[[nodiscard]] static bool add_map(const save_job *job, const char *path) {
    wr_output output = {.path = path, .write = job->map ? write_map : NULL, .user = job};
    return wr_add_output(job->transaction, &output, job->error);
}

/* Adds the files that `pattern` names for the job's map, and their companion images. */
[[nodiscard]] static bool add_files(save_job *job, const char *pattern) {
    wr_destination destination;
    if (wr_resolve_destination(pattern, &destination) == 0 && destination.is_stream) {
        return add_map(job, pattern);
    }
    bool has_placeholder = strstr(pattern, level_placeholder) != NULL;
    bool is_split = job->level_count > 1 && job->options.level == 0 &&
                    (job->format->holds_one_level || has_placeholder);
    bool needs_companion = job->format->picture_suffix && !job->options.picture_name;
    bool shares_companion = job->format->picture == WARREN_PICTURE_TILESET && !has_placeholder;
    bool ok = true;
    for (size_t level = 1; ok && level <= (is_split ? job->level_count : 1); level++) {
        char path[PATH_MAX];
        if (is_split) {
            job->options.level = level;
        }
        ok = format_level_path(job, pattern, is_split, path) &&
             (!needs_companion || add_companion(job, shares_companion ? pattern : path)) &&
             add_map(job, path);
    }
    return ok;
}

/* Completes `job` from the public parameters of these names, and adds its files. */
[[nodiscard]] static bool run_job(save_job job, const char *path, const char *format,
                                  const warren_write_options *options, warren_error *error) {
    warren_error fallback_error;
    job.error = error ? error : &fallback_error;
    job.options = options ? *options : (warren_write_options){};
    job.format =
        format ? warren_format_find(format, job.error) : warren_format_of_path(path, job.error);
    return job.format &&
           (!job.map || warren_file_count(job.map, job.format->name, options, job.error) > 0) &&
           add_files(&job, path);
}

bool warren_io_transaction_reserve(warren_transaction *transaction, size_t level_count,
                                   const char *path, const char *format,
                                   const warren_write_options *options, warren_error *error) {
    save_job job = {.transaction = transaction, .level_count = level_count};
    return run_job(job, path, format, options, error);
}

bool warren_io_transaction_save(warren_transaction *transaction, const warren_map *map,
                                const char *path, const char *format,
                                const warren_write_options *options, warren_error *error) {
    save_job job = {
        .transaction = transaction, .map = map, .level_count = warren_map_level_count(map)};
    bool ok = run_job(job, path, format, options, error);
    if (!ok) {
        wr_mark_failed(transaction);
    }
    return ok;
}

bool warren_io_save_and_list(const warren_map *map, const char *path, const char *format,
                             const warren_write_options *options, warren_listener listener,
                             warren_error *error) {
    warren_transaction *transaction = warren_io_transaction_create(error);
    if (!transaction) {
        return false;
    }
    wr_defer_signals(transaction);
    bool ok = warren_io_transaction_save(transaction, map, path, format, options, error) &&
              warren_io_transaction_commit(transaction, listener, error);
    warren_io_transaction_free(transaction);
    return ok;
}

bool warren_io_save(const warren_map *map, const char *path, const char *format,
                    const warren_write_options *options, warren_error *error) {
    return warren_io_save_and_list(map, path, format, options, (warren_listener){}, error);
}
