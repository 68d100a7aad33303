/* Opens files of /sys quickly. A device's attributes are read one after another, and the way to
 * their folder leads through several links. So the last few folders stay open. */
#pragma once

typedef enum {
    ATTRIBUTE_OPEN,
    ATTRIBUTE_ABSENT, /* errno says so too */
    ATTRIBUTE_OTHER,  /* no plain file, or an error: the general way will say which */
} AttributeState;

AttributeState attribute_open(const char *path, int *fd);
/* For when devices may have come or gone since the last read. */
void attribute_forget_folders(void);
