// Field layout, by HotSpot's rules: primitives from the largest down, then references, each in the smallest hole that
// fits it. Holes after the header and inside superclasses count, unless a class is padded against false sharing.
// Some releases put the references first where that joins them to those of the superclasses.
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/heap/heap.h"
#include "vm/options/options.h"

enum { CONTENDED_PADDING = 128, NOT_CONTENDED = -1, LARGEST_FIELD = 8 };

typedef struct {
    uint32_t offset, size;
} Extent;

typedef struct {
    const Layout *layout;
    Extent *holes; // ascending
    uint32_t end;
    bool fills_holes;
} Packer;

static uint32_t field_size(const Layout *layout, const Field *field) {
    return field->type == TYPE_REFERENCE ? layout->reference_size : basic_type_size(field->type);
}

static bool hole_fits(Extent hole, uint32_t size) {
    return align_up(hole.offset, size) + size <= hole.offset + hole.size;
}

// The highest of the smallest, or NULL.
static Extent *best_hole(const Packer *packer, uint32_t size) {
    Extent *best = NULL;
    for (ptrdiff_t i = 0; i < arrlen(packer->holes); i++) {
        Extent *hole = &packer->holes[i];
        if (hole_fits(*hole, size) && (!best || hole->size <= best->size)) best = hole;
    }
    return best;
}

static uint32_t take_from_hole(Packer *packer, Extent *hole, uint32_t size) {
    uint32_t offset = align_up(hole->offset, size);
    Extent skipped = {hole->offset, offset - hole->offset};
    ptrdiff_t index = hole - packer->holes;
    *hole = (Extent){offset + size, hole->size - skipped.size - size};
    if (skipped.size > 0) arrins(packer->holes, index, skipped);
    return offset;
}

static uint32_t take_at_end(Packer *packer, uint32_t offset, uint32_t size) {
    if (packer->fills_holes && offset > packer->end)
        arrput(packer->holes, ((Extent){packer->end, offset - packer->end}));
    packer->end = offset + size;
    return offset;
}

static void place(Packer *packer, Field *field) {
    uint32_t size = field_size(packer->layout, field);
    Extent *hole = packer->fills_holes ? best_hole(packer, size) : NULL;
    field->offset = hole ? take_from_hole(packer, hole, size) : take_at_end(packer, align_up(packer->end, size), size);
}

// Nothing goes in front of padding, and what follows it is only appended.
static void pad(Packer *packer) {
    packer->end += CONTENDED_PADDING;
    packer->fills_holes = false;
}

// Fields with equal numbers are laid out together. A @Contended field with no group name is alone in its group.
static int32_t contention_group(const Class *cls, const Field *field) {
    if (field_is_static(field) || !field->info || !(field->info->marks & MARK_CONTENDED)) return NOT_CONTENDED;
    if (field->info->contended_group) return field->info->contended_group;
    return UINT16_MAX + 1 + (int32_t)(field - cls->fields);
}

static bool is_in_group(const Class *cls, const Field *field, bool statics, int32_t group) {
    return field_is_static(field) == statics && contention_group(cls, field) == group;
}

static void place_primitives(Packer *packer, Class *cls, bool statics, int32_t group) {
    for (uint32_t size = LARGEST_FIELD; size > 0; size /= 2) {
        for (uint32_t i = 0; i < cls->field_count; i++) {
            Field *field = &cls->fields[i];
            if (field->type == TYPE_REFERENCE || !is_in_group(cls, field, statics, group)) continue;
            if (basic_type_size(field->type) == size) place(packer, field);
        }
    }
}

static void place_references(Packer *packer, Class *cls, bool statics, int32_t group) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        Field *field = &cls->fields[i];
        if (field->type == TYPE_REFERENCE && is_in_group(cls, field, statics, group)) place(packer, field);
    }
}

static void place_instance_group(Packer *packer, Class *cls, int32_t group) {
    place_primitives(packer, cls, false, group);
    place_references(packer, cls, false, group);
}

// Returns whether there were any.
static bool place_contended_groups(Packer *packer, Class *cls) {
    bool any = false;
    for (uint32_t i = 0; i < cls->field_count; i++) {
        int32_t group = contention_group(cls, &cls->fields[i]);
        if (group == NOT_CONTENDED || cls->fields[i].offset != 0) continue;
        pad(packer);
        place_instance_group(packer, cls, group);
        any = true;
    }
    return any;
}

static bool class_is_contended(const Class *cls) { return cls->file && (cls->file->marks & MARK_CONTENDED); }

static int compare_extents(const void *left, const void *right) {
    uint32_t a = ((const Extent *)left)->offset, b = ((const Extent *)right)->offset;
    return (a > b) - (a < b);
}

// Starts the packer off with the header and the fields of all superclasses.
static void inherit(Packer *packer, const Class *super, bool compact_fields) {
    Extent *taken = NULL;
    bool padded = false;
    for (const Class *cls = super; cls; cls = cls->super) {
        padded |= class_is_contended(cls);
        for (uint32_t i = 0; i < cls->field_count; i++) {
            const Field *field = &cls->fields[i];
            if (!field_is_static(field)) arrput(taken, ((Extent){field->offset, field_size(packer->layout, field)}));
            padded |= contention_group(cls, field) != NOT_CONTENDED;
        }
    }
    if (taken) qsort(taken, arrlenu(taken), sizeof *taken, compare_extents);
    for (ptrdiff_t i = 0; i < arrlen(taken); i++) take_at_end(packer, taken[i].offset, taken[i].size);
    arrfree(taken);
    if (!compact_fields) {
        arrclear(packer->holes);
        packer->end = align_up(packer->end, packer->layout->reference_size);
    }
    if (padded) pad(packer);
}

static int compare_offsets(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void list_references(Class *cls) {
    const uint32_t *inherited = cls->super ? cls->super->reference_offsets : NULL;
    for (ptrdiff_t i = 0; i < arrlen(inherited); i++) arrput(cls->reference_offsets, inherited[i]);
    cls->static_reference_count = 0;
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (field->type != TYPE_REFERENCE) continue;
        if (field_is_static(field)) {
            cls->static_reference_count++;
        } else {
            arrput(cls->reference_offsets, field->offset);
        }
    }
    uint32_t *offsets = cls->reference_offsets;
    if (offsets) qsort(offsets, arrlenu(offsets), sizeof *offsets, compare_offsets);
}

static bool ends_with_reference(const Class *cls) {
    const Field *last = NULL;
    for (; cls; cls = cls->super) {
        for (const Field *field = cls->fields; field < cls->fields + cls->field_count; field++)
            if (!field_is_static(field) && (!last || field->offset > last->offset)) last = field;
    }
    return last && last->type == TYPE_REFERENCE;
}

void layout_instance_fields(const Vm *vm, Class *cls) {
    Packer packer = {.layout = &vm->layout, .end = vm->layout.header_size, .fills_holes = true};
    inherit(&packer, cls->super, vm->options->flags.CompactFields);
    if (class_is_contended(cls)) pad(&packer);
    if (vm->release->heap.joins_references && ends_with_reference(cls->super)) {
        place_references(&packer, cls, false, NOT_CONTENDED);
        place_primitives(&packer, cls, false, NOT_CONTENDED);
    } else {
        place_instance_group(&packer, cls, NOT_CONTENDED);
    }
    if (place_contended_groups(&packer, cls) || class_is_contended(cls)) pad(&packer);
    arrfree(packer.holes);
    cls->instance_size = align_up(packer.end, OBJECT_ALIGNMENT);
    list_references(cls);
}

void layout_static_fields(const Vm *vm, Class *cls) {
    const Class *class_class = cls->is_mirror_class ? cls : vm->jdk.classes[CLASS_Class];
    Packer packer = {.layout = &vm->layout, .end = class_class->instance_size};
    place_references(&packer, cls, true, NOT_CONTENDED);
    place_primitives(&packer, cls, true, NOT_CONTENDED);
    arrfree(packer.holes);
    cls->mirror_size = align_up(packer.end, OBJECT_ALIGNMENT);
}
