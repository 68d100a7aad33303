/* Whether a new shell really gets a variable that was written. It runs the user's start-up files,
 * as that user. */
#pragma once

#include "fix/proof.h"

/* PROOF_PASSED too where no shell reads the fix's files. */
Proof fresh_shell_proof(const Diagnosis *diagnosis, const Fix *fix, const char **detail);
