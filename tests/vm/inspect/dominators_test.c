#include "support/memory.h"
#include "tests/support/unit.h"
#include "vm/inspect/snapshot/dominators.h"

#include <stdbool.h>

enum { MOST_NODES = 60, MOST_EDGES_OF_NODE = 4, NO_NODE = MOST_NODES };

static uint64_t size_of(const void *context, uint32_t node) {
    (void)context;
    return 16 + 8 * (node % 7);
}

static void mark(const Digraph *graph, uint32_t node, uint32_t removed, bool *reached) {
    if (node == removed || reached[node]) return;
    reached[node] = true;
    for (size_t edge = graph->first_edge[node]; edge < graph->first_edge[node + 1]; edge++)
        mark(graph, graph->targets[edge], removed, reached);
}

static bool is_above(const Dominators *found, uint32_t above, uint32_t node) {
    while (node && node != above) node = found->dominator[node];
    return node == above;
}

// A node dominates just those that are lost without it.
static void check_by_removing_each_node(const Digraph *graph) {
    const Dominators found = dominators_find(graph, size_of, NULL);
    bool reachable[MOST_NODES] = {0};
    mark(graph, 0, NO_NODE, reachable);
    for (uint32_t removed = 1; removed < graph->count; removed++) {
        bool left[MOST_NODES] = {0};
        mark(graph, 0, removed, left);
        uint64_t lost = 0;
        for (uint32_t node = 1; node < graph->count; node++) {
            if (!reachable[node]) continue;
            assert_int_equal(is_above(&found, removed, node), !left[node]);
            if (!left[node]) lost += size_of(NULL, node);
        }
        assert_int_equal(found.retained[removed], lost);
    }
    free(found.dominator);
    free(found.retained);
}

static uint32_t draw(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33) % limit;
}

static void random_graphs_agree_with_brute_force(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int32_t round = 0; round < 3000; round++) {
        size_t first_edge[MOST_NODES + 1] = {0};
        uint32_t targets[MOST_NODES * MOST_EDGES_OF_NODE];
        const Digraph graph = {2 + draw(&seed, MOST_NODES - 1), first_edge, targets};
        const uint32_t reach = round % 2 ? graph.count : 6; // near edges make deep trees
        for (uint32_t node = 0; node < graph.count; node++) {
            first_edge[node + 1] = first_edge[node] + draw(&seed, MOST_EDGES_OF_NODE) + (round % 3 == 0);
            for (size_t edge = first_edge[node]; edge < first_edge[node + 1]; edge++)
                targets[edge] = (node + graph.count - 2 + draw(&seed, reach)) % graph.count;
        }
        check_by_removing_each_node(&graph);
    }
}

// The nodes from 1 to LENGTH are a list, whose last points to as many again, which the entry points to as well.
static void a_long_list_takes_neither_stack_nor_quadratic_time(void **state) {
    (void)state;
    enum { LENGTH = 1000000, COUNT = 2 * LENGTH + 1 };
    const Digraph graph = {COUNT, NEW_ARRAY(size_t, COUNT + 1), NEW_ARRAY(uint32_t, 3 * LENGTH)};
    size_t edges = 0;
    for (uint32_t node = 0; node < COUNT; node++) {
        if (node < LENGTH) graph.targets[edges++] = node + 1;
        if (node == 0 || node == LENGTH)
            for (uint32_t shared = LENGTH + 1; shared < COUNT; shared++) graph.targets[edges++] = shared;
        graph.first_edge[node + 1] = edges;
    }
    const Dominators found = dominators_find(&graph, size_of, NULL);
    for (uint32_t node = 1; node < COUNT; node++)
        assert_int_equal(found.dominator[node], node <= LENGTH ? node - 1 : 0);
    free(found.dominator);
    free(found.retained);
    free(graph.first_edge);
    free(graph.targets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_agree_with_brute_force),
        cmocka_unit_test(a_long_list_takes_neither_stack_nor_quadratic_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
