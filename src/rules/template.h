/* Text with {fact} or {fact|filter} in it. {{ and }} stand for braces. */
#pragma once

#include "rules/scope.h"

typedef struct Template Template;

const Template *template_parse(const char *text, KindSet kinds, Error *error);
/* NULL where the template is NULL or a fact in it has no value. */
const char *template_fill(const Template *template, const Scope *scope);
/* The same, with "?" for such a fact. */
const char *template_fill_anyway(const Template *template, const Scope *scope);
/* Once for each item of the first list in it that has no filter; else as template_fill. */
Strings template_fill_each(const Template *template, const Scope *scope);
