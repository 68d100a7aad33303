/* Most rules do not hold on a given machine, and reading them all would take longer than the rest
 * of a check. So a built-in rule starts as an outline, with only its ID and its `each`, and the
 * rest is compiled as judging comes to need it. That must not happen between an arena's mark and
 * its release. */
#pragma once

#include "rules/rule.h"

/* Only for rules_judge. With a site's files loaded, it is rules_get, which checks everything. */
const RuleSet *rules_outlined(Error *error);
/* These fill in `when`, and all else. They do nothing to a rule that has it. */
void rule_need_condition(Rule *rule);
void rule_need_all(Rule *rule);
