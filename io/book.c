/* Writes and saves a book as a PDF. */
#include <warren/io.h>

#include "encode.h"
#include "transaction.h"

typedef struct book_job {
    const warren_book *book;
    const warren_write_options *options;
} book_job;

bool warren_io_write_book(const warren_book *book, const warren_write_options *options,
                          warren_sink sink, warren_error *error) {
    warren_error fallback_error;
    error = error ? error : &fallback_error;
    warren_drawing *drawing = warren_book_draw(book, options, error);
    warren_task_runner runner = options ? options->task_runner : (warren_task_runner){};
    bool ok = drawing && wr_io_write_drawing_pdf(drawing, &runner, sink, error);
    warren_drawing_free(drawing);
    return ok;
}

/* The wr_content_writer of a book_job. */
static bool write_job(const void *user, warren_sink sink, warren_error *error) {
    const book_job *job = user;
    return warren_io_write_book(job->book, job->options, sink, error);
}

bool warren_io_transaction_save_book(warren_transaction *transaction, const warren_book *book,
                                     const char *path, const warren_write_options *options,
                                     warren_error *error) {
    warren_error fallback_error;
    book_job job = {book, options};
    bool ok =
        wr_add_output(transaction, &(wr_output){.path = path, .write = write_job, .user = &job},
                      error ? error : &fallback_error);
    if (!ok) {
        wr_mark_failed(transaction);
    }
    return ok;
}

bool warren_io_save_book(const warren_book *book, const char *path,
                         const warren_write_options *options, warren_error *error) {
    warren_transaction *transaction = warren_io_transaction_create(error);
    if (!transaction) {
        return false;
    }
    wr_defer_signals(transaction);
    bool ok = warren_io_transaction_save_book(transaction, book, path, options, error) &&
              warren_io_transaction_commit(transaction, (warren_listener){}, error);
    warren_io_transaction_free(transaction);
    return ok;
}
