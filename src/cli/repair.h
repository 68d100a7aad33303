/* The way from findings to a changed machine, for `fix` and `install`. */
#pragma once

#include "cli/command.h"
#include "model/json.h"

/* Changes that a command wants for reasons of its own. */
typedef struct {
    /* Finding, each with an id, subject, title and actions; `records` may be empty. Risky actions
     * count as asked for. The target of install-package may be the absolute path of a package file.
     */
    List findings;
    /* Runs as root after the packages are installed, for the first finding. It is journalled, and
     * marked as something that cannot be undone. May be empty. */
    Strings command;
    /* Installed at that point too, so they may come from sources that those packages add. */
    Strings later_packages;
    json_t *members; /* an object whose members are added to the JSON output, or NULL */
} Repairs;

/* Judges the machine, shows the plan, asks, applies it, proves it, and prints the results, as
 * --dry-run, --yes and --format say. With NULL, the plan is for the machine's own findings: those
 * that the arguments name, or all. */
ExitStatus repair(const Options *options, const Repairs *repairs);
