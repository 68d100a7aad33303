/* A workload while it is being examined, and the steps that examine it. */
#pragma once

#include "elf/loader.h"
#include "machine/survey.h"

/* A library, or a set of wheels, that must have code for the GPU. */
typedef struct {
    const char *name;
    Strings targets;
    bool is_rocm; /* part of ROCm, so not rebuilt with the program */
} CodeHolder;

typedef struct {
    Record *record;
    const IniSection *row; /* NULL for an --app that is none of the known ones */
    Actor *actor;
    Strings environment; /* the actor's, with the workload's own library path */
    const char *program; /* what is started, or NULL */
    const char *base;    /* what the row's paths are relative to */
    Strings libraries;   /* what the program then opens */
    ProcessImage *image;
    size_t started;           /* how many of the image's objects came with the program */
    List holders;             /* CodeHolder */
    const char *code_unknown; /* why some holder's targets could not be read */
} Workload;

/* Finds and examines what the request names, or else what is in use. */
bool probe_workloads(Survey *survey, Error *error);
Workload *workload_new(Survey *survey, const IniSection *row, Actor *actor, const char *path);
/* The existing paths for a key's patterns, relative to `base` or to the actor's home (~). */
Strings workload_paths(const IniSection *row, const char *key, const char *base,
                       const Actor *actor);
/* Sets `base`, and from it the row's libraries and library path. */
void workload_locate(Workload *workload, const char *base);

/* The finders. Each gives NULL where the workload is not there; with `in_use`, also where it is
 * there but nothing says that it is meant for the GPU. */
Workload *find_python_workload(Survey *survey, const IniSection *row, const char *environment,
                               bool in_use);
Workload *find_zluda(Survey *survey, const IniSection *row, const char *hint);
/* The Python environment that the path is, or whose interpreter it is; or NULL. */
const char *python_environment_at(const char *path);
/* The librccl that the active environment's PyTorch brings, or NULL. */
const char *python_bundled_rccl(const Survey *survey);
/* Adds the per-target wheels as holders of code. */
void python_add_device_wheels(Workload *workload);

/* Loads it, and records its ROCm libraries and what keeps it from loading. */
void examine_libraries(Survey *survey, Workload *workload);
void add_library_problems(Survey *survey, const Workload *workload);
void examine_code(Workload *workload);
/* Whether every holder has code that loads on the device. */
bool workload_has_code(const Workload *workload, const char *device_id);
/* Adds a `pair` for each GPU that the runtime finds. */
void examine_pairs(Survey *survey, Workload *workload);
/* Once all pairs stand: where an override may go without harming another GPU or workload. */
void place_overrides(Survey *survey);
void choose_wheel(const Survey *survey, const Workload *workload);
void examine_graphics(Survey *survey, Workload *workload);
void examine_display(Survey *survey, const Workload *workload);
/* A list of folders, such as LD_LIBRARY_PATH, without one of them; NULL where it is not on it. */
const char *search_path_without(const char *search_path, const char *folder);
