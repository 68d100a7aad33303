/* The output of `container`. */
#pragma once

#include "container/review.h"
#include "model/json.h"

/* What can be pasted: the flags, with any advice as comments. Else the host's faults. */
void report_container_flags(const Review *review, bool as_compose);
void report_review(const Review *review, bool as_compose, bool verbose);
json_t *report_review_json(const Review *review);
