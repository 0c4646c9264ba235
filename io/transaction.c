#include "transaction.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "claims.h"
#include "error.h"
#include "pending_file.h"

struct warren_transaction {
    pthread_mutex_t mutex; /* Guards the members below, and every change to a directory. */
    wr_claims claims;
    wr_pending_file *first_file, *last_file;
    bool is_closed; /* It has been committed or cancelled, and accepts no more files. */
    bool has_failed;
    bool defers_signals;
    warren_held_signals blocked_signals;
};

/* The state of writing one output. */
typedef struct output_writer {
    warren_transaction *transaction;
    wr_destination destination;
    wr_pending_file *file;
    int descriptor;   /* -1 until the first write. */
    int error_number; /* An errno value, or 0. */
} output_writer;

/* Reports in `*error` that writing `path` failed with `error_number`. Returns false. */
static bool fail_to_write(warren_error *error, const char *path, int error_number) {
    char reason[128] = "";
    strerror_r(error_number, reason, sizeof reason);
    return strcmp(path, "-") == 0
               ? wr_io_fail(error, WARREN_ERROR_OUTPUT, "", "cannot write to standard output: %s",
                            reason)
               : wr_io_fail(error, WARREN_ERROR_OUTPUT, path, "cannot write: %s", reason);
}

warren_transaction *warren_io_transaction_create(warren_error *error) {
    warren_transaction *transaction = calloc(1, sizeof *transaction);
    if (!transaction || pthread_mutex_init(&transaction->mutex, NULL) != 0) {
        free(transaction);
        wr_io_out_of_memory(error);
        return NULL;
    }
    return transaction;
}

void wr_defer_signals(warren_transaction *transaction) {
    transaction->defers_signals = true;
}

void wr_mark_failed(warren_transaction *transaction) {
    pthread_mutex_lock(&transaction->mutex);
    transaction->has_failed = true;
    pthread_mutex_unlock(&transaction->mutex);
}

bool warren_io_transaction_protect(warren_transaction *transaction, const char *path,
                                   warren_error *error) {
    struct stat status;
    int result = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status);
    if (result != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    pthread_mutex_lock(&transaction->mutex);
    bool ok = wr_add_claim(&transaction->claims, &status, "", WR_CLAIM_INPUT, path, error) != NULL;
    pthread_mutex_unlock(&transaction->mutex);
    return ok;
}

/* Claims the existing file and the directory entry of `output`, which resolves to `destination`.
 * Returns the claim that holds its pending file, or NULL after setting `*error`. */
[[nodiscard]] static wr_claim *claim_destination(wr_claims *claims, const wr_output *output,
                                                 const wr_destination *destination,
                                                 warren_error *error) {
    if (destination->exists &&
        !wr_add_claim(claims, &destination->status, "",
                      destination->is_stream ? WR_CLAIM_STREAM : WR_CLAIM_REPLACED, output->path,
                      error)) {
        return NULL;
    }
    if (destination->is_stream) {
        /* One claim for each spelling, so that a commit lists it once. */
        return wr_add_claim(claims, &destination->status, output->path, WR_CLAIM_STREAM,
                            output->path, error);
    }
    return wr_add_claim(claims, &destination->directory_status,
                        destination->target + wr_get_directory_length(destination->target),
                        output->is_tileset ? WR_CLAIM_TILESET : WR_CLAIM_ENTRY, output->path,
                        error);
}

/* Registers `output`, and sets `writer->file` if its content must now be written. A path may be
 * reserved once and then written once. The caller holds the mutex. */
[[nodiscard]] static bool register_output(output_writer *writer, const wr_output *output,
                                          warren_error *error) {
    warren_transaction *transaction = writer->transaction;
    wr_claim *claim = claim_destination(&transaction->claims, output, &writer->destination, error);
    if (!claim) {
        return false;
    }
    if (!claim->file) {
        claim->file = wr_create_pending_file(output->path, &writer->destination);
        if (!claim->file) {
            return wr_io_out_of_memory(error);
        }
        *(transaction->last_file ? &transaction->last_file->next : &transaction->first_file) =
            claim->file;
        transaction->last_file = claim->file;
    } else if (claim->role == WR_CLAIM_ENTRY && (claim->file->is_started || !output->write)) {
        return wr_fail_conflict(claim, WR_CLAIM_ENTRY, output->path, error);
    }
    if (output->write && !(output->is_tileset && claim->file->is_started)) {
        claim->file->is_started = true;
        writer->file = claim->file;
    }
    return true;
}

/* Opens the stream or the temporary file of `writer`. Returns an errno value, or 0. */
[[nodiscard]] static int open_output(output_writer *writer) {
    const wr_destination *destination = &writer->destination;
    if (destination->is_stream) {
        writer->descriptor = destination->descriptor >= 0
                                 ? fcntl(destination->descriptor, F_DUPFD_CLOEXEC, 0)
                                 : open(writer->file->path, O_WRONLY | O_CLOEXEC);
        return writer->descriptor < 0 ? errno : 0;
    }
    warren_transaction *transaction = writer->transaction;
    pthread_mutex_lock(&transaction->mutex);
    if (transaction->defers_signals) {
        transaction->blocked_signals |= warren_io_hold_signals();
    }
    int error_number = transaction->is_closed
                           ? ECANCELED
                           : wr_open_temporary_file(writer->file, destination, &writer->descriptor);
    pthread_mutex_unlock(&transaction->mutex);
    return error_number;
}

/* The sink of an output_writer. It opens the file on first use, so that no signal is deferred
 * during the rendering that precedes the first write. */
[[nodiscard]] static bool write_bytes(void *user, const void *bytes, size_t size) {
    output_writer *writer = user;
    if (!writer->error_number && writer->descriptor < 0) {
        writer->error_number = open_output(writer);
    }
    if (!writer->error_number && writer->transaction->defers_signals &&
        !writer->destination.is_stream && warren_io_is_interrupted()) {
        writer->error_number = EINTR;
    }
    for (const char *next = bytes; !writer->error_number && size > 0;) {
        ssize_t written = write(writer->descriptor, next, size);
        if (written >= 0) {
            next += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) { /* Another process made the pipe non-blocking. */
            poll(&(struct pollfd){writer->descriptor, POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            writer->error_number = errno;
        }
    }
    return !writer->error_number;
}

/* Writes the content of `output` with `writer`, and closes its descriptor. */
[[nodiscard]] static bool write_content(output_writer *writer, const wr_output *output,
                                        warren_error *error) {
    /* The empty write creates a file that has no content. */
    bool ok = output->write(output->user, (warren_sink){write_bytes, writer}, error) &&
              write_bytes(writer, "", 0);
    if (writer->descriptor >= 0 && close(writer->descriptor) != 0 && ok) {
        writer->error_number = errno;
    }
    return writer->error_number ? fail_to_write(error, output->path, writer->error_number) : ok;
}

bool wr_add_output(warren_transaction *transaction, const wr_output *output, warren_error *error) {
    output_writer writer = {.transaction = transaction, .descriptor = -1};
    int error_number = wr_resolve_destination(output->path, &writer.destination);
    if (error_number) {
        return fail_to_write(error, output->path, error_number);
    }
    pthread_mutex_lock(&transaction->mutex);
    bool ok = register_output(&writer, output, error);
    pthread_mutex_unlock(&transaction->mutex);
    return ok && (!writer.file || write_content(&writer, output, error));
}

/* Applies `action` to every file of `transaction`. The caller holds the mutex. */
static void for_each_file(const warren_transaction *transaction,
                          void (*action)(wr_pending_file *file)) {
    for (wr_pending_file *file = transaction->first_file; file; file = file->next) {
        action(file);
    }
}

bool warren_io_transaction_commit(warren_transaction *transaction, warren_listener listener,
                                  warren_error *error) {
    pthread_mutex_lock(&transaction->mutex);
    bool ok = !(transaction->is_closed || transaction->has_failed) ||
              wr_io_fail(error, WARREN_ERROR_OUTPUT, "",
                         "cannot commit a transaction that is closed or has a failed save");
    for (wr_pending_file *file = transaction->first_file; ok && file; file = file->next) {
        /* Nothing can fail after the last file, so it needs no backup. */
        int error_number = wr_install_file(file, file->next != NULL);
        ok = !error_number || fail_to_write(error, file->path, error_number);
    }
    for_each_file(transaction, ok ? wr_finalize_file : wr_roll_back_file);
    transaction->is_closed = true;
    pthread_mutex_unlock(&transaction->mutex);
    for (wr_pending_file *file = transaction->first_file; ok && file; file = file->next) {
        if (file->is_started && listener.saved) {
            listener.saved(listener.user, file->path);
        }
    }
    return ok;
}

void warren_io_transaction_cancel(warren_transaction *transaction) {
    pthread_mutex_lock(&transaction->mutex);
    transaction->is_closed = true;
    for_each_file(transaction, wr_roll_back_file);
    pthread_mutex_unlock(&transaction->mutex);
}

void warren_io_transaction_free(warren_transaction *transaction) {
    if (!transaction) {
        return;
    }
    warren_io_transaction_cancel(transaction);
    for (wr_pending_file *file = transaction->first_file, *next = NULL; file; file = next) {
        next = file->next;
        free(file);
    }
    warren_held_signals blocked_signals = transaction->blocked_signals;
    wr_free_claims(&transaction->claims);
    pthread_mutex_destroy(&transaction->mutex);
    free(transaction);
    warren_io_release_signals(blocked_signals);
}
