// A box that is wide enough in the whole run is wide enough in at least one part of its stacks. So one pass over the
// parts finds the boxes that may be, and a second adds up just those.
#include "analyzer/html/flame.h"

#include "analyzer/analysis/stacks.h"
#include "analyzer/html/json.h"
#include "support/containers.h"

#include <inttypes.h>
#include <sys/param.h>

// A box has at least one in so many of all bytes. Each part of a long run finds its own, so there it is coarser.
enum { FINEST_GRAIN = 50000, COARSEST_GRAIN = 1000, MAX_DEPTH = 300 };

typedef struct {
    StackBytes total; // the frame's own bytes and its descendants'
    uint32_t first_child, next_sibling;
} Node;

// One box: the frames that run one method under the same callers, or one class that they allocate.
typedef struct Box Box;
struct Box {
    uint64_t key; // twice the index of its name, plus 1 for a class
    StackBytes bytes;
    uint32_t *frames; // growable array, within one part
    Box *callees;     // hash map, in the whole run
};

typedef struct {
    const Stacks *stacks;
    Node *nodes;
    bool is_adding; // in the second pass
} Pass;

static bool is_wide(const Stacks *stacks, StackBytes box, StackBytes all) {
    const uint64_t grain = MAX(FINEST_GRAIN / MAX(arrlenu(stacks->part_starts) - 1, 1), COARSEST_GRAIN);
    for (StackMeasure measure = 0; measure < STACK_MEASURES; measure++) {
        if (box.of[measure] > all.of[measure] / grain) return true;
    }
    return false;
}

static Box *box_of(Box **boxes, uint64_t key) {
    if (hmgeti(*boxes, key) < 0) {
        Box box = {.key = key};
        hmputs(*boxes, box);
    }
    return hmgetp(*boxes, key);
}

// Returns the boxes that lie on `parent`, as a hash map. Recursive calls join the parent's frames as they are met.
static Box *boxes_on(const Pass *pass, Box *parent) {
    Box *boxes = NULL;
    for (size_t i = 0; i < arrlenu(parent->frames); i++) {
        uint32_t frame = parent->frames[i];
        const StackBytes own = pass->stacks->frames[frame].bytes;
        if (own.of[BYTES_ALLOCATED])
            stack_bytes_add(&box_of(&boxes, 2 * (uint64_t)stacks_class(pass->stacks, frame) + 1)->bytes, own);
        for (uint32_t child = pass->nodes[frame].first_child; child; child = pass->nodes[child].next_sibling) {
            uint64_t key = 2 * (uint64_t)stacks_method(pass->stacks, child);
            Box *box = key == parent->key ? parent : box_of(&boxes, key);
            if (box != parent) stack_bytes_add(&box->bytes, pass->nodes[child].total);
            arrput(box->frames, child);
        }
    }
    return boxes;
}

// Takes the frames of `parent`, which is one part's share of `whole`.
static void take_callees(const Pass *pass, Box *parent, Box *whole, int depth) {
    Box *boxes = boxes_on(pass, parent);
    arrfree(parent->frames);
    for (size_t i = 0; i < hmlenu(boxes); i++) {
        Box *box = &boxes[i], *kept = NULL;
        if (pass->is_adding)
            kept = hmgetp_null(whole->callees, box->key);
        else if (is_wide(pass->stacks, box->bytes, pass->nodes[0].total))
            kept = box_of(&whole->callees, box->key);
        if (kept && pass->is_adding) stack_bytes_add(&kept->bytes, box->bytes);
        if (kept && !(box->key & 1) && depth < MAX_DEPTH) take_callees(pass, box, kept, depth + 1);
        arrfree(box->frames);
    }
    hmfree(boxes);
}

typedef struct {
    FILE *out;
    const Stacks *stacks;
    StackBytes all;
    struct {
        uint64_t key;
    } * names; // hash set of the keys of boxes, in order of use
} Listing;

enum { NAME_OF_ROOT, NAME_OF_FOLDED, FIRST_NAME };

static void write_box(FILE *out, int depth, ptrdiff_t name, StackBytes bytes) {
    fprintf(out, "%s[%d,%td,%" PRIu64 ",%" PRIu64 ",%" PRIu64 "]", depth > 0 ? ",\n" : "", depth, name,
            bytes.of[BYTES_ALLOCATED], bytes.of[BYTES_PROMOTED], bytes.of[BYTES_REACHABLE]);
}

// Also frees them. No callee of a narrow box is wide.
static void write_callees(Listing *listing, Box *parent, int depth) {
    for (ptrdiff_t i = 0; i < hmlen(parent->callees); i++) {
        Box *box = &parent->callees[i];
        if (is_wide(listing->stacks, box->bytes, listing->all)) {
            hmputs(listing->names, (typeof(*listing->names)){box->key});
            write_box(listing->out, depth, FIRST_NAME + hmgeti(listing->names, box->key), box->bytes);
        }
        write_callees(listing, box, depth + 1);
    }
    hmfree(parent->callees);
}

static void write_names(const Listing *listing) {
    fputs("\"rall\",\"r" FOLDED_LABEL "\"", listing->out);
    for (size_t i = 0; i < hmlenu(listing->names); i++) {
        const uint64_t key = listing->names[i].key;
        const StackName *name = &listing->stacks->names[key / 2];
        OWNED_TEXT marked = text_format("%c%s", key & 1 ? 'c' : name->value ? 'o' : 'm', name->key);
        fputs(",\n", listing->out);
        json_text(listing->out, marked);
    }
}

// Frames that allocated nothing, and have no descendant that did, are left out.
static Node *link_nodes(const Stacks *stacks) {
    size_t count = arrlenu(stacks->frames);
    Node *nodes = NEW_ARRAY(Node, count);
    for (size_t frame = count; frame-- > 0;) {
        stack_bytes_add(&nodes[frame].total, stacks->frames[frame].bytes);
        if (frame == 0 || nodes[frame].total.of[BYTES_ALLOCATED] == 0) continue;
        Node *parent = &nodes[stacks->frames[frame].parent];
        stack_bytes_add(&parent->total, nodes[frame].total);
        nodes[frame].next_sibling = parent->first_child;
        parent->first_child = (uint32_t)frame;
    }
    return nodes;
}

static void take_parts(Stacks *stacks, Box *root, bool is_adding) {
    for (size_t part = 0; stacks_load_part(stacks, part); part++) {
        Pass pass = {stacks, link_nodes(stacks), is_adding};
        Box share = {.key = root->key};
        arrput(share.frames, 0);
        take_callees(&pass, &share, root, 1);
        if (is_adding) stack_bytes_add(&root->bytes, pass.nodes[0].total);
        free(pass.nodes);
    }
}

void flame_write(FILE *out, Analysis *analysis) {
    Stacks stacks = stacks_open(analysis, true);
    Box root = {.key = UINT64_MAX};
    take_parts(&stacks, &root, false);
    take_parts(&stacks, &root, true);
    Listing listing = {out, &stacks, root.bytes, NULL};
    stack_bytes_add(&root.bytes, stacks.folded_bytes);
    fputs("{\"boxes\":[", out);
    write_box(out, 0, NAME_OF_ROOT, root.bytes);
    write_callees(&listing, &root, 1);
    write_box(out, 1, NAME_OF_FOLDED, stacks.folded_bytes);
    fputs("],\"names\":[", out);
    write_names(&listing);
    fputs("]}", out);
    hmfree(listing.names);
    stacks_free(&stacks);
}
