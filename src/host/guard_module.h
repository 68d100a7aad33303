/* The variables through which host/guard.c instructs its module. */
#pragma once

#define GUARD_SELF "ROCDOCTOR_GUARD_SELF" /* rocdoctor's own file */
#define GUARD_NOTE "ROCDOCTOR_GUARD_NOTE" /* where to write the path of a refused file */
