#include "vm/inspect/snapshot/heap_graph.h"

#include "vm/tracking/collections.h"
#include "vm/tracking/edges.h"

typedef struct {
    HeapGraph *graph;
    uint32_t *queue;
    uint32_t length, current;
    size_t edges;
} Search;

static uint32_t node_of(const HeapGraph *graph, const Object *object) {
    return life_index(&graph->tracker->shown, object);
}

static void reach(void *context, Object *object) {
    Search *search = context;
    const uint32_t node = node_of(search->graph, object);
    search->edges++;
    if (search->graph->parent[node]) return;
    search->graph->parent[node] = search->current;
    search->queue[search->length++] = node;
}

// A lasting root waits for its rank with this parent, which keeps other paths from running through it.
#define WAITING UINT32_MAX

static void start_from_rank(Search *search, RootRank rank) {
    const HeapGraph *graph = search->graph;
    for (const NamedRoot *root = graph->roots; root < graph->roots + arrlen(graph->roots); root++) {
        const uint32_t node = node_of(graph, root->object);
        if (root->rank != rank || (graph->parent[node] && graph->parent[node] != WAITING)) continue;
        graph->parent[node] = search->queue[search->length++] = node;
    }
}

// Breadth first from each rank of roots in turn. Returns the number of references.
static size_t find_paths(HeapGraph *graph) {
    Search search = {.graph = graph, .queue = NEW_ARRAY(uint32_t, graph->tracker->life_count)};
    for (const NamedRoot *root = graph->roots; root < graph->roots + arrlen(graph->roots); root++)
        if (root_is_lasting(root)) graph->parent[node_of(graph, root->object)] = WAITING;
    uint32_t done = 0;
    for (RootRank rank = 0; rank < RANK_COUNT; rank++) {
        start_from_rank(&search, rank);
        while (done < search.length) {
            search.current = search.queue[done++];
            edges_visit(graph->tracker->vm, heap_graph_object(graph, search.current), reach, &search);
        }
    }
    free(search.queue);
    return search.edges;
}

typedef struct {
    const HeapGraph *graph;
    uint32_t *next;
} Listing;

static void list_edge(void *context, Object *target) {
    Listing *listing = context;
    *listing->next++ = node_of(listing->graph, target);
}

static Digraph list_edges(const HeapGraph *graph, size_t references) {
    const uint32_t count = graph->tracker->life_count;
    const Digraph edges = {count, NEW_ARRAY(size_t, (size_t)count + 1),
                           NEW_ARRAY(uint32_t, references + arrlenu(graph->roots) + 1)};
    Listing listing = {graph, edges.targets};
    for (ptrdiff_t i = 0; i < arrlen(graph->roots); i++) *listing.next++ = node_of(graph, graph->roots[i].object);
    for (uint32_t node = 1; node < count; node++) {
        edges.first_edge[node] = (size_t)(listing.next - edges.targets);
        if (graph->parent[node]) edges_visit(graph->tracker->vm, heap_graph_object(graph, node), list_edge, &listing);
    }
    edges.first_edge[count] = (size_t)(listing.next - edges.targets);
    return edges;
}

static uint64_t size_of(const void *context, uint32_t node) {
    const Tracker *tracker = context;
    return life_size(tracker, &tracker->shown.lives[node]);
}

HeapGraph heap_graph_build(Vm *vm) {
    HeapGraph graph = {
        .tracker = vm->tracker, .roots = roots_gather(vm), .parent = NEW_ARRAY(uint32_t, vm->tracker->life_count)};
    const Digraph edges = list_edges(&graph, find_paths(&graph));
    graph.dominators = dominators_find(&edges, size_of, vm->tracker);
    free(edges.first_edge);
    free(edges.targets);
    return graph;
}

void heap_graph_free(HeapGraph *graph) {
    arrfree(graph->roots);
    free(graph->parent);
    free(graph->dominators.dominator);
    free(graph->dominators.retained);
}
