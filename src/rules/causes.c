#include "rules/causes.h"

#include "base/arena.h"
#include "base/text.h"
#include "tables/tables.h"

enum { MAX_CHAIN = 1000 };

typedef struct {
    const char *id;
    List variants; /* Rule */
    enum { UNSEEN, ON_PATH, DONE } state;
} Node;

typedef struct {
    Map by_id;
    List nodes;
    Strings path;
    Error *error;
} Graph;

static bool visit(Graph *graph, Node *node);

static bool follow(Graph *graph, Node *next, const Rule *rule, const IniEntry *entry)
{
    if (!next || text_equal(next->id, rule->id) || next->state == DONE)
        return true;
    if (next->state == UNSEEN && graph->path.count < MAX_CHAIN)
        return visit(graph, next);
    if (next->state == UNSEEN)
        return error_set(graph->error, "%s:%d: a chain of more than %d causes", rule->section->file,
                         entry->line, MAX_CHAIN);
    size_t start = 0;
    while (!text_equal(graph->path.items[start], next->id))
        start++;
    Strings cycle = strings_from(graph->path.items + start, graph->path.count - start);
    return error_set(graph->error, "%s:%d: a cycle of causes: %s -> %s", rule->section->file,
                     entry->line, strings_join(cycle, " -> "), next->id);
}

static bool follow_entry(Graph *graph, const Rule *rule, const IniEntry *entry)
{
    FOR_EACH_TEXT (pattern, text_split(entry->value, ", \t")) {
        if (strpbrk(pattern, "*?[")) {
            FOR_EACH (Node, next, graph->nodes)
                if (text_matches(next->id, pattern) && !follow(graph, next, rule, entry))
                    return false;
        } else if (text_equal(pattern, rule->id)) {
            return error_set(graph->error, "%s:%d: a cycle of causes: %s names itself",
                             rule->section->file, entry->line, pattern);
        } else if (!table_knows_rule(pattern)) {
            return error_set(graph->error, "%s:%d: there is no finding \"%s\"", rule->section->file,
                             entry->line, pattern);
        } else if (!follow(graph, map_get(&graph->by_id, pattern), rule, entry)) {
            return false;
        }
    }
    return true;
}

static bool visit(Graph *graph, Node *node)
{
    node->state = ON_PATH;
    strings_add(&graph->path, node->id);
    FOR_EACH (const Rule, rule, node->variants)
        FOR_EACH (const IniEntry, entry, rule->section->entries)
            if ((text_equal(entry->key, "explains") || text_equal(entry->key, "replaces")) &&
                !follow_entry(graph, rule, entry))
                return false;
    graph->path.count--;
    node->state = DONE;
    return true;
}

bool causes_check(List rules, Error *error)
{
    Graph graph = {.error = error};
    FOR_EACH (const Rule, rule, rules) {
        Node *node = map_get(&graph.by_id, rule->id);
        if (!node) {
            node = NEW(Node);
            node->id = rule->id;
            map_put(&graph.by_id, node->id, node);
            list_add(&graph.nodes, node);
        }
        list_add(&node->variants, rule);
    }
    FOR_EACH (Node, node, graph.nodes)
        if (node->state == UNSEEN && !visit(&graph, node))
            return false;
    return true;
}
