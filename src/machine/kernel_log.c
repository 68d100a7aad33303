/* The lines of this boot's kernel log that rules/kernel.ini asks for. */
#include "machine/probes.h"

#include "base/arena.h"
#include "host/file.h"
#include "host/root.h"
#include "host/watchdog.h"
#include "tables/tables.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define LOG_PATH "/dev/kmsg"
enum { LOG_LIMIT = 256 * 1024 * 1024, MAX_RECORDS = 2000000, RECORD_SIZE = 8192, QUOTE_SIZE = 256 };

typedef struct {
    const char *name;
    Strings parts; /* what a line must hold, in this order */
    bool needs_device;
} Pattern;

typedef struct {
    Facts *facts;
    List patterns, gpus;
    Map by_id;
} Scan;

static bool holds_in_order(const char *line, Strings parts)
{
    for (size_t i = 0; line && i < parts.count; i++)
        line = text_after(line, parts.items[i]);
    return line;
}

/* A log can repeat one fault a million times. The first line is kept: the rest follow from it. */
static void note(Scan *scan, const char *topic, const Record *gpu, const char *line)
{
    char id[2 * QUOTE_SIZE] = "";
    strncat(strncat(strncat(id, topic, QUOTE_SIZE / 2), gpu ? "/" : "", 2),
            gpu ? record_id(gpu) : "", QUOTE_SIZE / 2);
    Record *record = map_get(&scan->by_id, id);
    if (!record) {
        record = facts_add(scan->facts, "log", text_copy(id));
        map_put(&scan->by_id, record_id(record), record);
        record_link(record, gpu);
        fact_set_text(record, "topic", topic);
        fact_set_text(record, "text", text_slice(line, strnlen(line, QUOTE_SIZE)));
    }
    fact_set_int(record, "count", fact_int(record, "count") + 1);
}

static void attribute(Scan *scan, const Pattern *pattern, const char *line)
{
    const char *device = text_after(line, "device 1002:");
    bool named = false;
    FOR_EACH (const Record, gpu, scan->gpus) {
        if (text_contains(line, fact_text(gpu, "pci")) ||
            text_starts(device, fact_text(gpu, "device"))) {
            note(scan, pattern->name, gpu, line);
            named = true;
        }
    }
    if (!named && (!pattern->needs_device || text_contains(line, "amdgpu")))
        note(scan, pattern->name, NULL, line);
}

/* A record is "PRIORITY,SEQUENCE,TIME,FLAGS;TEXT". */
static bool scan_record(char *record, void *context)
{
    Scan *scan = context;
    const char *line = text_matches(record, "[0-9]*,*;*") ? text_after(record, ";") : record;
    const char *noted = NULL;
    FOR_EACH (const Pattern, pattern, scan->patterns) {
        /* The command line may hold anything, secrets included. */
        if (pattern->name != noted && holds_in_order(line, pattern->parts) &&
            !text_contains(line, "ommand line:")) {
            attribute(scan, pattern, line);
            noted = pattern->name;
        }
    }
    return true;
}

static bool scan_device(Scan *scan, Error *error)
{
    char record[RECORD_SIZE];
    int fd = host_open(LOG_PATH, O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return error_from_errno(error, LOG_PATH);
    for (int i = 0; i < MAX_RECORDS; i++) {
        ssize_t size = watched_read(fd, record, sizeof record - 1);
        if (size < 0 && errno == EPIPE) /* a record was overwritten under us */
            continue;
        if (size <= 0)
            break;
        record[size] = '\0';
        record[strcspn(record, "\n")] = '\0';
        scan_record(record, scan);
    }
    close(fd);
    return true;
}

void probe_kernel_log(Survey *survey)
{
    Scan scan = {.facts = survey->facts, .gpus = facts_all(survey->facts, "gpu")};
    FOR_EACH (const IniSection, row, table_rows("log")) {
        FOR_EACH_TEXT (text, ini_get_all(row, "text")) {
            Pattern pattern = {row_name(row), text_split(text, "*"), ini_is_true(row, "device")};
            list_add(&scan.patterns, arena_copy(&pattern, sizeof pattern));
        }
    }
    struct stat status;
    Error error;
    bool is_device = host_is_live() && host_stat(LOG_PATH, &status) && S_ISCHR(status.st_mode);
    bool readable = is_device ? scan_device(&scan, &error)
                              : host_each_line(LOG_PATH, LOG_LIMIT, scan_record, &scan, &error);
    fact_set_bool(facts_single(survey->facts, "kernel"), "log_readable", readable);
    if (!readable) {
        bool refused = error.code == EPERM || error.code == EACCES;
        facts_set_incomplete(survey->facts, "log",
                             text_format("the kernel log cannot be read (%s)%s", error.message,
                                         refused && geteuid() ? "; sudo may help" : ""));
    }
}
