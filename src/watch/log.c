#include "watch/log.h"

#include "base/arena.h"
#include "base/map.h"
#include "base/path.h"
#include "watch/events.h"

#include <stdlib.h>

#define OPENING_CALLS                                                                              \
    STRINGS("hsa_init", "hipInit", "hipGetDeviceCount", "clGetPlatformIDs", "vkCreateInstance")

typedef struct {
    const char *image, *pid;
    EventKind kind;
    unsigned number;
    const char *text;
} Entry;

/* A program while its entries are being read. */
typedef struct {
    SeenProgram program;
    LibraryLoad *load; /* the one under way, or NULL */
    Map loads_by_path;
    size_t variable_lists;
    bool rocr_has_variables; /* it reads them once, so later ones do not count */
    bool awaits_error_name;
} Reading;

typedef struct {
    UnseenProgram program;
    bool is_accounted_for;
} Start;

typedef struct {
    WatchLog log;
    Map by_image, by_pid; /* Reading */
    Map start_by_pid;
    List starts;
} Parser;

static const char *next_word(const char **rest)
{
    const char *space = *rest ? strchr(*rest, ' ') : NULL, *word = *rest;
    *rest = space ? space + 1 : NULL;
    return space ? text_slice(word, (size_t)(space - word)) : NULL;
}

static bool parse_entry(const char *line, Entry *entry)
{
    entry->image = next_word(&line);
    entry->pid = next_word(&line);
    const char *kind = next_word(&line), *number = next_word(&line);
    if (!number)
        return false;
    entry->kind = (EventKind)kind[0];
    entry->number = (unsigned)strtoul(number, NULL, 16);
    entry->text = line;
    return true;
}

static const char *pid_in(const Entry *entry)
{
    return text_format("%x", entry->number);
}

static void account_for(Parser *parser, const char *pid)
{
    Start *start = map_get(&parser->start_by_pid, pid);
    if (start)
        start->is_accounted_for = true;
}

/* A program that was not seen hides nothing if its children are, as with a static launcher. */
static void begin_program(Parser *parser, const Entry *entry)
{
    Reading *reading = NEW(Reading);
    const Reading *starter = map_get(&parser->by_pid, entry->pid);
    if (!starter)
        starter = map_get(&parser->by_pid, pid_in(entry));
    reading->program.file = entry->text;
    reading->program.invoked = entry->text;
    reading->program.folder = "/";
    reading->program.starter = starter ? &starter->program : NULL;
    list_add(&parser->log.programs, &reading->program);
    map_put(&parser->by_image, entry->image, reading);
    map_put(&parser->by_pid, entry->pid, reading);
    account_for(parser, entry->pid);
    account_for(parser, pid_in(entry));
}

static void expect_program(Parser *parser, Reading *starter, const Entry *entry)
{
    const Reading *present = map_get(&parser->by_pid, pid_in(entry));
    if (entry->kind == EVENT_SPAWNED && present && present->program.starter == &starter->program)
        return;
    Start *start = NEW(Start);
    start->program = (UnseenProgram){entry->text, parser->log.programs.count};
    list_add(&parser->starts, start);
    map_put(&parser->start_by_pid, pid_in(entry), start);
    map_put(&parser->by_pid, pid_in(entry), starter);
}

static LibraryLoad *current_load(Reading *reading)
{
    if (!reading->load) {
        reading->load = NEW(LibraryLoad);
        list_add(&reading->program.loads, reading->load);
    }
    return reading->load;
}

static const char *absolute(const Reading *reading, const char *path)
{
    return path_join(reading->program.folder, text_starts(path, "./") ? path + 2 : path);
}

/* A dlopen that finds nothing at all is not followed by an entry of its own. */
static void seek_library(Reading *reading, const char *name)
{
    if (reading->load && !reading->load->paths.count)
        reading->load = NULL;
    current_load(reading)->missing = name;
}

static void add_library(Reading *reading, const char *path)
{
    if (!strchr(path, '/')) /* the program itself, or the kernel's own code */
        return;
    LibraryLoad *load = current_load(reading);
    load->missing = NULL;
    strings_add(&load->paths, absolute(reading, path));
    map_put(&reading->loads_by_path, path, load);
}

static void remove_library(Reading *reading, const char *path)
{
    LibraryLoad *load = map_get(&reading->loads_by_path, path);
    if (load && load != reading->program.loads.items[0])
        load->is_undone = true;
}

static void begin_variables(Reading *reading)
{
    reading->variable_lists++;
    if (!reading->rocr_has_variables)
        reading->program.variables = (Strings){0};
}

static void add_variable(Reading *reading, const char *assignment)
{
    if (!strchr(assignment, '=') || reading->rocr_has_variables)
        return;
    strings_add(&reading->program.variables, assignment);
    if (reading->variable_lists == 1)
        strings_add(&reading->program.first_variables, assignment);
}

static void forget_failure(SeenProgram *program)
{
    program->failed_call = NULL;
    program->error = NULL;
}

static void note_failure(Reading *reading, const Entry *entry)
{
    SeenProgram *program = &reading->program;
    /* A program with a GPU may try another runtime too. */
    bool is_other_runtime = program->found_gpu && strings_has(OPENING_CALLS, entry->text);
    program->unfinished_launch = NULL;
    reading->awaits_error_name = !program->failed_call && !is_other_runtime;
    if (!reading->awaits_error_name)
        return;
    int status = (int)entry->number;
    program->failed_call = entry->text;
    program->error = text_format(status < 0 ? "status %d" : "status %#x", status);
}

static void apply_entry(Parser *parser, Reading *reading, const Entry *entry)
{
    SeenProgram *program = &reading->program;
    switch (entry->kind) {
    case EVENT_PROGRAM:
        break;
    case EVENT_INVOKED:
        program->invoked = absolute(reading, entry->text);
        break;
    case EVENT_SCRIPT:
        program->script = absolute(reading, entry->text);
        break;
    case EVENT_FOLDER:
        program->folder = text_starts(entry->text, "/") ? entry->text : "/";
        break;
    case EVENT_VARIABLES:
        begin_variables(reading);
        break;
    case EVENT_VARIABLE:
        add_variable(reading, entry->text);
        break;
    case EVENT_OPTION:
        program->option = entry->text;
        break;
    case EVENT_SOUGHT:
        seek_library(reading, entry->text);
        break;
    case EVENT_LOADED:
        add_library(reading, entry->text);
        break;
    case EVENT_SETTLED:
        reading->load = NULL;
        break;
    case EVENT_UNLOADED:
        remove_library(reading, entry->text);
        break;
    case EVENT_EXEC:
    case EVENT_SPAWNED:
        expect_program(parser, reading, entry);
        break;
    case EVENT_EXEC_FAILED:
        account_for(parser, pid_in(entry));
        break;
    case EVENT_BLIND:
        program->unwatched_runtime = entry->text;
        break;
    case EVENT_STARTING:
        program->asked_for_gpu = true;
        if (text_equal(entry->text, "hsa_init"))
            reading->rocr_has_variables = true;
        break;
    case EVENT_STARTED:
        program->runtime_started = true;
        break;
    case EVENT_GPU_FOUND:
        if (!program->found_gpu) /* what failed so far was another runtime's start */
            forget_failure(program);
        program->found_gpu = true;
        break;
    case EVENT_GPU_MISSING:
        program->found_no_gpu = true;
        break;
    case EVENT_QUEUE:
        program->made_queue = true;
        break;
    case EVENT_LAUNCHING:
        program->unfinished_launch = entry->text;
        break;
    case EVENT_LAUNCHED:
        program->gave_work = true;
        program->unfinished_launch = NULL;
        forget_failure(program);
        break;
    case EVENT_FAILED:
        note_failure(reading, entry);
        break;
    case EVENT_RECOVERED:
        if (text_equal(program->failed_call, entry->text))
            forget_failure(program);
        break;
    case EVENT_ERROR_NAME:
        if (reading->awaits_error_name)
            program->error = entry->text;
        reading->awaits_error_name = false;
        break;
    case EVENT_ABORT:
        program->aborted_in = entry->text;
        break;
    }
}

WatchLog watch_log_parse(const char *bytes, size_t length)
{
    Parser parser = {0};
    const char *end = bytes + length;
    for (const char *stop; (stop = memchr(bytes, '\0', (size_t)(end - bytes))); bytes = stop + 1) {
        Entry entry;
        if (!parse_entry(bytes, &entry))
            continue;
        if (entry.kind == EVENT_PROGRAM)
            begin_program(&parser, &entry);
        Reading *reading = map_get(&parser.by_image, entry.image);
        if (reading)
            apply_entry(&parser, reading, &entry);
    }
    FOR_EACH (Start, start, parser.starts)
        if (!start->is_accounted_for)
            list_add(&parser.log.unseen, &start->program);
    return parser.log;
}
