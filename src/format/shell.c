/* The assignments in a script for sh, bash or zsh. */
#include "format/shell_words.h"

typedef struct {
    List assignments;
    ShellCommand command;
    size_t first; /* the command's first word after any keywords */
    size_t depth, subshells;
    size_t function_depth; /* the depth of the outermost function's body, or 0 */
    bool function_follows, joined, export_all;
} Script;

static bool is_word_of(const char *word, const char *spaced_words)
{
    return word && strlen(word) < 16 && strstr(spaced_words, text_format(" %s ", word));
}

static Assignment *add(Script *script, size_t index, AssignmentType type)
{
    Assignment *assignment = shell_assignment(&script->command, script->first, index, type);
    assignment->conditional = script->depth || script->joined || script->command.end == 'a';
    if (!script->function_depth && !script->subshells)
        list_add(&script->assignments, assignment);
    return assignment;
}

static void open_block(Script *script)
{
    script->depth++;
    if (script->function_follows && !script->function_depth)
        script->function_depth = script->depth;
    script->function_follows = false;
}

static void close_block(Script *script)
{
    if (script->depth == script->function_depth)
        script->function_depth = 0;
    script->depth -= script->depth > 0;
}

static void read_keywords(Script *script)
{
    for (const char *word; (word = shell_word(&script->command, script->first)); script->first++) {
        if (text_equal(word, "function")) {
            script->function_follows = true;
            script->first++;
        } else if (is_word_of(word, " { if while until ")) {
            open_block(script);
        } else if (is_word_of(word, " } fi done esac ")) {
            close_block(script);
        } else if (!is_word_of(word, " then else elif do ! builtin ")) {
            return;
        }
    }
}

static bool is_assignment(const char *word)
{
    size_t length = variable_name_length(word, SIZE_MAX);
    return length && (word[length] == '=' || text_starts(word + length, "+="));
}

static Assignment *add_value(Script *script, size_t index, bool exported)
{
    const char *word = shell_word(&script->command, index);
    size_t length = variable_name_length(word, SIZE_MAX);
    Assignment *assignment = add(script, index, ASSIGNMENT_SET);
    assignment->name = text_slice(word, length);
    assignment->value = word[length] == '+'
                            ? text_format("${%s}%s", assignment->name, word + length + 2)
                            : word + length + 1;
    assignment->exported = exported || script->export_all;
    return assignment;
}

/* The arguments of export, declare, unset and their like. */
static void read_declaration(Script *script, const char *verb)
{
    bool exported = text_equal(verb, "export"), unsets = text_equal(verb, "unset");
    size_t i = script->first + 1;
    for (const char *flags; text_starts(flags = shell_word(&script->command, i), "-"); i++) {
        if (strpbrk(flags, "fFpT"))
            return;
        unsets |= exported && strchr(flags, 'n');
        exported |= strchr(flags, 'x') != NULL;
    }
    bool shared = script->command.words.count - i > 1;
    for (const char *word; (word = shell_word(&script->command, i)); i++) {
        Assignment *assignment = NULL;
        if (!unsets && is_assignment(word)) {
            assignment = add_value(script, i, exported);
        } else if ((unsets || exported) && variable_name_is_valid(word)) {
            assignment = add(script, i, unsets ? ASSIGNMENT_UNSET : ASSIGNMENT_EXPORT);
            assignment->name = word;
        }
        if (assignment)
            assignment->shared = shared;
    }
}

/* Assignments before a command are that command's alone. */
static void read_bare_assignments(Script *script)
{
    size_t count = script->command.words.count;
    for (size_t i = script->first; i < count; i++)
        if (!is_assignment(shell_word(&script->command, i)))
            return;
    for (size_t i = script->first; i < count; i++)
        add_value(script, i, false)->shared = count - script->first > 1;
}

/* The variable gets every word, a line each, so that `. "$file"` in the loop can be followed. */
static void read_loop(Script *script)
{
    const char *name = shell_word(&script->command, script->first + 1);
    Strings words = {0};
    for (size_t i = script->first + 3; i < script->command.words.count; i++)
        strings_add(&words, shell_word(&script->command, i));
    if (!variable_name_is_valid(name))
        return;
    Assignment *assignment = add(script, script->first + 1, ASSIGNMENT_SET);
    assignment->name = name;
    assignment->value = strings_join(words, "\n");
}

static void read_command(Script *script)
{
    const char *verb = shell_word(&script->command, script->first);
    const char *argument = shell_word(&script->command, script->first + 1);
    if (is_word_of(verb, " for select case "))
        open_block(script);
    if (!verb || script->command.end == '|' || script->command.end == '&')
        return;
    if (text_equal(verb, "for"))
        read_loop(script);
    else if (is_word_of(verb, " export declare typeset readonly unset "))
        read_declaration(script, verb);
    else if (is_word_of(verb, " . source ") && argument)
        add(script, script->first + 1, ASSIGNMENT_SOURCE)->value = argument;
    else if (text_equal(verb, "set") && is_word_of(argument, " -a +a ") && !script->function_depth)
        script->export_all = text_equal(argument, "-a");
    else
        read_bare_assignments(script);
}

List shell_assignments(const char *bytes, size_t length)
{
    ShellReader reader = {.bytes = bytes, .length = length};
    Script script = {0};
    while (shell_next_command(&reader, &script.command)) {
        char end = script.command.end;
        script.first = 0;
        read_keywords(&script);
        read_command(&script);
        script.function_follows = end != '(' && (script.function_follows || end == 'f');
        script.subshells += end == '(';
        script.subshells -= end == ')' && script.subshells; /* else it ends a pattern of `case` */
        script.joined = end == 'a' || (script.joined && !script.command.words.count);
    }
    return script.assignments;
}
