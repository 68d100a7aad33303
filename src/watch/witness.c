#include "watch/witness.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void answer_questions(int socket)
{
    /* Under its parent's name, `pkill rocdoctor` would look like a signal to the group. */
    prctl(PR_SET_NAME, "witness");
    memset(program_invocation_name, '-', strlen(program_invocation_name));
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fd != socket)
            close(fd);
    for (int number; recv(socket, &number, sizeof number, 0) == sizeof number;) {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, number);
        bool had = sigtimedwait(&only, NULL, &(struct timespec){0}) == number;
        send(socket, &had, sizeof had, MSG_NOSIGNAL);
    }
    _exit(0);
}

Witness witness_start(void)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return (Witness){-1, -1};
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        answer_questions(ends[1]);
    }
    close(ends[1]);
    return (Witness){pid, ends[0]};
}

bool witness_had(const Witness *witness, int number)
{
    bool had = false;
    if (witness->pid < 0)
        return false;
    if (number == SIGCONT) { /* it may be stopped, and a second one does no harm */
        kill(witness->pid, SIGCONT);
        return false;
    }
    if (send(witness->socket, &number, sizeof number, MSG_NOSIGNAL) > 0)
        recv(witness->socket, &had, sizeof had, 0);
    return had;
}

void witness_end(const Witness *witness)
{
    close(witness->socket);
    if (witness->pid > 0 && waitpid(witness->pid, NULL, WNOHANG) == 0) {
        kill(witness->pid, SIGKILL);
        waitpid(witness->pid, NULL, 0);
    }
}
