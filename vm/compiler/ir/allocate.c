// Register allocation by priority: the values that are used most for their length choose first, and the rest lie on the
// C stack. No life is split. Lives are short anyway, since each call ends them all.
#include <stdlib.h>

#include "support/bits.h"
#include "support/fatal.h"
#include "vm/compiler/ir/lifetimes.h"
#include "vm/compiler/ir/passes.h"

// Values that share a Location: a phi and those of its inputs that are never alive together.
typedef struct Bundle Bundle;
struct Bundle {
    Bundle *merged_into;
    const IrNode *node;
    Span *spans;
    float weight, priority;
    Location location;
};

typedef struct {
    IrGraph *graph;
    const Target *target;
    Lifetimes lifetimes;
    Bundle *bundles; // by IrNode.id
    uint64_t **busy; // for each Location, a set of positions, or NULL
    uint64_t *calls; // the positions at which a call_c that is not cold writes
} Allocator;

static Bundle *bundle_of(const Allocator *a, const IrNode *node) {
    Bundle *bundle = &a->bundles[node->id];
    while (bundle->merged_into) bundle = bundle->merged_into;
    return bundle;
}

static bool spans_meet(const Span *x, const Span *y) {
    while (x && y) {
        if (x->to < y->from) {
            x = x->next;
        } else if (y->to < x->from) {
            y = y->next;
        } else {
            return true;
        }
    }
    return false;
}

static Span *spans_joined(Span *x, Span *y) {
    Span *first = NULL, **end = &first;
    while (x && y) {
        Span **earlier = x->from < y->from ? &x : &y;
        *end = *earlier;
        end = &(*earlier)->next;
        *earlier = *end;
    }
    *end = x ? x : y;
    return first;
}

static bool is_float(const IrNode *node) { return node->bank == BANK_FLOAT; }

// Back edges come last among the inputs, and matter most.
static void coalesce(const Allocator *a, const IrNode *phi) {
    for (uint32_t i = phi->input_count; i-- > 0;) {
        if (!ir_is_computed(phi->inputs[i]) || is_float(phi->inputs[i]) != is_float(phi)) continue;
        Bundle *into = bundle_of(a, phi), *other = bundle_of(a, phi->inputs[i]);
        if (into == other || spans_meet(into->spans, other->spans)) continue;
        into->spans = spans_joined(into->spans, other->spans);
        into->weight += other->weight;
        other->merged_into = into;
    }
}

static bool meets(const uint64_t *positions, const Span *span) {
    for (; positions && span; span = span->next) {
        if (bits_any_between(positions, span->from, span->to)) return true;
    }
    return false;
}

static bool take(const Allocator *a, Bundle *bundle, Location location) {
    if (meets(a->busy[location], bundle->spans)) return false;
    if (!a->busy[location]) a->busy[location] = IR_NEW(a->graph, uint64_t, bits_words(a->lifetimes.position_count));
    for (const Span *span = bundle->spans; span; span = span->next)
        bits_add_between(a->busy[location], span->from, span->to);
    bundle->location = location;
    return true;
}

// Most instructions overwrite their first operand.
static bool take_that_of_input(const Allocator *a, Bundle *bundle) {
    const IrNode *input = bundle->node->input_count > 0 ? bundle->node->inputs[0] : NULL;
    if (!ir_is_computed(input) || is_float(input) != is_float(bundle->node)) return false;
    const Location location = bundle_of(a, input)->location;
    return location < a->target->first_spill && take(a, bundle, location);
}

static bool place(const Allocator *a, Bundle *bundle) {
    const Target *target = a->target;
    const bool outlives_c = meets(a->calls, bundle->spans);
    if (!outlives_c && take_that_of_input(a, bundle)) return true;
    const LocationList *list = is_float(bundle->node) ? &target->floats
                               : outlives_c           ? &target->lasting_integers
                                                      : &target->integers;
    for (uint32_t i = 0; i < list->count; i++) {
        if (take(a, bundle, list->items[i])) return true;
    }
    for (Location spill = target->first_spill; spill < target->count; spill++) {
        if (take(a, bundle, spill)) return true;
    }
    return false;
}

static void start_bundles(const Allocator *a, const IrNode *first) {
    for (const IrNode *node = first; node; node = node->next) {
        const Lifetime *life = &a->lifetimes.of[node->id];
        a->bundles[node->id] =
            (Bundle){.node = node, .spans = life->spans, .weight = life->weight, .location = NO_LOCATION};
        if (node->op == IR_call_c && !node->block->is_cold) bits_add(a->calls, life->position + 1);
    }
}

static int by_priority(const void *x, const void *y) {
    const Bundle *first = *(const Bundle *const *)x, *second = *(const Bundle *const *)y;
    if (first->priority != second->priority) return first->priority > second->priority ? -1 : 1;
    return first->node->id < second->node->id ? -1 : 1;
}

static bool place_all(const Allocator *a) {
    enum { BRIEF = 8 }; // lives shorter than this are all alike
    Bundle **queue = IR_NEW(a->graph, Bundle *, a->graph->node_count);
    size_t count = 0;
    for (Bundle *bundle = a->bundles; bundle < a->bundles + a->graph->node_count; bundle++) {
        if (!bundle->spans || bundle->merged_into) continue;
        uint32_t length = 0;
        for (const Span *span = bundle->spans; span; span = span->next) length += span->to - span->from + 1;
        if (length < BRIEF && !place(a, bundle)) return false;
        bundle->priority = bundle->weight / (float)length;
        if (length >= BRIEF) queue[count++] = bundle;
    }
    qsort(queue, count, sizeof *queue, by_priority);
    for (size_t i = 0; i < count; i++) {
        if (!place(a, queue[i])) return false;
    }
    return true;
}

static uint32_t registers_outliving(const Allocator *a, const IrNode *call) {
    uint32_t registers = 0;
    for (Location location = 0; location < a->target->first_spill; location++) {
        const uint64_t *busy = a->busy[location];
        if (busy && location != call->location && bits_have(busy, a->lifetimes.of[call->id].position + 1))
            registers |= UINT32_C(1) << location;
    }
    return registers;
}

static void write_locations(const Allocator *a, IrNode *first) {
    IR_EACH_NODE(node, first) {
        node->location = bundle_of(a, node)->location;
        if (node->op == IR_call_c) node->busy_registers = registers_outliving(a, node);
        CHECK(node->op != IR_call || !registers_outliving(a, node), "a value outlives the call v%u", node->id);
    }
}

bool ir_allocate_locations(IrGraph *graph, const Target *target) {
    Allocator a = {.graph = graph,
                   .target = target,
                   .lifetimes = lifetimes_find(graph),
                   .bundles = IR_NEW(graph, Bundle, graph->node_count),
                   .busy = IR_NEW(graph, uint64_t *, target->count)};
    a.calls = IR_NEW(graph, uint64_t, bits_words(a.lifetimes.position_count));
    IR_EACH_BLOCK(block, graph) {
        start_bundles(&a, block->phis);
        start_bundles(&a, block->first);
    }
    IR_EACH_BLOCK(block, graph) {
        IR_EACH_NODE(phi, block->phis) coalesce(&a, phi);
    }
    if (!place_all(&a)) return false;
    IR_EACH_BLOCK(block, graph) {
        write_locations(&a, block->phis);
        write_locations(&a, block->first);
    }
    return true;
}
