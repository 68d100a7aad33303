#include "cli/command.h"

#include "base/text.h"
#include "diagnose/probe_order.h"
#include "host/root.h"
#include "model/json.h"
#include "proof/sensors.h"
#include "report/terminal.h"

static json_t *number_or_null(Reading reading)
{
    double value = reading.value;
    if (reading.missing)
        return json_null();
    bool whole = value > -1e18 && value < 1e18 && value == (double)(json_int_t)value;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *gpu_to_json(const GpuSensors *entry)
{
    json_t *object = json_object(), *missing = json_object();
    FOR_EACH_TEXT (name, STRINGS("pci", "gfx", "name", "driver"))
        json_put_text(object, name, fact_text(entry->gpu, name));
    json_put(object, "integrated", json_boolean(fact_bool(entry->gpu, "integrated")));
    json_put_text(object, "source", entry->from_library ? "rocm-smi" : "sysfs");
    for (Sensor sensor = 0; sensor < SENSOR_COUNT; sensor++) {
        json_put(object, sensor_name(sensor), number_or_null(entry->readings[sensor]));
        if (entry->readings[sensor].missing)
            json_put_text(missing, sensor_name(sensor), entry->readings[sensor].missing);
    }
    json_put(object, "missing", missing);
    return object;
}

static void print_json(const Sensors *sensors)
{
    json_t *document = json_document(), *gpus = json_array();
    FOR_EACH (const GpuSensors, entry, sensors->gpus)
        json_array_append(gpus, gpu_to_json(entry));
    json_put(document, "gpus", gpus);
    json_put_text(document, "library", sensors->library);
    json_put_text(document, "note", sensors->note);
    json_print(document);
}

static const char *with_unit(Reading reading, const char *unit)
{
    if (reading.missing)
        return NULL;
    return unit ? text_format("%.0f%s", reading.value, unit)
                : text_size(reading.value > 0 ? (uint64_t)reading.value : 0);
}

static void print_row(const char *label, Reading reading, const char *unit, const char *addition)
{
    print("  %-13s", label);
    if (reading.missing)
        print_styled(STYLE_DIM, "no reading: %s", reading.missing);
    else
        print("%s%s", with_unit(reading, unit), text_or(addition, ""));
    print("\n");
}

static const char *addition(const char *before, Reading reading, const char *unit,
                            const char *after)
{
    return reading.missing ? NULL
                           : text_format(", %s%s%s", before, with_unit(reading, unit), after);
}

static void print_gpu(const GpuSensors *entry)
{
    const Reading *readings = entry->readings;
    print_styled(STYLE_BOLD, "%s", text_or(fact_text(entry->gpu, "name"), "AMD GPU"));
    print(" (%s) at %s\n", text_or(fact_text(entry->gpu, "gfx"), "unknown target"),
          record_id(entry->gpu));
    print_row("VRAM", readings[VRAM], NULL, addition("", readings[VRAM_USED], NULL, " in use"));
    print_row("GTT", readings[GTT], NULL, addition("", readings[GTT_USED], NULL, " in use"));
    print_row("Temperature", readings[EDGE_TEMPERATURE], " °C", NULL);
    print_row("  junction", readings[JUNCTION_TEMPERATURE], " °C", NULL);
    print_row("  memory", readings[MEMORY_TEMPERATURE], " °C", NULL);
    print_row("Power", readings[POWER], " W", addition("limit ", readings[POWER_CAP], " W", ""));
    print_row("Clock", readings[SHADER_CLOCK], " MHz", NULL);
    print_row("  memory", readings[MEMORY_CLOCK], " MHz", NULL);
    if (readings[FAN_SPEED].missing)
        print_row("Fan", readings[FAN_DUTY], "%", NULL);
    else
        print_row("Fan", readings[FAN_SPEED], " rpm", NULL);
    print_row("Load", readings[LOAD], "%", NULL);
    print("\n");
}

static void print_text(const Sensors *sensors, const Facts *facts)
{
    FOR_EACH (const GpuSensors, entry, sensors->gpus)
        print_gpu(entry);
    if (!sensors->gpus.count && fact_int(facts_first(facts, "system"), "wsl"))
        print("Under WSL the GPU and its sensors belong to Windows. Try `rocdoctor smoke`.\n");
    else if (!sensors->gpus.count)
        print("There is no AMD GPU.\n");
    else if (sensors->library)
        print("Read through %s.\n", sensors->library);
    else
        print("Read from sysfs%s.\n", host_is_live() ? text_format(": %s", sensors->note) : "");
}

static ExitStatus run(const Options *options)
{
    Error error;
    if (!host_set_root(options->request.root, &error))
        return command_failed(options, &error);
    const Facts *facts = survey_hardware()->facts;
    const char *unreadable = facts->incomplete[schema_kind("gpu")->index];
    if (unreadable && !facts_all(facts, "gpu").count &&
        !fact_int(facts_first(facts, "system"), "wsl")) {
        error_set(&error, "cannot list the GPUs: %s", unreadable);
        return command_failed(options, &error);
    }
    Sensors sensors = sensors_read(facts, options->request.timeout_seconds);
    if (options->format == FORMAT_JSON)
        print_json(&sensors);
    else
        print_text(&sensors, facts);
    return STATUS_OK;
}

const Command command_gpus = {
    .name = "gpus",
    .usage = "[OPTION]...",
    .summary = "Show the AMD GPUs and their sensors",
    .example = "rocdoctor gpus --format json",
    .options = "root timeout",
    .run = run,
};
