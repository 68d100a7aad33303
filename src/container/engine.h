/* What rocdoctor asks of Docker or Podman. It never pulls an image. */
#pragma once

#include "host/process.h"

/* NULL passes too. */
bool engine_is_known(const char *engine, Error *error);
/* The number of a running container's first process. Without `engine`, each that is installed is
 * asked. */
const char *engine_container_pid(const char *engine, const char *container, Error *error);
/* The engine, of the same ones, that has the image. */
const char *engine_with_image(const char *engine, const char *image, Error *error);
/* Runs this program with those arguments in a new container, and captures what it prints. */
const Process *engine_run_self(const char *engine, Strings flags, const char *image,
                               Strings arguments, Error *error);
