#include "pending_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct backup_path {
    char text[PATH_MAX + 1];
} backup_path;

/* Returns the name that the previous target of `file` has while the installation can be undone. */
static backup_path get_backup_path(const wr_pending_file *file) {
    backup_path path;
    snprintf(path.text, sizeof path.text, "%s~", file->temporary_path);
    return path;
}

wr_pending_file *wr_create_pending_file(const char *path, const wr_destination *destination) {
    size_t path_size = strlen(path) + 1;
    size_t target_size = strlen(destination->target) + 1;
    wr_pending_file *file = calloc(1, sizeof *file + path_size + target_size);
    if (file) {
        memcpy(file->path, path, path_size);
        file->target = memcpy(file->path + path_size, destination->target, target_size);
    }
    return file;
}

/* mkstemp would make the file private, and reading the umask is not thread-safe. */
int wr_open_temporary_file(wr_pending_file *file, const wr_destination *destination,
                           int *descriptor) {
    constexpr int MAX_ATTEMPTS = 1000;
    char path[PATH_MAX];
    int attempt = 0;
    do {
        if (snprintf(path, sizeof path, "%.*s.warren-%ld-%p-%d",
                     (int)wr_get_directory_length(file->target), file->target, (long)getpid(),
                     (void *)file, attempt) >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        *descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (*descriptor < 0 && errno == EEXIST && ++attempt < MAX_ATTEMPTS);
    if (*descriptor < 0) {
        return errno;
    }
    file->temporary_path = strdup(path);
    if (!file->temporary_path) {
        unlink(path);
        return ENOMEM;
    }
    if (destination->exists) {
        /* Only root can change the owner, and some file systems have no modes. Neither matters. */
        (void)!fchown(*descriptor, destination->status.st_uid, destination->status.st_gid);
        (void)fchmod(*descriptor, destination->status.st_mode & 0777);
    }
    return 0;
}

/* Gives the current target of `file`, if there is one, its backup name. A hard link keeps the
 * target in place, but not every file system has those. */
[[nodiscard]] static int create_backup(wr_pending_file *file) {
    struct stat status;
    if (lstat(file->target, &status) != 0) {
        return errno == ENOENT ? 0 : errno;
    }
    if (S_ISDIR(status.st_mode)) {
        return EISDIR;
    }
    backup_path backup = get_backup_path(file);
    file->has_backup =
        link(file->target, backup.text) == 0 || rename(file->target, backup.text) == 0;
    return file->has_backup ? 0 : errno;
}

int wr_install_file(wr_pending_file *file, bool keeps_backup) {
    if (!file->temporary_path) {
        return 0;
    }
    int error_number = keeps_backup ? create_backup(file) : 0;
    if (error_number) {
        return error_number;
    }
    file->is_installed = rename(file->temporary_path, file->target) == 0;
    return file->is_installed ? 0 : errno;
}

void wr_roll_back_file(wr_pending_file *file) {
    if (file->temporary_path && !file->is_installed) {
        unlink(file->temporary_path);
    }
    if (file->has_backup) {
        /* Renaming one link of a file to another leaves both, so the backup may still exist. It is
         * kept if the rename fails, since it may then be the only copy. */
        file->has_backup = rename(get_backup_path(file).text, file->target) == 0;
    } else if (file->is_installed) {
        unlink(file->target);
    }
    wr_finalize_file(file);
}

void wr_finalize_file(wr_pending_file *file) {
    if (file->has_backup) {
        unlink(get_backup_path(file).text);
    }
    free(file->temporary_path);
    file->temporary_path = NULL;
    file->has_backup = file->is_installed = false;
}
