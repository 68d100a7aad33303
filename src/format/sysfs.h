/* Numbers as the files of /sys spell them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Decimal, or hexadecimal after 0x. Without a key it is the whole text. With one, it is the word
 * after the key on a line such as "ue: 0" or "TOTAL_ERR_COR 12". `text` may be NULL. */
bool sysfs_number(const char *text, const char *key, int64_t *number);
