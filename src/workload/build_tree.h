/* What a CMake build folder says about how it builds. */
#pragma once

#include "model/facts.h"

/* A variable's value in the text of a CMakeCache.txt, or NULL. */
const char *cmake_cached(const char *cache, const char *name);
/* For a program that lies in such a folder: the variables that choose its GPU targets. */
void describe_build_tree(Record *workload, const char *real_path);
