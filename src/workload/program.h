/* What the files about programs share. */
#pragma once

#include "workload/workload.h"

/* The row that knows a program by its file's name, or by one of the libraries that it loads. */
const IniSection *program_row_by_name(const char *path);
const IniSection *program_row_by_links(Strings libraries);
/* Whether a row knows the program, or it links the runtime of some back end. */
bool program_is_for_gpu(const char *path, const Actor *actor);
Workload *program_workload(Survey *survey, const IniSection *row, Actor *actor, const char *path);
/* Sets where the program came from, which decides how it is repaired. */
void describe_source(const Survey *survey, const Workload *workload);
