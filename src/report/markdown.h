/* Markdown, as GitHub reads it. */
#pragma once

#include "diagnose/diagnose.h"

/* One line that renders as the text itself: no markup, link or mention can come from it. */
const char *markdown_text(const char *text);
/* A code span. Not for a table's cell. */
const char *markdown_code(const char *text);

/* A report to paste into an issue. Redact the diagnosis first. */
void report_markdown(const Diagnosis *diagnosis, bool verbose);
