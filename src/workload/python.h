/* What the files that judge Python packages share. */
#pragma once

#include "python/environment.h"
#include "workload/workload.h"

/* The `detail` of a workload that the finder `python` made. */
typedef struct {
    Record *record; /* its `python` */
    const PythonEnvironment *environment;
    const PythonPackage *package; /* NULL where it has no metadata, or is not installed */
    /* What it is built on: the row that its `framework` names, or else its own. */
    const IniSection *framework_row;
    const PythonPackage *framework;
    const char *framework_site, *framework_version;
} PythonWorkload;

/* What a native library was linked against. Several may hold at once. */
typedef struct {
    bool rocm, cuda;
} GpuLinks;

GpuLinks gpu_links_of(Strings libraries);
/* The first of the row's `distributions` that is installed, or NULL. */
const PythonPackage *python_package_of(const PythonEnvironment *environment, const IniSection *row);
/* Its [python-package] row, or NULL. */
const IniSection *python_package_row(const char *name);
/* With the local tag that only its version.py may have, as in 2.6.0+cu124. */
const char *python_full_version(const PythonPackage *package);

/* Sets what it was built for, and the versions that go with that. */
void python_describe_build(Workload *workload, const char *site);
/* Adds the per-target wheels as holders of code. */
void python_add_device_wheels(Workload *workload);
/* Sets which packages would mend it, and the commands for that. */
void python_choose_repair(const Survey *survey, const Workload *workload);
