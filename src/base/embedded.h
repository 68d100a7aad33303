/* The rules, data and kernels that the build put into the program. */
#pragma once

typedef struct {
    const char *name;        /* such as rules/gfx.ini */
    const char *start, *end; /* a NUL follows the end */
} EmbeddedFile;

/* Ended by an entry without a name. */
extern const EmbeddedFile embedded_files[];

const EmbeddedFile *embedded_find(const char *name);
