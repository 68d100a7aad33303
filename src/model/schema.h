/* The facts that exist, as data/facts/ declares them. Rules are checked against this list, and a
 * capture holds nothing else. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef enum { TYPE_BOOL, TYPE_INT, TYPE_TEXT, TYPE_VERSION, TYPE_LIST } FactType;

typedef struct {
    const char *name; /* without its kind */
    const char *description;
    FactType type;
    size_t index; /* among its kind's facts */
} FactSpec;

/* A kind of record, such as gpu. Every kind has the text fact `id`. */
typedef struct {
    const char *name, *description;
    bool single;   /* its first record is in scope for every rule */
    Strings links; /* the kinds that a record of this one may bring into scope */
    List facts;    /* FactSpec */
    Map by_name;
    size_t index;
} Kind;

enum { MAX_KINDS = 64 };

List schema_kinds(void);
/* NULL where there is none. */
const Kind *schema_kind(const char *name);
const FactSpec *schema_fact(const Kind *kind, const char *name);
const char *fact_type_name(FactType type);
