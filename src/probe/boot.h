/* The boot loader's configuration: the `boot` facts. */
#pragma once

#include "probe/survey.h"

void probe_boot(Survey *survey);
