/* Which packages would mend a Python environment, and what puts them there. */
#include "workload/python.h"

#include "base/escape.h"
#include "base/path.h"
#include "base/version.h"
#include "gpucode/gpu_choice.h"
#include "host/file.h"
#include "python/wheels.h"
#include "tables/tables.h"
#include "tables/workloads.h"

static WheelWish wish_for(const Survey *survey, const PythonEnvironment *environment,
                          const IniSection *row)
{
    const PythonPackage *package = python_package_of(environment, row);
    return (WheelWish){.workload = row_name(row),
                       .targets = targets_that_count(survey->facts),
                       .rocm = fact_text(facts_first(survey->facts, "rocm"), "version"),
                       .python = environment->version,
                       .version = package ? package->version : NULL};
}

/* A package that is built on the framework brings its own, so it decides where that comes from. */
static WheelWish leading_wish(const Survey *survey, const Workload *workload)
{
    const PythonWorkload *python = workload->detail;
    FOR_EACH (const IniSection, row, workload_rows()) {
        if (!text_equal(ini_get(row, "framework"), row_name(workload->row)))
            continue;
        const PythonPackage *package = python_package_of(python->environment, row);
        WheelWish wish = wish_for(survey, python->environment, row);
        if (package && !package_checkout(package) && wheels_that_fit(&wish))
            return wish;
    }
    return wish_for(survey, python->environment, workload->row);
}

static bool lacks_code(const Survey *survey, const Workload *workload)
{
    List gpus = gpus_that_count(facts_all(survey->facts, "gpu"));
    FOR_EACH_RECORD (pair, survey->facts, "pair")
        if (record_linked(pair, "workload") == workload->record &&
            list_has(gpus, record_linked(pair, "gpu")) && fact_list(pair, "lacking").count &&
            !fact_text(pair, "safe_override"))
            return true;
    return false;
}

/* A ROCm build that suits the GPU stays as it is, and the others are made to match it. */
static const WheelSet *set_to_keep(const Survey *survey, const Workload *workload,
                                   const WheelWish *wish)
{
    if (!fact_is(workload->record, "build", "rocm"))
        return NULL;
    const WheelSet *set = wheels_as_installed(wish);
    bool can_add_code = set && !ini_get(set->row, "targets");
    return can_add_code || !lacks_code(survey, workload) ? set : NULL;
}

/* A tag such as +cu124 is how the framework's own indexes mark what they hold. */
static bool is_of_same_index(const PythonWorkload *python, const PythonPackage *package)
{
    const IniSection *row = python_package_row(package->name);
    if (ini_get(row, "same-index"))
        return ini_is_true(row, "same-index") &&
               text_equal(ini_get(row, "framework"), row_name(python->framework_row));
    return python->framework &&
           strings_match(table_words("listed", "index-tags", "names"),
                         python_local_tag(package->version)) &&
           package_requirement_on(package, python->framework->name);
}

static Strings members_of(const PythonWorkload *python, const WheelSet *set)
{
    Strings members = STRINGS(set->requirement);
    strings_add_all(&members, set->others);
    FOR_EACH (const PythonPackage, package, python->environment->packages)
        if (package != python->package && is_of_same_index(python, package))
            strings_add_unique(&members, wheels_member(set, package->name));
    return members;
}

static Strings installed_among(const Workload *workload, Strings members)
{
    const PythonWorkload *python = workload->detail;
    Strings names = {0};
    strings_add(&names, python->framework ? python->framework->name : NULL);
    FOR_EACH_TEXT (member, members) {
        const Requirement *requirement = requirement_parse(member);
        if (requirement && python_package(python->environment, requirement->name))
            strings_add_unique(&names, requirement->name);
    }
    return names;
}

static Strings from_conda(const PythonWorkload *python, Strings installed)
{
    Strings names = ini_words(python->framework_row, "conda-packages"), found = {0};
    strings_add_all(&names, installed);
    FOR_EACH_TEXT (name, names)
        if (host_glob_in(python->environment->folder,
                         text_format("conda-meta/%s-[0-9]*.json", name))
                .count)
            strings_add_unique(&found, name);
    return found;
}

static void add_value(Strings *values, const char *name, Strings words)
{
    if (words.count)
        strings_add(values, text_format("%s=%s", name, escape_command(words)));
}

static Strings values_for(const Workload *workload, const WheelSet *set)
{
    const PythonWorkload *python = workload->detail;
    const PythonEnvironment *environment = python->environment;
    Strings values = {0};
    add_value(&values, "python", STRINGS(fact_text(workload->record, "python")));
    add_value(&values, "environment", STRINGS(environment->folder));
    add_value(&values, "project", STRINGS(text_or(environment->project, ".")));
    if (!set)
        return values;
    Strings members = members_of(python, set), installed = installed_among(workload, members);
    add_value(&values, "packages", members);
    add_value(&values, "installed", installed);
    add_value(&values, "conda-packages", from_conda(python, installed));
    add_value(&values, "url", STRINGS(strings_at(text_words(set->index), 1)));
    add_value(&values, "newest-python", STRINGS(strings_at(ini_words(set->row, "python"), 0)));
    strings_add_all(&members, text_words(set->index));
    add_value(&values, "arguments", members);
    return values;
}

/* NULL where the line names a value that there is not. */
static const char *fill_line(const char *line, Strings values)
{
    Buffer filled = {0};
    while (*line) {
        size_t length = *line == '{' ? strspn(line + 1, "abcdefghijklmnopqrstuvwxyz-") : 0;
        if (!length) {
            buffer_add_bytes(&filled, line++, 1);
            continue;
        }
        const char *value = environment_get(values, text_slice(line + 1, length));
        if (!value || line[length + 1] != '}')
            return NULL;
        buffer_add(&filled, value);
        line += length + strlen("{}");
    }
    return buffer_text(&filled);
}

static Strings fill_lines(const IniSection *tool, const char *key, Strings values)
{
    Strings lines = {0};
    FOR_EACH_TEXT (line, ini_get_all(tool, key))
        strings_add(&lines, fill_line(line, values));
    return lines;
}

static Strings commands_for(const Workload *workload, const char *tool_name, const WheelSet *set)
{
    const IniSection *tool = table_row("python-tool", tool_name);
    Strings values = values_for(workload, set), lines = fill_lines(tool, "first", values);
    const char *key = text_starts(set->index, "--find-links") ? "from-links" : "from-index";
    strings_add_all(
        &lines, fill_lines(tool, set->index && ini_get(tool, key) ? key : "from-anywhere", values));
    return lines;
}

static const char *tool_for(const PythonEnvironment *environment, const WheelSet *set)
{
    bool uses_pip = environment->tool == PYTHON_PIP || environment->tool == PYTHON_CONDA;
    return uses_pip && ini_is_true(set->row, "needs-uv") ? "uv-from-pip"
                                                         : python_tool_name(environment->tool);
}

static void describe_newest(const Workload *workload, const WheelSet *set)
{
    const PythonWorkload *python = workload->detail;
    Record *record = workload->record;
    fact_set_text(record, "wheel", set->requirement);
    fact_set_text(record, "wheel_index", set->index);
    fact_set_bool(record, "wheel_installed",
                  version_in_series(fact_text(record, "version"),
                                    version_head(text_after(set->requirement, "=="), 2)));
    fact_set_list(python->record, "upgrade",
                  commands_for(workload, tool_for(python->environment, set), set));
}

void python_choose_repair(const Survey *survey, const Workload *workload)
{
    const PythonWorkload *python = workload->detail;
    const PythonEnvironment *environment = python->environment;
    const IniSection *tool = table_row("python-tool", python_tool_name(environment->tool));
    fact_set_text(python->record, "installer",
                  strings_at(fill_lines(tool, "install", values_for(workload, NULL)), 0));
    WheelWish wish = leading_wish(survey, workload);
    const WheelSet *newest = wheels_that_fit(&wish), *set = set_to_keep(survey, workload, &wish);
    if (newest)
        describe_newest(workload, newest);
    set = set ? set : newest;
    if (set) {
        fact_set_list(python->record, "by_hand",
                      commands_for(workload, tool_for(environment, set), set));
        return;
    }
    wish.python = NULL;
    set = wheels_that_fit(&wish);
    if (set)
        fact_set_list(python->record, "by_hand", commands_for(workload, "other-python", set));
}
