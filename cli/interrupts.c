/* Removes the run's temporary files when a termination signal arrives. The signals are blocked and
 * one thread waits for them, so they take effect at once, whatever the other threads are doing. */
#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "command.h"

static sigset_t watched_signals;

/* The mutex stays locked after a signal, so that the main thread cannot exit first. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static warren_transaction *watched_transaction;

/* The watcher thread: waits for a signal, cancels the transaction, and then lets that signal end
 * the process. */
static void *wait_for_signal(void *) {
    int signal_number = 0;
    if (sigwait(&watched_signals, &signal_number) == 0) {
        pthread_mutex_lock(&mutex);
        if (watched_transaction) {
            warren_io_transaction_cancel(watched_transaction);
        }
        pthread_sigmask(SIG_UNBLOCK, &watched_signals, NULL);
        raise(signal_number);
    }
    return NULL;
}

bool cancel_on_signal(warren_transaction *transaction, warren_error *error) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigemptyset(&watched_signals);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        /* An ignored signal, as under nohup, would be delivered to sigwait. */
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&watched_signals, signals[i]);
        }
    }
    signal(SIGPIPE, SIG_IGN); /* A closed pipe is then a write error, which cancels the run. */
    pthread_sigmask(SIG_BLOCK, &watched_signals, NULL);
    watched_transaction = transaction;
    pthread_t thread;
    int error_number = pthread_create(&thread, NULL, wait_for_signal, NULL);
    if (error_number) {
        return set_error(error, WARREN_ERROR_MEMORY, "cannot start a thread: %s",
                         strerror(error_number));
    }
    pthread_detach(thread);
    return true;
}

void free_watched_transaction(warren_transaction *transaction) {
    pthread_mutex_lock(&mutex);
    warren_io_transaction_free(transaction);
    watched_transaction = NULL;
    pthread_mutex_unlock(&mutex);
}
