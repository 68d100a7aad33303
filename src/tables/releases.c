#include "tables/releases.h"

#include "base/text.h"
#include "base/version.h"
#include "tables/tables.h"

const IniSection *release_of(const char *rocm)
{
    return table_row("release", version_head(rocm, 2));
}

const char *release_from_hip(const char *hip)
{
    const char *series = version_head(hip, 2), *build = strings_at(text_fields(hip, '.'), 2);
    if (version_in_series(release_from_code(build), series))
        return release_from_code(build);
    FOR_EACH (const IniSection, release, table_rows("release")) {
        if (!text_equal(ini_get(release, "hip"), series))
            continue;
        FOR_EACH_TEXT (pair, ini_words(release, "builds"))
            if (text_equal(text_after(pair, ":"), build))
                return text_format("%s.%s", row_name(release), text_before(pair, ":"));
        return row_name(release);
    }
    /* HIP and ROCm were numbered alike before 7. */
    return text_contains(series, ".") && version_compare(series, "7") < 0 ? series : NULL;
}

const char *release_from_code(const char *code)
{
    int64_t number = text_integer_or(code, 10, 0);
    if (number >= 10000000 && number <= 99999999)
        number /= 100;
    else if (number < 10000 || number > 99999)
        return NULL;
    return text_format("%d.%d.%d", (int)(number / 10000), (int)(number / 100 % 100),
                       (int)(number % 100));
}
