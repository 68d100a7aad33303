/* A Python and the packages that it would import, read from files. No Python is started. */
#pragma once

#include "base/map.h"
#include "python/package.h"

/* What made the environment, and so what may change it. */
typedef enum {
    PYTHON_PIP,
    PYTHON_UV,
    PYTHON_CONDA,
    PYTHON_UV_PROJECT,
    PYTHON_PIXI,
    PYTHON_POETRY,
    PYTHON_MANAGED, /* the system's, or another that forbids pip */
} PythonTool;

typedef struct PythonEnvironment {
    const char *folder;      /* of a virtual or conda environment; else NULL */
    const char *interpreter; /* NULL where there is none */
    const char *broken;      /* why the interpreter cannot import these packages, or NULL */
    const char *version;     /* such as 3.12, or NULL */
    const char *base;        /* the prefix of the Python itself */
    const char *project;     /* the folder of the lock file that decides its packages, or NULL */
    PythonTool tool;
    Strings sites; /* where imports come from, first choice first */
    List packages; /* PythonPackage, without those that an earlier site hides */
    Map by_name;
} PythonEnvironment;

/* Whose Python it is. */
typedef struct {
    Strings variables;
    const char *home;
} PythonUser;

/* The one that `python3` starts for this user. Never NULL. */
PythonEnvironment *python_active(PythonUser user);
/* From an environment's folder, an interpreter, a script that names one, or a project's folder.
 * NULL for any other path. */
PythonEnvironment *python_at(const char *path, PythonUser user);
/* The folder of the environment that belongs to a project, or NULL. */
const char *python_of_project(const char *project, PythonUser user);

const PythonPackage *python_package(const PythonEnvironment *environment, const char *name);
/* The first whose name matches a pattern, in the order of the patterns. */
const PythonPackage *python_package_matching(const PythonEnvironment *environment,
                                             Strings patterns);
/* The folder that the module would be imported from, or NULL. */
const char *python_site_of(const PythonEnvironment *environment, const char *module);
/* The name of its [python-tool] row. */
const char *python_tool_name(PythonTool tool);
