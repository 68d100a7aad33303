#include "cli/command.h"

#include "base/arena.h"
#include "base/text.h"
#include "proof/children.h"
#include "proof/reply.h"

#include <sys/resource.h>
#include <unistd.h>

static const struct {
    const char *kind;
    void (*run)(Strings job);
} children[] = {
    {"kernel", child_kernel},   {"egl", child_egl},       {"vulkan", child_vulkan},
    {"compile", child_compile}, {"cuinit", child_cuinit}, {"sensors", child_sensors},
};

static ExitStatus run(const Options *options)
{
    for (size_t i = 0; i < COUNT(children); i++) {
        if (!text_equal(children[i].kind, strings_at(options->arguments, 0)))
            continue;
        /* Unlike 0, a limit of 1 also keeps a crash from the system's core dump handler. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1});
        reply_open();
        children[i].run(options->arguments);
        /* The libraries' exit handlers are slow, and hang on a GPU that did. */
        _exit(STATUS_OK);
    }
    die("the child command is for rocdoctor's own use");
}

const Command command_child = {.name = "child", .run = run};
