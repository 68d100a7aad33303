/* The errors in a log, and which of their possible causes a machine has. */
#pragma once

#include "diagnose/diagnose.h"
#include "format/pasted.h"
#include "rules/rule.h"

typedef enum { CAUSE_HOLDS, CAUSE_NOT_CHECKED, CAUSE_RULED_OUT } CauseState;

typedef struct {
    const Rule *rule;
    CauseState state;
    const char *reason; /* why it was not checked */
} Cause;

typedef struct {
    const char *line;
    List causes; /* Cause: one for each finding that can lead to this message */
    List roots;  /* Finding: the root causes of those that hold */
} Symptom;

typedef struct {
    List symptoms;     /* Symptom, in the order of the log */
    List roots;        /* Finding: those of all the symptoms, in the order of the judgement */
    List other_errors; /* Finding: root errors that no symptom leads to */
    const IniSection *tracker;
} LogExplanation;

/* `ignore` holds the patterns of IDs that the judgement left out. */
LogExplanation explain_log(const RuleSet *set, const Pasted *log, const Diagnosis *diagnosis,
                           Strings ignore);
