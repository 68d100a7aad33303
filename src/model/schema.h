/* The facts that exist, as data/facts/ declares them. Rules are checked against this list, and a
 * capture holds nothing else. */
#pragma once

#include "base/list.h"
#include "base/map.h"

typedef enum { TYPE_BOOL, TYPE_INT, TYPE_TEXT, TYPE_VERSION, TYPE_LIST } FactType;

/* What a text fact, or an item of a list, may be. */
typedef enum {
    VALUES_ANY,
    VALUES_ENUMERATED, /* "one of": any other value is a mistake */
    VALUES_LISTED,     /* "from": the probes pass over any other, until a site lists it */
} ValueRange;

typedef struct {
    const char *name; /* without its kind */
    const char *description;
    const char *file; /* of data/facts, that declares it */
    FactType type;
    ValueRange range;
    Strings values; /* words, and references that tables/values.h resolves */
    bool internal;  /* a working value, which a site's rules should not rely on */
    size_t index;   /* among its kind's facts */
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

enum { MAX_KINDS = 128 };

List schema_kinds(void);
/* NULL where there is none. */
const Kind *schema_kind(const char *name);
const FactSpec *schema_fact(const Kind *kind, const char *name);
/* Adds a fact, which must be new, before any record of the kind is made. */
FactSpec *schema_add_fact(const char *kind, const char *name, FactType type,
                          const char *description);
const char *fact_type_name(FactType type);
