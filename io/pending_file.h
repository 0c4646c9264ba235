/* One output of a transaction. A file is written under a temporary name in its destination
 * directory, and later renamed in a way that can be undone. A stream is written directly. */
#ifndef WR_IO_PENDING_FILE_H
#define WR_IO_PENDING_FILE_H

#include "destination.h"

/* Each function that returns an int returns an errno value, or 0 on success. */
typedef struct wr_pending_file {
    struct wr_pending_file *next;
    char *target;         /* The path after following symbolic links. */
    char *temporary_path; /* NULL unless a temporary file has been created. */
    bool is_started;      /* Its content has been or is being written. */
    bool is_installed;    /* The temporary file has been renamed to `target`. */
    bool has_backup;      /* The previous `target` exists under a second name. */
    char path[];          /* As the caller gave it. */
} wr_pending_file;

/* Returns a pending file for `path`, which resolves to `destination`, or NULL if out of memory. */
[[nodiscard]] wr_pending_file *wr_create_pending_file(const char *path,
                                                      const wr_destination *destination);

/* Creates the temporary file of `file`, with the owner and mode of an existing `destination`, and
 * stores its open descriptor in `*descriptor`. */
[[nodiscard]] int wr_open_temporary_file(wr_pending_file *file, const wr_destination *destination,
                                         int *descriptor);

/* Renames the temporary file of `file`, if it has one, to its target. If `keeps_backup`,
 * wr_roll_back_file can restore the previous target. */
[[nodiscard]] int wr_install_file(wr_pending_file *file, bool keeps_backup);

/* Removes what `file` has put on disk, and restores the previous target from its backup. */
void wr_roll_back_file(wr_pending_file *file);

/* Makes the installation of `file` final by removing its backup. */
void wr_finalize_file(wr_pending_file *file);

#endif
