#include "format/variable_edit.h"

#include "base/escape.h"
#include "base/path.h"
#include "format/assignment.h"

#define BLANKS " \t"
#define SAVED "_ROCDOCTOR_OLD_"

enum { MAX_ASSIGNMENTS = 32 };

typedef enum { SHELL, FISH, UNIT, PAM, ENVIRONMENT_FOLDER, PLAIN, UNSUPPORTED } Syntax;

/* A value around the variable's own earlier one. */
typedef struct {
    bool extends;
    Strings before, after;
} Parts;

static Syntax syntax_of(const VariableEdit *edit)
{
    const char *name = path_base(edit->path), *folder = path_base(path_folder(edit->path));
    if (strings_match(STRINGS("*.csh", "*cshrc", ".login", "*.nu", "*.ps1", "fish_variables"),
                      name) ||
        (edit->value && strings_match(STRINGS(".pam_environment", "pam_env.conf"), name)))
        return UNSUPPORTED;
    if (text_ends(name, ".fish"))
        return FISH;
    if (text_ends(name, ".service") || text_ends(folder, "service.d"))
        return UNIT;
    if (text_equal(edit->path, "/etc/environment") || text_contains(name, "pam_env"))
        return PAM;
    if (text_equal(folder, "environment.d"))
        return ENVIRONMENT_FOLDER;
    return edit->without_shell || text_ends(name, "rccl.conf") ? PLAIN : SHELL;
}

static Parts parts_of(const VariableEdit *edit)
{
    Strings own = STRINGS(text_format("$%s", edit->name), text_format("${%s}", edit->name));
    Parts parts = {0};
    FOR_EACH_TEXT (part, text_split(edit->value, ":")) {
        if (strings_has(own, part))
            parts.extends = true;
        else
            strings_add(parts.extends ? &parts.after : &parts.before, part);
    }
    return parts;
}

static const char *with_backslashes(const char *text, const char *special)
{
    Buffer escaped = {0};
    for (; *text; text++)
        buffer_format(&escaped, "%s%c", strchr(special, *text) ? "\\" : "", *text);
    return buffer_text(&escaped);
}

static bool is_plain_word(const char *text)
{
    return text_equal(escape_shell(text), text) && !strpbrk(text, "%~");
}

/* An empty item in a search path means the working folder, so no colon may be left over. */
static const char *extension(const char *name, const char *before, const char *after)
{
    bool always_set = text_equal(name, "PATH");
    if (!*before)
        return always_set ? text_format("$%s:%s", name, after)
                          : text_format("${%s:+${%s}:}%s", name, name, after);
    return text_format("%s%s%s%s", before,
                       always_set ? ":$PATH" : text_format("${%s:+:${%s}}", name, name),
                       *after ? ":" : "", after);
}

static const char *shell_value(const VariableEdit *edit, Parts parts)
{
    if (!parts.extends)
        return escape_shell(edit->value);
    return text_format(
        "\"%s\"", extension(edit->name, with_backslashes(strings_join(parts.before, ":"), "\"\\$`"),
                            with_backslashes(strings_join(parts.after, ":"), "\"\\$`")));
}

static const char *fish_word(const char *text)
{
    return is_plain_word(text) ? text : text_format("'%s'", with_backslashes(text, "'\\"));
}

static const char *fish_value(const VariableEdit *edit, Parts parts)
{
    Strings words = {0};
    if (!parts.extends)
        return fish_word(edit->value);
    FOR_EACH_TEXT (part, parts.before)
        strings_add(&words, fish_word(part));
    strings_add(&words, text_format("$%s", edit->name));
    FOR_EACH_TEXT (part, parts.after)
        strings_add(&words, fish_word(part));
    return strings_join(words, " ");
}

/* For files that cannot refer to a variable. */
static const char *flat_value(const VariableEdit *edit, Parts parts)
{
    Strings items = parts.before;
    if (!parts.extends)
        return edit->value;
    FOR_EACH_TEXT (item, text_split(edit->current, ":"))
        if (!strings_has(parts.before, item) && !strings_has(parts.after, item))
            strings_add(&items, item);
    strings_add_all(&items, parts.after);
    return strings_join(items, ":");
}

static const char *double_quoted(const char *text)
{
    return is_plain_word(text) ? text : text_format("\"%s\"", with_backslashes(text, "\"\\"));
}

/* The variable's own part of a statement. */
static const char *word_for(const VariableEdit *edit, Syntax syntax)
{
    Parts parts = parts_of(edit);
    const char *name = edit->name, *flat = flat_value(edit, parts);
    if (syntax == FISH)
        return text_format("%s %s", name, fish_value(edit, parts));
    if (syntax == SHELL)
        return text_format("%s=%s", name, shell_value(edit, parts));
    if (syntax == UNIT)
        return text_format("\"%s=%s\"", name,
                           text_replace(with_backslashes(flat, "\"\\"), "%", "%%"));
    if (syntax == PAM)
        return text_format(is_plain_word(flat) ? "%s=%s" : "%s=\"%s\"", name, flat);
    if (syntax == ENVIRONMENT_FOLDER && parts.extends)
        flat = extension(name, assignment_literal(strings_join(parts.before, ":")),
                         assignment_literal(strings_join(parts.after, ":")));
    else if (syntax == ENVIRONMENT_FOLDER)
        flat = assignment_literal(flat);
    return text_format("%s=%s", name, double_quoted(flat));
}

static const char *statement_for(const VariableEdit *edit, Syntax syntax)
{
    static const char *const verbs[UNSUPPORTED + 1] = {
        [SHELL] = "export ", [FISH] = "set -gx ", [UNIT] = "Environment="};
    return text_format("%s%s", text_or(verbs[syntax], ""), word_for(edit, syntax));
}

static void splice(Buffer *content, Span span, const char *text)
{
    Buffer result = {0};
    buffer_add_bytes(&result, buffer_text(content), span.start);
    buffer_add(&result, text);
    buffer_add_bytes(&result, buffer_text(content) + span.end, content->length - span.end);
    *content = result;
}

static const char *text_at(const Buffer *content, Span span)
{
    return text_slice(buffer_text(content) + span.start, span.end - span.start);
}

static void append_line(Buffer *content, const char *line)
{
    const char *text = buffer_text(content);
    /* After a backslash, one newline would only continue the last line. */
    const char *gap = text_ends(text, "\\")                                          ? "\n\n"
                      : text_ends(text, "\\\n") || (*text && !text_ends(text, "\n")) ? "\n"
                                                                                     : "";
    splice(content, (Span){content->length, content->length}, text_format("%s%s\n", gap, line));
}

static void append_directive(Buffer *content, const char *directive)
{
    const char *section = NULL;
    FOR_EACH_TEXT (line, text_lines(buffer_text(content)))
        if (text_starts(text_trim(line), "["))
            section = text_trim(line);
    if (!text_equal(section, "[Service]"))
        append_line(content, "[Service]");
    append_line(content, directive);
}

static List assignments_of(const VariableEdit *edit, Syntax syntax, const Buffer *content)
{
    List all = syntax == PLAIN
                   ? environment_file_assignments(buffer_text(content), content->length,
                                                  ENVIRONMENT_SYSTEMD)
                   : file_assignments(edit->path, buffer_text(content), content->length);
    List own = {0};
    FOR_EACH (const Assignment, assignment, all)
        if (text_equal(assignment->name, edit->name) || assignment->type == ASSIGNMENT_RESET)
            list_add(&own, assignment);
    return own;
}

static bool is_alone_on_its_line(const Buffer *content, Span statement)
{
    const char *text = buffer_text(content), *rest = text + statement.end;
    size_t start = statement.start;
    while (start && strchr(BLANKS, text[start - 1]))
        start--;
    return (!start || text[start - 1] == '\n') && strchr("\r\n#", rest[strspn(rest, BLANKS)]);
}

static void remove_assignment(Buffer *content, const Assignment *assignment, Syntax syntax)
{
    const char *nothing = syntax == FISH ? "true" : ":";
    const char *comment =
        text_format("# %s", text_replace(text_at(content, assignment->statement), "\n", "\n# "));
    Span word = assignment->word;
    if (assignment->shared) {
        if (word.start > assignment->statement.start && content->bytes[word.start - 1] == ' ')
            word.start--;
        else
            word.end += strspn(content->bytes + word.end, BLANKS);
        splice(content, word, "");
    } else if ((syntax == SHELL || syntax == FISH) &&
               !is_alone_on_its_line(content, assignment->statement)) {
        splice(content, assignment->statement, nothing);
    } else {
        splice(content, assignment->statement,
               assignment->conditional ? text_format("%s %s", nothing, comment) : comment);
    }
}

static bool unset(const VariableEdit *edit, Syntax syntax, Buffer *content, Error *error)
{
    for (size_t count = 0; count <= MAX_ASSIGNMENTS; count++) {
        const Assignment *last = NULL;
        FOR_EACH (const Assignment, assignment, assignments_of(edit, syntax, content))
            if (assignment->type == ASSIGNMENT_SET || assignment->type == ASSIGNMENT_EXPORT)
                last = assignment;
        if (!last)
            return true;
        remove_assignment(content, last, syntax);
    }
    return error_set(error, "%s: it sets %s more than %d times", edit->path, edit->name,
                     MAX_ASSIGNMENTS);
}

/* The one that gives the variable its value. One under a condition counts only if it seems to have
 * run. */
static const Assignment *deciding_assignment(const VariableEdit *edit, List assignments,
                                             bool *exported)
{
    const Assignment *deciding = NULL;
    *exported = false;
    FOR_EACH (const Assignment, assignment, assignments) {
        bool sets = assignment->type == ASSIGNMENT_SET;
        bool ran = !assignment->conditional || (edit->current && sets &&
                                                (text_contains(assignment->value, "$") ||
                                                 text_equal(assignment->value, edit->current) ||
                                                 text_equal(assignment->value, edit->value)));
        *exported |= assignment->type == ASSIGNMENT_EXPORT || (ran && sets && assignment->exported);
        if (ran && assignment->type != ASSIGNMENT_EXPORT)
            deciding = sets ? assignment : NULL;
    }
    return deciding;
}

bool is_activation_script(const char *path)
{
    return strings_match(STRINGS("*/bin/activate", "*/bin/activate.fish", "*/activate.d/*"), path);
}

static const char *saving(const char *name, Syntax syntax)
{
    const char *text = syntax == FISH ? "set -g " SAVED "@ unset\nset -q @; and set -g " SAVED
                                        "@ set $@"
                                      : SAVED "@=\"${@+set:}${@-unset}\"";
    return text_replace(text, "@", name);
}

static const char *restoring(const char *name, Syntax syntax)
{
    const char *text = syntax == FISH ? "    if set -q " SAVED "@\n"
                                        "        set -e -g @\n"
                                        "        test $" SAVED "@[1] = set; and set -gx @ $" SAVED
                                        "@[2..-1]\n"
                                        "        set -e " SAVED "@\n"
                                        "    end\n"
                                      : "    case \"${" SAVED "@-}\" in\n"
                                        "        set:*) export @=\"${" SAVED "@#set:}\" ;;\n"
                                        "        unset) unset @ ;;\n"
                                        "    esac\n"
                                        "    unset " SAVED "@\n";
    return text_replace(text, "@", name);
}

static bool mentions_saved(const Buffer *content, const char *name)
{
    return text_contains(buffer_text(content), text_format(SAVED "%s\n", name));
}

/* First in the function, before it puts PATH back. */
static bool restore_in_deactivate(const char *name, Syntax syntax, Buffer *content)
{
    const char *text = buffer_text(content);
    const char *function =
        strstr(text, syntax == FISH ? "function deactivate " : "deactivate () {");
    const char *end = function ? strchr(function, '\n') : NULL;
    if (!end || mentions_saved(content, name))
        return false;
    size_t body = (size_t)(end + 1 - text);
    splice(content, (Span){body, body}, restoring(name, syntax));
    return true;
}

const char *variable_deactivation_file(const VariableEdit *edit)
{
    const char *folder = path_folder(edit->path);
    if (!edit->value || !text_equal(path_base(folder), "activate.d"))
        return NULL;
    return text_format("%s/deactivate.d/%s", path_folder(folder), path_base(edit->path));
}

void variable_edit_deactivation(const VariableEdit *edit, Buffer *content)
{
    if (!mentions_saved(content, edit->name))
        append_line(content, text_trim(text_replace(restoring(edit->name, syntax_of(edit)),
                                                    "\n    ", "\n")));
}

static void add(const VariableEdit *edit, Syntax syntax, Buffer *content)
{
    if (syntax == UNIT) {
        append_directive(content, statement_for(edit, syntax));
        return;
    }
    if (variable_deactivation_file(edit) ||
        (is_activation_script(edit->path) && restore_in_deactivate(edit->name, syntax, content)))
        append_line(content, saving(edit->name, syntax));
    append_line(content, statement_for(edit, syntax));
}

static void set(const VariableEdit *edit, Syntax syntax, Buffer *content)
{
    List assignments = assignments_of(edit, syntax, content);
    bool exported, refers = parts_of(edit).extends &&
                            (syntax == SHELL || syntax == FISH || syntax == ENVIRONMENT_FOLDER);
    const Assignment *deciding = deciding_assignment(edit, assignments, &exported);
    if (refers) {
        FOR_EACH (const Assignment, assignment, assignments)
            if (text_equal(text_at(content, assignment->statement), statement_for(edit, syntax)))
                return;
        deciding = NULL;
    }
    if (deciding && exported && text_equal(deciding->value, assignment_literal(edit->value)))
        return;
    if (deciding && exported && syntax != FISH)
        splice(content, deciding->word, word_for(edit, syntax));
    else if (deciding && !deciding->shared)
        splice(content, deciding->statement, statement_for(edit, syntax));
    else
        add(edit, syntax, content);
}

bool variable_edit(const VariableEdit *edit, Buffer *content, Error *error)
{
    Syntax syntax = syntax_of(edit);
    if (!variable_name_is_valid(edit->name))
        return error_set(error, "\"%s\" is not the name of a variable", edit->name);
    if (syntax == UNSUPPORTED || strlen(buffer_text(content)) != content->length)
        return error_set(error, "%s: rocdoctor does not edit this kind of file", edit->path);
    if (edit->value && strpbrk(edit->value, syntax == PAM ? "\r\n#\"" : "\r\n"))
        return error_set(error, "%s: the value of %s cannot be written there", edit->path,
                         edit->name);
    if (!edit->value)
        return unset(edit, syntax, content, error);
    set(edit, syntax, content);
    return true;
}

bool variable_is_as_edited(const VariableEdit *edit, const char *actual)
{
    Parts parts = parts_of(edit);
    if (!parts.extends)
        return edit->value ? text_equal(actual, edit->value) : !actual;
    strings_add_all(&parts.before, parts.after);
    FOR_EACH_TEXT (part, parts.before)
        if (!strings_has(text_split(actual, ":"), part))
            return false;
    return true;
}
