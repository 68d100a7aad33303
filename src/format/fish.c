/* The assignments in fish's scripts and in its file of universal variables. */
#include "base/arena.h"
#include "format/shell_words.h"

#include <ctype.h>

typedef struct {
    List assignments;
    ShellCommand command;
    size_t first; /* the command's first word after any keywords */
    size_t depth;
    size_t function_depth; /* the depth of the outermost function's body, or 0 */
    bool joined;
} Script;

static const char *list_separator(const char *name)
{
    return text_ends(name, "PATH") ? ":" : " ";
}

static Assignment *add(Script *script, size_t index, AssignmentType type)
{
    Assignment *assignment = shell_assignment(&script->command, script->first, index, type);
    assignment->conditional = script->depth || script->joined || script->command.end == 'a';
    if (!script->function_depth)
        list_add(&script->assignments, assignment);
    return assignment;
}

static const char *join_from(const Script *script, size_t index, const char *separator)
{
    Strings words = {0};
    for (const char *word; (word = shell_word(&script->command, index)); index++)
        strings_add(&words, word);
    return strings_join(words, separator);
}

/* Gathers the options as letters, and gives the index of the first word that is none. */
static size_t read_options(const Script *script, Buffer *letters)
{
    size_t i = script->first + 1;
    for (const char *word; text_starts(word = shell_word(&script->command, i), "-"); i++) {
        if (word[1] != '-')
            buffer_add(letters, word + 1);
        else if (word[2])
            buffer_add_bytes(letters, text_equal(word, "--export") ? "x" : word + 2, 1);
    }
    return i;
}

static const char *extended(const char *name, const char *value, bool append)
{
    const char *separator = list_separator(name);
    return append ? text_format("${%s:+${%s}%s}%s", name, name, separator, value)
                  : text_format("%s${%s:+%s${%s}}", value, name, separator, name);
}

static void read_set(Script *script)
{
    Buffer letters = {0};
    size_t index = read_options(script, &letters);
    const char *options = buffer_text(&letters), *name = shell_word(&script->command, index);
    if (!variable_name_is_valid(name) || strpbrk(options, "qnS"))
        return;
    Assignment *assignment =
        add(script, index, strchr(options, 'e') ? ASSIGNMENT_UNSET : ASSIGNMENT_SET);
    assignment->name = name;
    if (assignment->type == ASSIGNMENT_UNSET) {
        assignment->shared = index + 1 < script->command.words.count;
        return;
    }
    assignment->word.end = assignment->statement.end;
    assignment->exported = strchr(options, 'x') && !strchr(options, 'l');
    assignment->value = join_from(script, index + 1, list_separator(name));
    if (strpbrk(options, "ap"))
        assignment->value = extended(name, assignment->value, strchr(options, 'a'));
}

static void read_add_path(Script *script)
{
    Buffer letters = {0};
    size_t index = read_options(script, &letters);
    if (index >= script->command.words.count)
        return;
    Assignment *assignment = add(script, index, ASSIGNMENT_SET);
    assignment->name = "PATH";
    assignment->word.end = assignment->statement.end;
    assignment->exported = true;
    assignment->value =
        extended("PATH", join_from(script, index, ":"), strchr(buffer_text(&letters), 'a'));
}

static void read_export(Script *script)
{
    for (size_t i = script->first + 1; i < script->command.words.count; i++) {
        const char *word = shell_word(&script->command, i), *name = text_before(word, "=");
        if (!strchr(word, '=') || !variable_name_is_valid(name))
            continue;
        Assignment *assignment = add(script, i, ASSIGNMENT_SET);
        assignment->name = name;
        assignment->value = text_after(word, "=");
        assignment->exported = true;
        assignment->shared = script->command.words.count - script->first > 2;
    }
}

static void read_command(Script *script)
{
    const Strings prefixes = STRINGS("and", "or", "not");
    for (; strings_has(prefixes, shell_word(&script->command, script->first)); script->first++)
        script->joined = true;
    const char *verb = shell_word(&script->command, script->first);
    const char *argument = shell_word(&script->command, script->first + 1);
    if (strings_has(STRINGS("if", "while", "for", "switch", "begin", "function"), verb)) {
        script->depth++;
        if (text_equal(verb, "function") && !script->function_depth)
            script->function_depth = script->depth;
    } else if (text_equal(verb, "end")) {
        if (script->depth == script->function_depth)
            script->function_depth = 0;
        script->depth -= script->depth > 0;
    } else if (text_equal(verb, "set")) {
        read_set(script);
    } else if (text_equal(verb, "fish_add_path")) {
        read_add_path(script);
    } else if (text_equal(verb, "export")) {
        read_export(script);
    } else if (argument && (text_equal(verb, "source") || text_equal(verb, "."))) {
        add(script, script->first + 1, ASSIGNMENT_SOURCE)->value = argument;
    }
}

List fish_assignments(const char *bytes, size_t length)
{
    ShellReader reader = {.bytes = bytes, .length = length, .fish = true};
    Script script = {0};
    while (shell_next_command(&reader, &script.command)) {
        script.first = 0;
        if (script.command.words.count)
            read_command(&script);
        script.joined = script.command.end == 'a';
    }
    return script.assignments;
}

static const char *decode_universal(const char *text, const char *separator)
{
    enum { EMPTY_LIST = 0x1d, NEXT_ITEM = 0x1e };
    Buffer value = {0};
    for (; *text; text++) {
        char c = *text;
        if (text_starts(text, "\\x") && isxdigit((unsigned char)text[2]) &&
            isxdigit((unsigned char)text[3])) {
            c = (char)text_integer_or(text_slice(text + 2, 2), 16, 0);
            text += 3;
        }
        if (c && c != EMPTY_LIST)
            buffer_add_bytes(&value, c == NEXT_ITEM ? separator : &c, 1);
    }
    return assignment_literal(buffer_text(&value));
}

/* SETUVAR [--export] [--path] NAME:VALUE */
static Assignment *read_universal(const char *line)
{
    Strings words = text_words(text_before(line, ":"));
    if (!text_starts(line, "SETUVAR ") || !strchr(line, ':') ||
        !variable_name_is_valid(words.items[words.count - 1]))
        return NULL;
    Assignment *assignment = NEW(Assignment);
    const char *name = words.items[words.count - 1];
    bool user_paths = text_equal(name, "fish_user_paths");
    assignment->name = user_paths ? "PATH" : name;
    assignment->exported = user_paths || strings_has(words, "--export");
    assignment->value =
        decode_universal(text_after(line, ":"),
                         strings_has(words, "--path") ? ":" : list_separator(assignment->name));
    if (user_paths)
        assignment->value = extended("PATH", assignment->value, false);
    return assignment;
}

List fish_universal_assignments(const char *bytes, size_t length)
{
    List assignments = {0};
    int number = 1;
    for (size_t start = 0; start < length; number++) {
        const char *newline = memchr(bytes + start, '\n', length - start);
        size_t end = newline ? (size_t)(newline - bytes) : length;
        Assignment *assignment =
            end > start ? read_universal(text_slice(bytes + start, end - start)) : NULL;
        if (assignment) {
            assignment->line = number;
            assignment->statement = assignment->word = (Span){start, end};
            list_add(&assignments, assignment);
        }
        start = end + 1;
    }
    return assignments;
}
