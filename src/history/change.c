#include "history/change.h"

#include "base/arena.h"
#include "base/version.h"

void history_add(History *history, Change change)
{
    if (!strings_match(history->patterns, change.name) || (!change.from && !change.to))
        return;
    if (history->changes.count == MAX_CHANGES) {
        history->overflowed = true;
        return;
    }
    Change *added = arena_copy(&change, sizeof change);
    list_add(&history->changes, added);
    map_put(&history->latest, added->name, added);
}

void history_add_half(History *history, Change half)
{
    Change *other = map_get(&history->latest, half.name);
    bool together = other && other->time == half.time && other->environment == half.environment;
    if (together && half.to && !other->to)
        other->to = half.to;
    else if (together && half.from && !other->from)
        other->from = half.from;
    else
        history_add(history, half);
}

static int64_t epoch_of(const char *version)
{
    return strchr(version, ':') ? text_integer_or(text_before(version, ":"), 10, 0) : 0;
}

static int compare_package_versions(const char *left, const char *right)
{
    if (epoch_of(left) != epoch_of(right))
        return epoch_of(left) < epoch_of(right) ? -1 : 1;
    int order = version_compare(version_find(left), version_find(right));
    /* A tilde marks what comes before a release, so it must sort before everything. */
    return order ? order
                 : strverscmp(text_replace(left, "~", "\1"), text_replace(right, "~", "\1"));
}

const char *change_kind(const Change *change)
{
    if (!change->from || !change->to)
        return change->to ? "installed" : "removed";
    int order = compare_package_versions(change->from, change->to);
    if (!order)
        return "reinstalled";
    return order < 0 ? "upgraded" : "downgraded";
}
