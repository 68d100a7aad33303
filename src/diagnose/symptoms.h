/* The errors in a log, and which of their possible causes a machine has. */
#pragma once

#include "diagnose/diagnose.h"
#include "diagnose/log_clues.h"
#include "rules/rule.h"

typedef enum {
    CAUSE_HOLDS,
    CAUSE_LIKELY, /* the log's program has this error, though no rule ties it to the message */
    CAUSE_NOT_CHECKED,
    CAUSE_RULED_OUT,
} CauseState;

typedef struct {
    const char *id;
    CauseState state;
    const char *reason; /* why it was not checked */
} Cause;

typedef struct {
    const char *start; /* of its line, within the log */
    const char *line;  /* as it is shown */
    List causes;       /* Cause: one for each finding that can lead to this message */
    List roots;        /* Finding: the root causes of those that hold */
} Symptom;

typedef struct {
    List symptoms;     /* Symptom, in the order of the log */
    List roots;        /* Finding: those of all the symptoms, in the order of the judgement */
    List other_errors; /* Finding: root errors that no symptom leads to */
    List programs;     /* Record: the judged workloads that the log or the options name */
    Strings gaps;      /* sentences on what was not looked at; none where all was, and proved */
    const IniSection *tracker;
} LogExplanation;

LogExplanation explain_log(const RuleSet *set, const Pasted *log, const LogClues *clues,
                           const Request *request, const Diagnosis *diagnosis);
/* Whether the log's own program was judged and proved, and nothing is wrong with it. */
bool explanation_clears_set_up(const LogExplanation *explanation);
