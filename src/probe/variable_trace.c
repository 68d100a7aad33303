#include "probe/variable_trace.h"

#include "base/arena.h"
#include "base/path.h"
#include "host/account.h"
#include "host/file.h"
#include "host/root.h"

enum {
    FILE_LIMIT = 1024 * 1024,
    TOTAL_LIMIT = 16 * 1024 * 1024, /* of files and of the values that they expand to */
    MAX_FILES = 1024,
    SOURCE_COST = 4096, /* counted for each name that is sourced, found or not */
};

typedef struct {
    const VariableTrace *trace;
    const char *name; /* of the variable being set */
} Subject;

bool variable_is_list(const char *name)
{
    return text_ends(name, "PATH") || text_equal(name, "LD_PRELOAD");
}

static void export_name(VariableTrace *trace, const char *name)
{
    if (!map_get(&trace->exported, name))
        strings_add(&trace->exported_names, name);
    map_put(&trace->exported, name, name);
}

void trace_define(VariableTrace *trace, const char *name, const char *value)
{
    map_put(&trace->values, name, value);
    if (value)
        export_name(trace, name);
}

/* A list such as PATH is left out of the real environment's help: it is the files' own result. */
static const char *look_up(const char *name, const void *context)
{
    const VariableTrace *trace = context;
    const char *value = map_get(&trace->values, name);
    return value || variable_is_list(name) ? value : environment_get(trace->real, name);
}

static const char *look_up_for_pattern(const char *name, const void *context)
{
    const Subject *subject = context;
    return text_equal(name, subject->name) ? UNKNOWN_PART
                                           : text_or(look_up(name, subject->trace), UNKNOWN_PART);
}

const char *trace_value(const VariableTrace *trace, const char *name)
{
    const char *value = look_up(name, trace);
    return text_contains(value, UNKNOWN_PART) ? NULL : value;
}

static bool within_limits(VariableTrace *trace, const char *path)
{
    if (trace->files.count < MAX_FILES && trace->bytes_read < TOTAL_LIMIT)
        return true;
    if (!trace->gap)
        trace->gap = text_format("%s: past the limit of %d files or %s in all", path, MAX_FILES,
                                 text_size(TOTAL_LIMIT));
    return false;
}

bool trace_read(VariableTrace *trace, const char *path, Buffer *content)
{
    Error error = {0};
    if (!path || !within_limits(trace, path))
        return false;
    strings_add(&trace->files, path);
    if (host_read_bytes(path, FILE_LIMIT, content, &error)) {
        trace->bytes_read += content->length;
        return true;
    }
    if (!error_is_absence(&error) && !text_equal(host_read_link(path), "/dev/null"))
        trace->gap = text_or(trace->gap, error.message);
    return false;
}

static void apply_set(VariableTrace *trace, const char *path, const Assignment *assignment)
{
    const char *value = assignment_expand(assignment->value, look_up, trace);
    Subject subject = {trace, assignment->name};
    Setting setting = {assignment->name, path, assignment->line,
                       assignment_expand(assignment->value, look_up_for_pattern, &subject)};
    trace->bytes_read += strlen(value) + strlen(setting.pattern);
    map_put(&trace->values, assignment->name, value);
    if (assignment->exported)
        export_name(trace, assignment->name);
    list_add(&trace->settings, arena_copy(&setting, sizeof setting));
}

/* These are large, and only define functions. */
static bool is_function_library(const char *path)
{
    return text_matches(path, "*completion*") || text_ends(path, "/nvm.sh");
}

static void apply_source(VariableTrace *trace, const char *path, const Assignment *assignment)
{
    const char *names = assignment_expand(assignment->value, look_up, trace);
    trace->bytes_read += strlen(names);
    FOR_EACH_TEXT (name, text_split(names, "\n")) {
        trace->bytes_read += SOURCE_COST;
        if (!within_limits(trace, path))
            return;
        const char *pattern = path_join(trace_value(trace, "HOME"), name);
        if (!pattern || text_contains(pattern, UNKNOWN_PART) || is_function_library(pattern))
            continue;
        if (!strpbrk(pattern, "*?["))
            trace_file(trace, pattern);
        else if (!strpbrk(path_folder(pattern), "*?["))
            trace_files(trace, host_glob(pattern));
    }
}

static void apply_reset(VariableTrace *trace)
{
    FOR_EACH (const Setting, setting, trace->settings)
        map_put(&trace->values, setting->name, NULL);
    trace->settings = (List){0};
}

void trace_apply(VariableTrace *trace, const char *path, List assignments)
{
    FOR_EACH (const Assignment, assignment, assignments) {
        if (!within_limits(trace, path))
            return;
        switch (assignment->type) {
        case ASSIGNMENT_SET:
            apply_set(trace, path, assignment);
            break;
        case ASSIGNMENT_UNSET:
            if (!assignment->conditional)
                map_put(&trace->values, assignment->name, NULL);
            break;
        case ASSIGNMENT_EXPORT:
            export_name(trace, assignment->name);
            break;
        case ASSIGNMENT_SOURCE:
            apply_source(trace, path, assignment);
            break;
        case ASSIGNMENT_RESET:
            apply_reset(trace);
            break;
        }
    }
}

void trace_file(VariableTrace *trace, const char *path)
{
    Buffer content;
    const char *identity = host_exists(path) ? text_or(host_resolve(path), path) : path;
    if (!path || map_get(&trace->visited, identity) || text_starts(path, "/dev/"))
        return;
    map_put(&trace->visited, identity, path);
    if (trace_read(trace, path, &content))
        trace_apply(trace, path, file_assignments(path, buffer_text(&content), content.length));
}

void trace_files(VariableTrace *trace, Strings paths)
{
    FOR_EACH_TEXT (path, paths) {
        trace->bytes_read += SOURCE_COST;
        if (!is_function_library(path_base(path)) && within_limits(trace, path))
            trace_file(trace, path);
    }
}

Strings trace_environment(const VariableTrace *trace)
{
    Strings environment = {0};
    FOR_EACH_TEXT (name, trace->exported_names) {
        const char *value = map_get(&trace->values, name);
        if (value)
            strings_add(&environment, text_format("%s=%s", name, value));
    }
    return environment;
}

typedef enum { FIT_NONE, FIT_POSSIBLE, FIT_CERTAIN } Fit;

static bool has_parts_in_order(Strings parts, const char *value)
{
    FOR_EACH_TEXT (part, parts)
        value = text_after(value, part);
    return value;
}

static Fit fit_of(const Setting *setting, const char *value)
{
    if (text_equal(setting->pattern, value))
        return FIT_CERTAIN;
    Strings parts = text_split(setting->pattern, UNKNOWN_PART);
    if (!text_contains(setting->pattern, UNKNOWN_PART))
        return variable_is_list(setting->name) && parts.count && has_parts_in_order(parts, value)
                   ? FIT_POSSIBLE
                   : FIT_NONE;
    if (variable_is_list(setting->name)) /* the colon beside an empty $NAME is often dropped */
        parts = text_split(setting->pattern, UNKNOWN_PART ":");
    if (!has_parts_in_order(parts, value))
        return FIT_NONE;
    return parts.count ? FIT_CERTAIN : FIT_POSSIBLE;
}

const Setting *trace_origin(const VariableTrace *trace, const char *name, const char *value)
{
    const Setting *origin = NULL;
    Fit best = FIT_POSSIBLE;
    if (!map_get(&trace->exported, name))
        return NULL;
    /* Where the files account for the whole value, their last word is the one that won. */
    bool explained = text_equal(map_get(&trace->values, name), value);
    FOR_EACH (const Setting, setting, trace->settings) {
        if (!text_equal(setting->name, name))
            continue;
        Fit fit = explained ? FIT_CERTAIN : fit_of(setting, value);
        if (fit >= best) {
            best = fit;
            origin = setting;
        }
    }
    return origin;
}
