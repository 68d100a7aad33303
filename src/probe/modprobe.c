/* What modprobe.d and the kernel's command line say about the GPU drivers. */
#include "probe/probes.h"

#include "host/file.h"
#include "tables/tables.h"

enum { PAGES_PER_MIB = 256 };

/* modprobe and the kernel take - and _ as the same in a name. */
static const char *canonical(const char *name)
{
    return text_replace(name, "-", "_");
}

static Record *add_setting(Facts *facts, const char *kind, const char *module, const char *text,
                           const char *file)
{
    if (!strings_has(table_words("listed", "modules", "names"), canonical(module)))
        return NULL;
    Record *setting = facts_add(
        facts, "setting",
        text_format("%s#%zu", text_or(file, "cmdline"), facts_all(facts, "setting").count + 1));
    fact_set_text(setting, "kind", kind);
    fact_set_text(setting, "module", canonical(module));
    fact_set_text(setting, "text", text);
    fact_set_text(setting, "file", file);
    return setting;
}

static void describe_option(Record *setting, const char *word)
{
    if (!setting)
        return;
    const char *name = canonical(text_before(word, "=")),
               *value = text_unquote(text_after(word, "="));
    int64_t amount = text_integer_or(value, 0, 0);
    fact_set_text(setting, "word", word);
    fact_set_text(setting, "name", name);
    fact_set_text(setting, "value", value);
    if (amount > 0 && amount < INT32_MAX &&
        (text_contains(name, "page") || text_contains(name, "gtt")))
        fact_set_int(setting, "pages",
                     text_contains(name, "page") ? amount : amount * PAGES_PER_MIB);
}

static void read_parameter(Facts *facts, const char *word)
{
    const char *name = canonical(text_before(word, "="));
    if (!strings_has(STRINGS("modprobe.blacklist", "module_blacklist", "rd.driver.blacklist"),
                     name)) {
        if (strchr(name, '.'))
            describe_option(add_setting(facts, "option", text_before(name, "."), word, NULL),
                            text_after(word, "."));
        return;
    }
    Strings modules = text_split(text_after(word, "="), ",");
    FOR_EACH_TEXT (module, modules) {
        Record *setting = add_setting(facts, "block", module, word, NULL);
        Strings others = {0};
        FOR_EACH_TEXT (other, modules)
            strings_add(&others, text_equal(other, module) ? NULL : other);
        if (setting && others.count)
            fact_set_text(setting, "remainder",
                          text_format("%s=%s", text_before(word, "="), strings_join(others, ",")));
    }
}

/* An `install` command blocks the module unless it goes on to load it. */
static bool blocks(Strings words, const char *line)
{
    return text_equal(words.items[0], "blacklist") ||
           (text_equal(words.items[0], "install") && words.count > 2 &&
            !text_contains(line, "modprobe") && !text_contains(line, "insmod"));
}

static void read_file(Facts *facts, const char *file)
{
    const char *text = read_config(facts, "setting", file);
    size_t commands = 0;
    Record *block = NULL;
    /* kmod keeps a CR or a byte order mark as part of the word, so such a line matches nothing. */
    FOR_EACH_TEXT (line, text_split(text_replace(text, "\\\n", ""), "\n")) {
        Strings words = text_split(line, " \t");
        if (words.count < 2 || words.items[0][0] == '#')
            continue;
        commands++;
        Record *setting = blocks(words, line)
                              ? add_setting(facts, "block", words.items[1], text_trim(line), file)
                              : NULL;
        block = setting ? setting : block;
        for (size_t i = 2;
             text_equal(words.items[0], "options") && i < words.count && words.items[i][0] != '#';
             i++)
            describe_option(add_setting(facts, "option", words.items[1], text_trim(line), file),
                            text_trim(words.items[i]));
    }
    if (block)
        fact_set_bool(block, "alone", commands == 1);
}

void probe_modprobe(Survey *survey)
{
    Facts *facts = survey->facts;
    Error error = {0};
    FOR_EACH_TEXT (word, kernel_command_line(&error))
        read_parameter(facts, word);
    facts_set_incomplete(facts, "setting", error.message);
    /* A guest's modprobe.d says nothing about the kernel that it runs on. */
    if (!fact_bool(facts_first(facts, "system"), "guest"))
        FOR_EACH_TEXT (
            file,
            host_drop_ins(
                text_words(
                    "/etc/modprobe.d /run/modprobe.d /usr/local/lib/modprobe.d /usr/lib/modprobe.d /lib/modprobe.d"),
                "*.conf"))
            read_file(facts, file);

    FOR_EACH_RECORD (setting, facts, "setting") {
        if (!fact_is(setting, "module", "vfio_pci"))
            continue;
        FOR_EACH_RECORD (gpu, facts, "gpu")
            if (fact_text(gpu, "device") &&
                text_contains(text_lower(fact_text(setting, "value")),
                              text_format("1002:%s", fact_text(gpu, "device"))))
                fact_set_text(
                    gpu, "bound_by",
                    text_format("\"%s\" in %s", fact_text(setting, "text"),
                                text_or(fact_text(setting, "file"), "the kernel's command line")));
    }
}
