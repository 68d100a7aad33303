/* The InfiniBand and RoCE ports that RCCL would use. */
#include "health/probes.h"

#include "base/path.h"
#include "host/file.h"

/* The file has a number and a name, such as "4: ACTIVE". */
static void probe_state(Record *port, const char *folder, const char *file, const char *fact)
{
    const char *path = path_join(folder, file);
    Error error = {.message = text_format("%s: not in a form that rocdoctor knows", path)};
    const char *text = text_trim(host_read(path, ATTRIBUTE_LIMIT, &error));
    if (text_matches(text, "[0-9]: [A-Z]*"))
        fact_set_text(port, fact, text_after(text, ": "));
    else
        fact_set_unknown(port, fact, error.message);
}

void probe_rdma_ports(Facts *facts)
{
    Strings active_layers = {0};
    FOR_EACH_TEXT (folder, host_glob("/sys/class/infiniband/*/ports/*")) {
        const char *device = path_base(path_folder(path_folder(folder)));
        Record *port = facts_add(facts, "port", text_format("%s:%s", device, path_base(folder)));
        probe_state(port, folder, "state", "state");
        probe_state(port, folder, "phys_state", "physical_state");
        fact_set_text(port, "link_layer", host_read_attribute(folder, "link_layer"));
        fact_set_text(port, "rate", host_read_attribute(folder, "rate"));
        const char *address = path_base(host_read_link(path_join(folder, "../../device")));
        fact_set_text(port, "pci", text_matches(address, "*:??:??.?") ? address : NULL);
        if (fact_is(port, "state", "ACTIVE"))
            strings_add(&active_layers, fact_text(port, "link_layer"));
    }
    FOR_EACH_RECORD (port, facts, "port")
        fact_set_bool(port, "layer_in_use",
                      strings_has(active_layers, fact_text(port, "link_layer")));
}
