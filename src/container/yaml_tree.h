/* A YAML file as a tree, through libyaml. Aliases and merge keys are resolved. */
#pragma once

#include "base/text.h"

typedef enum { YAML_NOTHING, YAML_TEXT, YAML_LIST, YAML_MAP } YamlType;

typedef struct {
    YamlType type;
    const char *text; /* NULL unless it is YAML_TEXT */
    const char *key;  /* where it is in a map */
    const char *tag;  /* such as !reset, or NULL */
    List items;       /* YamlNode, of a list or a map */
    const char *file;
    int line;
    size_t weight; /* about its size in bytes with every alias written out */
} YamlNode;

/* A list of the file's documents. An error starts with "FILE:LINE: ". */
const YamlNode *yaml_tree_read(const char *file, Buffer content, Error *error);
/* NULL where `map` is NULL, is no map, or lacks the key. */
const YamlNode *yaml_member(const YamlNode *map, const char *key);
/* The text or the items of a member, where it has any. */
const char *yaml_text(const YamlNode *map, const char *key);
List yaml_items(const YamlNode *map, const char *key);
/* The items of a list, or a text by itself. */
List yaml_one_or_many(const YamlNode *node);
/* An empty node with the other's key, tag and place. */
YamlNode *yaml_like(const YamlNode *other, YamlType type);
/* FILE:LINE */
const char *yaml_place(const YamlNode *node);
