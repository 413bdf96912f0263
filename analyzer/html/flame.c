#include "analyzer/html/flame.h"

#include "analyzer/analysis/scope.h"
#include "analyzer/output/escape.h"
#include "schemas/support/containers.h"

#include <inttypes.h>

enum { NARROWEST_BOX_IN = 1000, MAX_DEPTH = 300 }; // a box has at least 1 in 1000 of all bytes

typedef struct {
    uint64_t total; // the frame's own bytes and its descendants'
    uint32_t first_child, next_sibling;
} Node;

typedef struct {
    FILE *out;
    const Stacks *stacks;
    Node *nodes;
    uint64_t narrowest;
} Flame;

// One box: the frames that run one method under the same callers, or one class that they allocate.
typedef struct {
    uint64_t key; // twice the index of its name, plus 1 for a class
    uint64_t bytes;
    uint32_t *frames; // growable array
} Box;

static void write_box(FILE *out, const char *name, const char *kind, int depth, uint64_t start, uint64_t bytes) {
    fprintf(out, "<div class=%s data-box=%d,%" PRIu64 ",%" PRIu64 " data-size=\"%s\">", kind, depth, start, bytes,
            format_bytes((int64_t)bytes).text);
    escape_html(out, name);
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
static Box *boxes_on(const Flame *flame, Box *parent) {
    Box *boxes = NULL;
    for (size_t i = 0; i < arrlenu(parent->frames); i++) {
        uint32_t frame = parent->frames[i];
        uint64_t own = flame->stacks->frames[frame].bytes;
        if (own) box_of(&boxes, 2 * (uint64_t)stacks_class(flame->stacks, frame) + 1)->bytes += own;
        for (uint32_t child = flame->nodes[frame].first_child; child; child = flame->nodes[child].next_sibling) {
            uint64_t key = 2 * (uint64_t)stacks_method(flame->stacks, child);
            Box *box = key == parent->key ? parent : box_of(&boxes, key);
            if (box != parent) box->bytes += flame->nodes[child].total;
            arrput(box->frames, child);
        }
    }
    return boxes;
}

static int widest_first(const void *left, const void *right) {
    const Box *a = left;
    const Box *b = right;
    if (a->bytes != b->bytes) return a->bytes > b->bytes ? -1 : 1;
    return a->key < b->key ? -1 : 1;
}

static void write_callees(const Flame *flame, Box *parent, int depth, uint64_t start) {
    Box *boxes = boxes_on(flame, parent);
    size_t count = hmlenu(boxes);
    arrfree(parent->frames);
    if (count > 0) qsort(boxes, count, sizeof *boxes, widest_first);
    for (size_t i = 0; i < count; i++) {
        Box *box = &boxes[i];
        bool is_class = box->key & 1;
        if (box->bytes >= flame->narrowest) {
            write_box(flame->out, flame->stacks->names[box->key / 2].key, is_class ? "type" : "call", depth, start,
                      box->bytes);
            if (!is_class && depth < MAX_DEPTH) write_callees(flame, box, depth + 1, start);
        }
        start += box->bytes;
        arrfree(box->frames);
    }
    hmfree(boxes);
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

void flame_write(FILE *out, const Stacks *stacks) {
    Node *nodes = link_nodes(stacks);
    uint64_t total = nodes[0].total + stacks->folded_bytes;
    Flame flame = {out, stacks, nodes, total / NARROWEST_BOX_IN + 1};
    Box root = {.key = UINT64_MAX};
    arrput(root.frames, 0);
    write_box(out, "all", "rest", 0, 0, total);
    write_callees(&flame, &root, 1, 0);
    if (stacks->folded_bytes) write_box(out, FOLDED_LABEL, "rest", 1, nodes[0].total, stacks->folded_bytes);
    free(nodes);
}
