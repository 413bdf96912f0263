// Field layout, by HotSpot's rules: primitives from the largest down, then references, each in the smallest hole that
// fits it. Holes after the header and inside superclasses count, unless a class is padded against false sharing.
// Some releases put the references first where that joins them to those of the superclasses.
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/heap/heap.h"
#include "vm/options/options.h"
#include "vm/sizing/packer.h"

enum { NOT_CONTENDED = -1 };

static uint32_t field_size(const Layout *layout, const Field *field) {
    return field->type == TYPE_REFERENCE ? layout->reference_size : basic_type_size(field->type);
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

static void place_primitives(const Layout *layout, Packer *packer, Class *cls, bool statics, int32_t group) {
    for (uint32_t size = LARGEST_FIELD; size > 0; size /= 2) {
        for (uint32_t i = 0; i < cls->field_count; i++) {
            Field *field = &cls->fields[i];
            if (field->type == TYPE_REFERENCE || !is_in_group(cls, field, statics, group)) continue;
            if (basic_type_size(field->type) == size) field->offset = packer_place(packer, field_size(layout, field));
        }
    }
}

static void place_references(const Layout *layout, Packer *packer, Class *cls, bool statics, int32_t group) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        Field *field = &cls->fields[i];
        if (field->type == TYPE_REFERENCE && is_in_group(cls, field, statics, group))
            field->offset = packer_place(packer, field_size(layout, field));
    }
}

static void place_instance_group(const Layout *layout, Packer *packer, Class *cls, int32_t group) {
    place_primitives(layout, packer, cls, false, group);
    place_references(layout, packer, cls, false, group);
}

// Returns whether there were any.
static bool place_contended_groups(const Layout *layout, Packer *packer, Class *cls) {
    bool any = false;
    for (uint32_t i = 0; i < cls->field_count; i++) {
        int32_t group = contention_group(cls, &cls->fields[i]);
        if (group == NOT_CONTENDED || cls->fields[i].offset != 0) continue;
        packer_pad(packer);
        place_instance_group(layout, packer, cls, group);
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
static void inherit(const Layout *layout, Packer *packer, const Class *super, bool compact_fields) {
    Extent *taken = NULL;
    bool padded = false;
    for (const Class *cls = super; cls; cls = cls->super) {
        padded |= class_is_contended(cls);
        for (uint32_t i = 0; i < cls->field_count; i++) {
            const Field *field = &cls->fields[i];
            if (!field_is_static(field)) arrput(taken, ((Extent){field->offset, field_size(layout, field)}));
            padded |= contention_group(cls, field) != NOT_CONTENDED;
        }
    }
    if (taken) qsort(taken, arrlenu(taken), sizeof *taken, compare_extents);
    for (ptrdiff_t i = 0; i < arrlen(taken); i++) packer_append(packer, taken[i].offset, taken[i].size);
    arrfree(taken);
    if (!compact_fields) {
        arrclear(packer->holes);
        packer->end = align_up(packer->end, layout->reference_size);
    }
    if (padded) packer_pad(packer);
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
    Packer packer = {.end = vm->layout.header_size, .fills_holes = true};
    inherit(&vm->layout, &packer, cls->super, vm->options->flags.CompactFields);
    if (class_is_contended(cls)) packer_pad(&packer);
    if (vm->release->heap.joins_references && ends_with_reference(cls->super)) {
        place_references(&vm->layout, &packer, cls, false, NOT_CONTENDED);
        place_primitives(&vm->layout, &packer, cls, false, NOT_CONTENDED);
    } else {
        place_instance_group(&vm->layout, &packer, cls, NOT_CONTENDED);
    }
    if (place_contended_groups(&vm->layout, &packer, cls) || class_is_contended(cls)) packer_pad(&packer);
    arrfree(packer.holes);
    cls->instance_size = align_up(packer.end, OBJECT_ALIGNMENT);
    list_references(cls);
}

void layout_static_fields(const Vm *vm, Class *cls) {
    const Class *class_class = cls->is_mirror_class ? cls : vm->jdk.classes[CLASS_Class];
    Packer packer = {.end = class_class->instance_size};
    place_references(&vm->layout, &packer, cls, true, NOT_CONTENDED);
    place_primitives(&vm->layout, &packer, cls, true, NOT_CONTENDED);
    arrfree(packer.holes);
    cls->mirror_size = align_up(packer.end, OBJECT_ALIGNMENT);
}
