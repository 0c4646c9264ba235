/* Blocks termination signals while temporary files exist. */
#include <signal.h>

#include <warren/io.h>

/* SIGXFSZ is last and is not an interrupt: blocking it turns a file size limit into a write error.
 */
static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ};
constexpr size_t SIGNAL_COUNT = sizeof signals / sizeof *signals;
constexpr size_t INTERRUPT_COUNT = SIGNAL_COUNT - 1;

/* Returns whether the signal is ignored, as under nohup. An ignored signal still becomes pending
 * while it is blocked. */
static bool is_ignored(int signal_number) {
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

/* Returns the set of the entries of `signals` whose bits are set in `held`. */
static sigset_t make_signal_set(warren_held_signals held) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        if (held >> i & 1) {
            sigaddset(&set, signals[i]);
        }
    }
    return set;
}

warren_held_signals warren_io_hold_signals(void) {
    sigset_t all = make_signal_set(~0U);
    sigset_t previous_mask = all;
    pthread_sigmask(SIG_BLOCK, &all, &previous_mask);
    warren_held_signals held = 0;
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        held |= sigismember(&previous_mask, signals[i]) ? 0 : 1U << i;
    }
    return held;
}

bool warren_io_is_interrupted(void) {
    sigset_t pending = make_signal_set(0);
    sigpending(&pending);
    for (size_t i = 0; i < INTERRUPT_COUNT; i++) {
        if (sigismember(&pending, signals[i]) && !is_ignored(signals[i])) {
            return true;
        }
    }
    return false;
}

void warren_io_release_signals(warren_held_signals held) {
    sigset_t set = make_signal_set(held);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
