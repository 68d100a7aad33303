#include "unit.h"

#include "host/file.h"
#include "host/watchdog.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* With the tick blocked, a wait is as deaf as one that a driver holds. */
static _Noreturn void hang_after_opening(const char *path)
{
    sigset_t tick;
    sigemptyset(&tick);
    sigaddset(&tick, SIGALRM);
    sigprocmask(SIG_BLOCK, &tick, NULL);
    watchdog_set_last_resort(1);
    watchdog_start();
    watchdog_start();
    watchdog_stop();
    host_exists(path);
    sleep(60);
    _exit(0);
}

static void the_last_resort_names_the_file(void **state)
{
    int ends[2], status;
    char message[256] = "";
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (!child) {
        dup2(ends[1], STDERR_FILENO);
        hang_after_opening("/sys/hung\033[2J");
    }
    close(ends[1]);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == STATUS_CANNOT);
    assert_true(read(ends[0], message, sizeof message - 1) > 0);
    assert_contains(message, "rocdoctor: /sys/hung?[2J: no answer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_last_resort_names_the_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
