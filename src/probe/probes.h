/* The probes, in the order that the survey runs them. Each says what is, never what is wrong, and
 * may read the facts of those above it. */
#pragma once

#include "probe/survey.h"

void probe_os(Survey *survey);
void probe_system(Survey *survey);
void probe_kernel(Survey *survey);
void probe_gpus(Survey *survey);

void probe_kernel_log(Survey *survey);
void probe_modprobe(Survey *survey);
void probe_installed(Survey *survey);
void probe_driver(Survey *survey);
void probe_rocm(Survey *survey);
void probe_wsl(Survey *survey);
void probe_sources(Survey *survey);
void probe_pins(Survey *survey);
void probe_toolchain(Survey *survey);
void probe_package_names(Survey *survey);
bool probe_workloads(Survey *survey, Error *error);
bool probe_rccl(Survey *survey, Error *error);
void probe_access(Survey *survey);

/* The part of the `rccl` facts that depends on the peers. It reads nothing but facts. */
void plan_rccl_build(Facts *facts);
/* The true targets of the discrete GPUs, or of the integrated ones where there are no others. */
Strings compute_targets(const Facts *facts);

/* What several probes share. */

/* A file that people edit, or NULL. One that is there but cannot be read leaves `kind` incomplete.
 */
const char *read_config(Facts *facts, const char *kind, const char *file);
/* The words of /proc/cmdline before "--", split as the kernel splits them. */
Strings kernel_command_line(Error *error);
/* The modules that amdgpu needs, by the running kernel's modules.dep. */
Strings amdgpu_dependencies(const Facts *facts);
/* The fields of the last mount on that folder or file, for the actor or else for ourselves. */
Strings mount_on(const Survey *survey, const char *path);
/* The package that rules/distros gives under `key`, for this machine's ROCm; or NULL. `detail` is
 * what %major or %gfx stands for. */
const char *package_name(const Survey *survey, const char *key, const char *detail);
/* Whether the file is in one of the distribution's own library folders. */
bool is_system_library(const Survey *survey, const char *real_path);
/* The shortest name that matches in that folder, such as libamdhip64.so.6; or NULL. */
const char *library_in(const char *folder, const char *pattern);
/* The `install` record of the tree that holds this libamdhip64, or NULL. */
Record *install_of(const Facts *facts, const char *runtime);
/* From a ROCm tree's own files, or else from the name of its libamdhip64. */
const char *rocm_version_of(const char *runtime);
const char *hip_version_of(const char *runtime);
