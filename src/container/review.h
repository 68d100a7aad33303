/* Judges containers before they run: their files or command, against this host. */
#pragma once

#include "container/container_review.h"
#include "model/finding.h"

typedef struct {
    const Survey *survey;
    const char *engine;   /* as the user chose it, or NULL */
    ContainerFlags flags; /* for that engine, or the usual one */
    List specs;           /* ContainerSpec: all that were read */
    List reviewed;        /* those of them that use the GPU */
    Strings unread;       /* why each file that they name was not read */
    Judgement judgement;
} Review;

/* Looks at the host, and sets the root. */
Review *review_start(const Request *request, const char *engine, Error *error);
/* Compose files, Dockerfiles, or folders that hold them, read outside the root. A compose file
 * merges into the project before it, and a folder starts a new one. */
bool review_add_files(Review *review, Strings paths, Error *error);
bool review_add_command(Review *review, Strings words, Error *error);
/* With nothing added, it judges the flags themselves. */
bool review_judge(Review *review, Error *error);
