/* The services of a compose file. */
#include "base/arena.h"
#include "base/path.h"
#include "format/container_spec.h"
#include "format/yaml_tree.h"
#include "host/account.h"

enum { MAX_SERVICES = 256, MAX_EXTENDS = 8 };

typedef struct {
    const char *path;
    const YamlNode *services;
    SpecContext *context;
    const Map *dotenv;
    Error *fault; /* the first one met */
} Compose;

static void fail(const Compose *file, const YamlNode *node, const char *cause)
{
    if (!file->fault->message)
        error_set(file->fault, "%s:%d: %s", file->path, node->line, cause);
}

static const char *look_up(const char *name, const void *context)
{
    const Compose *file = context;
    return text_or(environment_get(file->context->environment, name), map_get(file->dotenv, name));
}

static const char *expand(const Compose *file, const char *value)
{
    if (!value || file->fault->message)
        return NULL;
    const char *text = assignment_expand(value, look_up, file);
    return spec_spend(file->context, strlen(value) + strlen(text), file->path, file->fault) ? text
                                                                                            : NULL;
}

static const char *text_of(const Compose *file, const YamlNode *node)
{
    const char *text = node ? expand(file, node->text) : NULL;
    if (text && strstr(text, UNKNOWN_PART))
        fail(file, node, "a ${...} is malformed, or its value is too long");
    return text;
}

static const char *member_text(const Compose *file, const YamlNode *map, const char *key)
{
    return text_of(file, yaml_member(map, key));
}

static const char *place_of(const Compose *file, const YamlNode *node)
{
    return text_format("%s:%d", file->path, node->line);
}

static const char *beside(const Compose *file, const char *name)
{
    return path_join(path_folder(file->path), text_starts(name, "./") ? name + 2 : name);
}

static bool replaces_earlier(const YamlNode *node)
{
    return node && (text_equal(node->tag, "!reset") || text_equal(node->tag, "!override"));
}

static List items_of(const Compose *file, const YamlNode *node)
{
    if (node && (node->type == YAML_TEXT || node->type == YAML_MAP))
        fail(file, node, text_format("%s must be a list", node->key));
    return node && node->type == YAML_LIST ? node->items : (List){0};
}

static void read_text(const Compose *file, const YamlNode *service, const char *key,
                      const char **setting)
{
    const YamlNode *node = yaml_member(service, key);
    const char *text = text_of(file, node);
    if (node)
        *setting = text_is_empty(text) ? NULL : text;
}

static void read_texts(const Compose *file, const YamlNode *service, const char *key,
                       Strings *texts)
{
    const YamlNode *node = yaml_member(service, key);
    if (replaces_earlier(node))
        *texts = (Strings){0};
    FOR_EACH (const YamlNode, item, items_of(file, node)) {
        const char *text =
            item->type == YAML_MAP ? member_text(file, item, "source") : text_of(file, item);
        if (!text_is_empty(text))
            strings_add(texts, text_equal(key, "devices") ? text_before(text, ":") : text);
    }
}

static void read_volumes(const Compose *file, const YamlNode *service, ContainerSpec *spec)
{
    FOR_EACH (const YamlNode, item, items_of(file, yaml_member(service, "volumes"))) {
        spec_add_volume(spec, text_of(file, item));
        strings_add(&spec->mounts, member_text(file, item, "source"));
        strings_add(&spec->mount_targets, member_text(file, item, "target"));
    }
    const YamlNode *tmpfs = yaml_member(service, "tmpfs");
    strings_add(&spec->mount_targets, text_before(text_of(file, tmpfs), ":"));
    FOR_EACH (const YamlNode, item, tmpfs ? tmpfs->items : (List){0})
        strings_add(&spec->mount_targets, text_before(text_of(file, item), ":"));
}

/* An item of the list form or the map form. Without a value it takes the host's. */
static const char *read_pair(const Compose *file, const YamlNode *parent, const YamlNode *item,
                             const char **value)
{
    const char *text = text_of(file, item);
    const char *name = parent->type == YAML_MAP ? item->key : text_or(text_before(text, "="), "");
    *value = text_or(parent->type == YAML_MAP ? text : text_after(text, "="), look_up(name, file));
    return name;
}

static void read_environment_file(const Compose *file, const YamlNode *item, ContainerSpec *spec)
{
    const char *path = beside(file, item->type == YAML_MAP ? member_text(file, item, "path")
                                                           : text_of(file, item));
    Buffer content;
    if (!path ||
        !spec_read_file(spec, file->context, path,
                        !text_equal(member_text(file, item, "required"), "false"), &content))
        return;
    FOR_EACH (
        const Assignment, set,
        environment_file_assignments(buffer_text(&content), content.length, ENVIRONMENT_DOTENV))
        spec_set_variable(spec, set->name, expand(file, set->value),
                          text_format("%s:%d", path, set->line));
}

static void read_variables(const Compose *file, const YamlNode *service, ContainerSpec *spec)
{
    const YamlNode *files = yaml_member(service, "env_file"),
                   *pairs = yaml_member(service, "environment");
    if (replaces_earlier(pairs))
        spec->variables = (Map){0};
    if (files && files->type == YAML_TEXT)
        read_environment_file(file, files, spec);
    FOR_EACH (const YamlNode, item, files ? files->items : (List){0})
        read_environment_file(file, item, spec);
    if (pairs && pairs->type == YAML_TEXT)
        fail(file, pairs, "environment must be a list or a map");
    FOR_EACH (const YamlNode, item, pairs ? pairs->items : (List){0}) {
        const char *value, *name = read_pair(file, pairs, item, &value);
        spec_set_variable(spec, name, value, place_of(file, item));
    }
}

/* The Dockerfile adds to what is known where it can be read; the context may also be a URL. */
static void read_build(const Compose *file, const YamlNode *build, ContainerSpec *spec)
{
    const YamlNode *arguments = yaml_member(build, "args");
    FOR_EACH (const YamlNode, item, arguments ? arguments->items : (List){0}) {
        const char *value, *name = read_pair(file, arguments, item, &value);
        map_put(&spec->build_arguments, name, value);
    }
    const char *folder = text_or(
        build->type == YAML_MAP ? member_text(file, build, "context") : text_of(file, build), ".");
    const char *name = member_text(file, build, "dockerfile");
    const char *path =
        path_join(text_equal(folder, ".") ? path_folder(file->path) : beside(file, folder),
                  text_is_empty(name) ? "Dockerfile" : name);
    const char *target = member_text(file, build, "target");
    Buffer content = {0};
    buffer_add(&content, member_text(file, build, "dockerfile_inline"));
    spec->built = true;
    if (content.length || spec_read_file(spec, file->context, path, false, &content))
        dockerfile_read(content.length ? path : file->path, content, target, file->context, spec,
                        NULL);
}

static void read_gpu_requests(const Compose *file, const YamlNode *service, ContainerSpec *spec)
{
    const YamlNode *node = service;
    FOR_EACH_TEXT (key, STRINGS("deploy", "resources", "reservations", "devices"))
        node = yaml_member(node, key);
    spec->asks_gpus |= yaml_member(service, "gpus") != NULL;
    FOR_EACH (const YamlNode, request, items_of(file, node)) {
        if (text_equal(member_text(file, request, "driver"), "cdi"))
            read_texts(file, request, "device_ids", &spec->devices);
        else
            spec->asks_gpus = true;
    }
}

static bool load(Compose *file, Buffer content)
{
    const YamlNode *root = yaml_tree_read(file->path, content, file->fault);
    file->services = yaml_member(root, "services");
    if (!root || !spec_spend(file->context, root->weight, file->path, file->fault))
        return false;
    if (!file->services || file->services->type != YAML_MAP)
        return error_set(file->fault, "%s: not a compose file: it has no map of services",
                         file->path);
    return file->services->items.count <= MAX_SERVICES ||
           error_set(file->fault, "%s: more than %d services", file->path, MAX_SERVICES);
}

static void read_service(const Compose *file, const YamlNode *service, ContainerSpec *spec,
                         int depth);

static void read_base(const Compose *file, const YamlNode *extends, ContainerSpec *spec, int depth)
{
    const char *name =
        extends->type == YAML_MAP ? member_text(file, extends, "service") : text_of(file, extends);
    const char *path = beside(file, member_text(file, extends, "file"));
    Compose other = *file;
    Buffer content;
    other.path = text_or(path, file->path);
    if (file->fault->message ||
        (path &&
         !(spec_read_file(spec, file->context, path, true, &content) && load(&other, content))))
        return;
    const YamlNode *base = yaml_member(other.services, name);
    if (!base)
        fail(file, extends,
             text_format("%s has no service \"%s\" to extend", other.path, text_or(name, "")));
    else if (depth == MAX_EXTENDS)
        fail(file, extends, text_format("extends goes round, or more than %d deep", MAX_EXTENDS));
    else if (spec_spend(file->context, base->weight, file->path, file->fault))
        read_service(&other, base, spec, depth + 1);
}

static void read_service(const Compose *file, const YamlNode *service, ContainerSpec *spec,
                         int depth)
{
    const YamlNode *extends = yaml_member(service, "extends"),
                   *build = yaml_member(service, "build");
    const char *privileged = member_text(file, service, "privileged");
    if (service->type == YAML_TEXT || service->type == YAML_LIST)
        fail(file, service, text_format("the service %s must be a map", service->key));
    if (extends)
        read_base(file, extends, spec, depth);
    if (build)
        read_build(file, build, spec);
    read_text(file, service, "image", &spec->image);
    read_text(file, service, "user", &spec->user);
    read_text(file, service, "ipc", &spec->ipc);
    read_text(file, service, "runtime", &spec->runtime);
    read_text(file, service, "shm_size", &spec->shm_size);
    if (spec->shm_size && container_size(spec->shm_size) < 0)
        fail(file, service,
             text_format("shm_size: expected a size such as 8gb, got \"%s\"", spec->shm_size));
    read_texts(file, service, "devices", &spec->devices);
    read_texts(file, service, "group_add", &spec->groups);
    read_texts(file, service, "cap_add", &spec->capabilities);
    read_texts(file, service, "security_opt", &spec->security_options);
    read_texts(file, service, "device_cgroup_rules", &spec->device_rules);
    if (privileged)
        spec->privileged = strings_has(STRINGS("true", "yes", "on"), text_lower(privileged));
    if (yaml_member(yaml_member(service, "annotations"), "run.oci.keep_original_groups"))
        strings_add(&spec->groups, "keep-groups");
    read_volumes(file, service, spec);
    read_variables(file, service, spec);
    read_gpu_requests(file, service, spec);
}

static void read_dotenv(const Compose *file, Map *dotenv)
{
    Buffer content;
    if (file->context->read(beside(file, ".env"), &content, NULL))
        FOR_EACH (
            const Assignment, set,
            environment_file_assignments(buffer_text(&content), content.length, ENVIRONMENT_DOTENV))
            map_put(dotenv, set->name, expand(file, set->value));
}

static ContainerSpec *spec_called(List *specs, const char *name)
{
    FOR_EACH (ContainerSpec, spec, *specs)
        if (spec->style == SPEC_COMPOSE && text_equal(spec->name, name))
            return spec;
    ContainerSpec *spec = NEW(ContainerSpec);
    *spec = (ContainerSpec){.style = SPEC_COMPOSE, .name = name};
    list_add(specs, spec);
    return spec;
}

bool compose_read(const char *path, Buffer content, SpecContext *context, List *specs, Error *error)
{
    Error fault = {0};
    Map dotenv = {0};
    Compose file = {.path = path, .context = context, .dotenv = &dotenv, .fault = &fault};
    if (load(&file, content)) {
        read_dotenv(&file, &dotenv);
        FOR_EACH (const YamlNode, service, file.services->items) {
            ContainerSpec *spec = spec_called(specs, service->key);
            spec->place = place_of(&file, service);
            read_service(&file, service, spec, 0);
        }
    }
    return !fault.message || error_set(error, "%s", fault.message);
}
