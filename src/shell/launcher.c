#include "shell/launcher.h"

#include "base/arena.h"
#include "base/path.h"

/* A program that only starts another. */
typedef struct {
    const char *name;
    const char *options_with_value;
    size_t operands; /* between its options and that other program */
} Launcher;

static const Launcher launchers[] = {
    {"exec", "-a", 0},
    {"env", "-u --unset -C --chdir", 0},
    {"nice", "-n --adjustment", 0},
    {"ionice", "-c -n --class --classdata", 0},
    {"nohup", "", 0},
    {"stdbuf", "-i -o -e", 0},
    {"numactl", "-i -m -N -C -p", 0},
    {"taskset", "", 1},
    {"chrt", "", 1},
};

static const Launcher *launcher_named(const char *program)
{
    for (size_t i = 0; i < COUNT(launchers); i++)
        if (text_equal(path_base(program), launchers[i].name))
            return &launchers[i];
    return NULL;
}

static Assignment *add(List *assignments, const ShellCommand *command, size_t first, size_t index,
                       AssignmentType type)
{
    Assignment *assignment = shell_assignment(command, first, index, type);
    assignment->shared = assignment->exported = assignment->for_program = true;
    list_add(assignments, assignment);
    return assignment;
}

/* Gives the index of the word after the launcher's own. */
static size_t read_options(const Launcher *launcher, const ShellCommand *command, size_t first,
                           size_t index, List *assignments)
{
    bool is_env = text_equal(launcher->name, "env");
    for (const char *option; text_starts(option = shell_word(command, index), "-"); index++) {
        const char *unset = text_starts(option, "-u") ? option + 2 : text_after(option, "--unset=");
        if (text_equal(option, "-u") || text_equal(option, "--unset"))
            unset = shell_word(command, index + 1);
        if (is_env && variable_name_is_valid(unset))
            add(assignments, command, first, index, ASSIGNMENT_UNSET)->name = unset;
        if (is_env && strings_has(STRINGS("-", "-i", "--ignore-environment"), option))
            add(assignments, command, first, index, ASSIGNMENT_RESET);
        if (strings_has(text_words(launcher->options_with_value), option))
            index++;
    }
    return index + launcher->operands;
}

List launcher_assignments(const ShellCommand *command, size_t first)
{
    List assignments = {0};
    size_t index = first;
    for (const char *word; (word = shell_word(command, index));) {
        const Launcher *launcher = launcher_named(word);
        if (text_contains(word, "=") && variable_name_is_valid(text_before(word, "="))) {
            Assignment *assignment = add(&assignments, command, first, index++, ASSIGNMENT_SET);
            assignment->name = text_before(word, "=");
            assignment->value = text_after(word, "=");
        } else if (launcher) {
            index = read_options(launcher, command, first, index + 1, &assignments);
        } else {
            Assignment *stop = add(&assignments, command, first, index, ASSIGNMENT_STOP);
            stop->command = shell_words_from(command, index);
            return assignments;
        }
    }
    return (List){0};
}
