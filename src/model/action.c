#include "model/action.h"

#include "base/text.h"

static const struct {
    const char *name;
    const char *before, *after; /* the words around the target */
} types[ACTION_TYPE_COUNT] = {
    [ACTION_SET_ENV] = {"set-env", "set ", ""},
    [ACTION_UNSET_ENV] = {"unset-env", "unset ", ""},
    [ACTION_ADD_TO_GROUP] = {"add-to-group", "add ", ""},
    [ACTION_ADD_KERNEL_PARAM] = {"add-kernel-param", "add the kernel parameter ", ""},
    [ACTION_REMOVE_KERNEL_PARAM] = {"remove-kernel-param", "remove the kernel parameter ", ""},
    [ACTION_INSTALL_PACKAGE] = {"install-package", "install the package ", ""},
    [ACTION_REMOVE_PACKAGE] = {"remove-package", "remove the package ", ""},
    [ACTION_INSTALL_ROCM] = {"install-rocm", "install ROCm (", ") with `rocdoctor install`"},
    [ACTION_WRITE_FILE] = {"write-file", "write ", ""},
    [ACTION_EDIT_FILE] = {"edit-file", "edit ", ""},
    [ACTION_DISABLE_FILE] = {"disable-file", "set ", " aside"},
    [ACTION_REBUILD_INITRAMFS] = {"rebuild-initramfs", "rebuild the initramfs (", ")"},
    [ACTION_LOAD_MODULE] = {"load-module", "load the ", " module"},
    [ACTION_RESTART_SERVICE] = {"restart-service", "restart ", ""},
    [ACTION_RELOAD_UDEV] = {"reload-udev", "reload the udev rules for ", ""},
    [ACTION_REFRESH_LOADER] = {"refresh-loader", "refresh the loader's cache for ", ""},
    [ACTION_RELOGIN] = {"relogin", "log in again ", ""},
    [ACTION_REBOOT] = {"reboot", "reboot ", ""},
    [ACTION_CONTAINER_OPTION] = {"container-option", "start the container with ", ""},
    [ACTION_BUILD_OPTION] = {"build-option", "build with ", ""},
    [ACTION_MANUAL] = {"manual", "", ""},
};

const char *action_type_name(ActionType type)
{
    return types[type].name;
}

bool action_type_parse(const char *name, ActionType *type)
{
    for (*type = 0; *type < ACTION_TYPE_COUNT; ++*type)
        if (text_equal(types[*type].name, name))
            return true;
    return false;
}

bool action_needs_host(ActionType type)
{
    return type == ACTION_ADD_KERNEL_PARAM || type == ACTION_REMOVE_KERNEL_PARAM ||
           type == ACTION_REBUILD_INITRAMFS || type == ACTION_LOAD_MODULE;
}

static bool same_text(const char *left, const char *right)
{
    return left == right || text_equal(left, right);
}

static bool same_texts(Strings left, Strings right)
{
    return text_equal(strings_join(left, "\n"), strings_join(right, "\n"));
}

bool action_equal(const Action *left, const Action *right)
{
    return left->type == right->type && same_text(left->target, right->target) &&
           same_text(left->file, right->file) &&
           same_text(left->edit.replace, right->edit.replace) &&
           same_texts(left->edit.comment_out, right->edit.comment_out) &&
           same_texts(left->edit.ranges, right->edit.ranges);
}

static const char *describe_edit(const LineEdit *edit, const char *file)
{
    if (edit->comment_out.count)
        return text_format("comment out \"%s\" in %s", strings_join(edit->comment_out, "\", \""),
                           file);
    const char *ranges = strings_join(edit->ranges, ", ");
    const char *place =
        *ranges ? text_format("%s %s of %s", strpbrk(ranges, ",-") ? "lines" : "line", ranges, file)
                : file;
    if (edit->replace)
        return text_format("change \"%s\" to \"%s\" in %s", edit->replace, text_or(edit->with, ""),
                           place);
    return text_format("comment out %s", place);
}

const char *action_describe(const Action *action)
{
    const char *target = action->target;
    if (action->type == ACTION_ADD_TO_GROUP)
        target = text_replace(target, ":", " to the group ");
    const char *phrase =
        text_format("%s%s%s", types[action->type].before, target, types[action->type].after);
    if (action->type == ACTION_EDIT_FILE)
        return describe_edit(&action->edit, target);
    if (action->file && (action->type == ACTION_SET_ENV || action->type == ACTION_UNSET_ENV))
        return text_format("%s in %s", phrase, action->file);
    return phrase;
}
