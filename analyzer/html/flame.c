// A box that is wide enough in the whole run is wide enough in at least one part of its stacks. So one pass over the
// parts finds the boxes that may be, and a second adds up just those.
#include "analyzer/html/flame.h"

#include "support/containers.h"
#include "support/quote.h"

#include <inttypes.h>

enum { NARROWEST_BOX_IN = 1000, MAX_DEPTH = 300 }; // a box has at least 1 in 1000 of all bytes

typedef struct {
    uint64_t total; // the frame's own bytes and its descendants'
    uint32_t first_child, next_sibling;
} Node;

// One box: the frames that run one method under the same callers, or one class that they allocate.
typedef struct Box Box;
struct Box {
    uint64_t key; // twice the index of its name, plus 1 for a class
    uint64_t bytes;
    uint32_t *frames; // growable array, within one part
    Box *callees;     // hash map, in the whole run
};

typedef struct {
    const Stacks *stacks;
    Node *nodes;
    bool is_adding; // in the second pass
} Pass;

static void write_box(FILE *out, const char *name, const char *kind, int depth, uint64_t start, uint64_t bytes) {
    fprintf(out, "<div class=%s data-box=%d,%" PRIu64 ",%" PRIu64 " data-size=\"%s\">", kind, depth, start, bytes,
            format_bytes((int64_t)bytes).text);
    quote_html(out, name);
    fputs("</div>\n", out);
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
        uint64_t own = pass->stacks->frames[frame].bytes;
        if (own) box_of(&boxes, 2 * (uint64_t)stacks_class(pass->stacks, frame) + 1)->bytes += own;
        for (uint32_t child = pass->nodes[frame].first_child; child; child = pass->nodes[child].next_sibling) {
            uint64_t key = 2 * (uint64_t)stacks_method(pass->stacks, child);
            Box *box = key == parent->key ? parent : box_of(&boxes, key);
            if (box != parent) box->bytes += pass->nodes[child].total;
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
        else if (box->bytes > pass->nodes[0].total / NARROWEST_BOX_IN)
            kept = box_of(&whole->callees, box->key);
        if (kept && pass->is_adding) kept->bytes += box->bytes;
        if (kept && !(box->key & 1) && depth < MAX_DEPTH) take_callees(pass, box, kept, depth + 1);
        arrfree(box->frames);
    }
    hmfree(boxes);
}

static int widest_first(const void *left, const void *right) {
    const Box *a = left;
    const Box *b = right;
    if (a->bytes != b->bytes) return a->bytes > b->bytes ? -1 : 1;
    return a->key < b->key ? -1 : 1;
}

// Also frees them.
static void write_callees(FILE *out, const Stacks *stacks, Box *parent, uint64_t narrowest, int depth, uint64_t start) {
    size_t count = hmlenu(parent->callees);
    if (count > 0) qsort(parent->callees, count, sizeof(Box), widest_first);
    for (size_t i = 0; i < count; i++) {
        Box *box = &parent->callees[i];
        if (box->bytes >= narrowest)
            write_box(out, stacks->names[box->key / 2].key, box->key & 1 ? "type" : "call", depth, start, box->bytes);
        write_callees(out, stacks, box, narrowest, depth + 1, start);
        start += box->bytes;
    }
    hmfree(parent->callees);
}

// Frames that allocated nothing, and have no descendant that did, are left out.
static Node *link_nodes(const Stacks *stacks) {
    size_t count = arrlenu(stacks->frames);
    Node *nodes = NEW_ARRAY(Node, count);
    for (size_t frame = count; frame-- > 0;) {
        nodes[frame].total += stacks->frames[frame].bytes;
        if (frame == 0 || nodes[frame].total == 0) continue;
        Node *parent = &nodes[stacks->frames[frame].parent];
        parent->total += nodes[frame].total;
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
        if (is_adding) root->bytes += pass.nodes[0].total;
        free(pass.nodes);
    }
}

void flame_write(FILE *out, Stacks *stacks) {
    Box root = {.key = UINT64_MAX};
    take_parts(stacks, &root, false);
    take_parts(stacks, &root, true);
    uint64_t total = root.bytes + stacks->folded_bytes;
    write_box(out, "all", "rest", 0, 0, total);
    write_callees(out, stacks, &root, total / NARROWEST_BOX_IN + 1, 1, 0);
    if (stacks->folded_bytes) write_box(out, FOLDED_LABEL, "rest", 1, root.bytes, stacks->folded_bytes);
}
