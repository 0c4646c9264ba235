/* The states of a warren_transaction. tests/cli/transaction.bats tests its conflicts and rollback.
 */
#include <sys/stat.h>

#include <warren/io.h>

#include "support/test.h"

static off_t get_file_size(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

typedef enum ending : uint8_t { FREE, CANCEL, FAIL_TO_SAVE, COMMIT } ending;

/* Saves a maze over an empty file, ends the transaction as `how` says, and returns whether the file
 * was replaced. */
static bool is_replaced_after(ending how) {
    warren_map *map = test_compile_and_generate("maze", 1, "size=3x3");
    const char *path = test_create_file("maze.txt", "");
    warren_transaction *transaction = warren_io_transaction_create(NULL);
    assert_true(warren_io_transaction_reserve(transaction, 1, path, NULL, NULL, NULL));
    assert_true(warren_io_transaction_save(transaction, map, path, NULL, NULL, NULL));
    assert_int_equal(get_file_size(path), 0);
    if (how == CANCEL) {
        warren_io_transaction_cancel(transaction);
    } else if (how == FAIL_TO_SAVE) {
        warren_error error;
        assert_false(warren_io_transaction_save(transaction, map, path, "svg", NULL, &error));
        assert_int_equal(error.status, WARREN_ERROR_USAGE);
    }
    if (how != FREE) {
        assert_int_equal(warren_io_transaction_commit(transaction, (warren_listener){}, NULL),
                         how == COMMIT);
    }
    warren_io_transaction_free(transaction);
    warren_map_free(map);
    return get_file_size(path) > 0;
}

static void test_only_a_clean_commit_replaces_a_file(void **) {
    assert_false(is_replaced_after(FREE));
    assert_false(is_replaced_after(CANCEL));
    assert_false(is_replaced_after(FAIL_TO_SAVE));
    assert_true(is_replaced_after(COMMIT));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_only_a_clean_commit_replaces_a_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
