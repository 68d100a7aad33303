#include "machine/survey.h"

#include "host/file.h"

Actor *survey_actor(const Survey *survey, const Record *record)
{
    const Record *user = record_linked(record, "user");
    FOR_EACH (Actor, actor, survey->actors)
        if (actor->record == user)
            return actor;
    return survey->actor;
}

const char *read_config(Facts *facts, const char *kind, const char *file)
{
    Error error;
    const char *text = host_read(file, CONFIG_LIMIT, &error);
    if (!text && !error_is_absence(&error))
        facts_set_incomplete(facts, kind, error.message);
    return text;
}
