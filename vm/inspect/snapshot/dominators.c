// Most of it works on *numbers*: the places of the nodes in a depth-first order, from 1, which is the entry's.
#include "vm/inspect/snapshot/dominators.h"

#include "support/containers.h"

typedef struct {
    uint32_t count;   // of the nodes reached
    uint32_t *number; // by node; 0 if it is not reached
    uint32_t *node;   // by number
    uint32_t *parent; // by number, in the search's tree
} Order;

// The way back is the tree itself, so a list of millions needs no stack.
static Order search(const Digraph *graph) {
    const size_t room = (size_t)graph->count + 1;
    Order order = {1, NEW_ARRAY(uint32_t, room), NEW_ARRAY(uint32_t, room), NEW_ARRAY(uint32_t, room)};
    uint32_t *edges_taken = NEW_ARRAY(uint32_t, room);
    order.number[0] = 1;
    for (uint32_t at = 1; at;) {
        const uint32_t node = order.node[at];
        const size_t edge = graph->first_edge[node] + edges_taken[at]++;
        if (edge == graph->first_edge[node + 1]) {
            at = order.parent[at];
        } else if (!order.number[graph->targets[edge]]) {
            order.parent[++order.count] = at;
            at = order.number[graph->targets[edge]] = order.count;
            order.node[at] = graph->targets[edge];
        }
    }
    free(edges_taken);
    return order;
}

// In numbers, with its edges turned round. Those of the search's tree are left out, and most of a heap's are such.
static Digraph reversed(const Digraph *graph, const Order *order) {
    Digraph back = {order->count + 1, NEW_ARRAY(size_t, (size_t)order->count + 2), NULL};
    for (int32_t is_filling = 0; is_filling <= 1; is_filling++) {
        for (uint32_t node = 0; node < graph->count; node++) {
            const uint32_t from = order->number[node];
            for (size_t edge = graph->first_edge[node]; from && edge < graph->first_edge[node + 1]; edge++) {
                const uint32_t to = order->number[graph->targets[edge]];
                if (order->parent[to] == from) continue;
                if (is_filling)
                    back.targets[--back.first_edge[to]] = from;
                else
                    back.first_edge[to]++;
            }
        }
        if (is_filling) break;
        for (uint32_t to = 1; to <= back.count; to++) back.first_edge[to] += back.first_edge[to - 1];
        back.targets = NEW_ARRAY(uint32_t, back.first_edge[back.count] + 1);
    }
    return back;
}

// The numbers that are done, each under an ancestor, with the least semidominator on the way up to that.
typedef struct {
    uint32_t *ancestor, *least;
    uint32_t *path; // growable array
} Forest;

// The least semidominator among `from` and those of its ancestors that are above `current`. It shortens the path.
static uint32_t least_above(Forest *forest, uint32_t from, uint32_t current) {
    if (from <= current) return from;
    for (uint32_t at = from; forest->ancestor[at] > current; at = forest->ancestor[at]) arrput(forest->path, at);
    while (arrlen(forest->path) > 0) {
        const uint32_t at = arrpop(forest->path), above = forest->ancestor[at];
        if (forest->least[above] < forest->least[at]) forest->least[at] = forest->least[above];
        forest->ancestor[at] = forest->ancestor[above];
    }
    return forest->least[from];
}

static uint32_t *find_semidominators(const Digraph *graph, const Order *order) {
    const size_t room = (size_t)order->count + 1;
    Digraph back = reversed(graph, order);
    Forest forest = {memory_copy(order->parent, room * sizeof(uint32_t)), NEW_ARRAY(uint32_t, room), NULL};
    uint32_t *semi = NEW_ARRAY(uint32_t, room);
    for (uint32_t at = order->count; at > 1; at--) {
        semi[at] = order->parent[at];
        for (size_t edge = back.first_edge[at]; edge < back.first_edge[at + 1]; edge++) {
            const uint32_t least = least_above(&forest, back.targets[edge], at);
            if (least < semi[at]) semi[at] = least;
        }
        forest.least[at] = semi[at];
    }
    free(back.first_edge);
    free(back.targets);
    free(forest.ancestor);
    free(forest.least);
    arrfree(forest.path);
    return semi;
}

// A dominator is the first of the parent's dominators, itself included, that is not past the semidominator. A long list
// whose elements are in an array too would make that climb quadratic, so each number also has a jump (Myers, 1983).
static void turn_parents_into_dominators(Order *order, const uint32_t *semi) {
    uint32_t *dominator = order->parent;
    uint32_t *jump = NEW_ARRAY(uint32_t, (size_t)order->count + 1),
             *depth = NEW_ARRAY(uint32_t, (size_t)order->count + 1);
    jump[1] = 1;
    for (uint32_t at = 2; at <= order->count; at++) {
        uint32_t above = dominator[at];
        while (above > semi[at]) above = jump[above] > semi[at] ? jump[above] : dominator[above];
        dominator[at] = above;
        depth[at] = depth[above] + 1;
        const uint32_t far = jump[above];
        jump[at] = depth[above] - depth[far] == depth[far] - depth[jump[far]] ? jump[far] : above;
    }
    free(jump);
    free(depth);
}

Dominators dominators_find(const Digraph *graph, NodeSize *size_of, const void *context) {
    Order order = search(graph);
    uint32_t *semi = find_semidominators(graph, &order);
    free(order.number);
    turn_parents_into_dominators(&order, semi);
    free(semi);
    const Dominators found = {NEW_ARRAY(uint32_t, graph->count), NEW_ARRAY(uint64_t, graph->count)};
    for (uint32_t at = order.count; at > 1; at--) {
        const uint32_t node = order.node[at], dominator = order.node[order.parent[at]];
        found.dominator[node] = dominator;
        found.retained[node] += size_of(context, node);
        found.retained[dominator] += found.retained[node];
    }
    free(order.node);
    free(order.parent);
    return found;
}
