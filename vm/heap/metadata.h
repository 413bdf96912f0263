// The pointers into the heap that classes, loaders and modules hold. A young collection treats them as roots; a full
// one treats them as weak, and unloads what it did not reach.
#pragma once

#include "vm/model/vm.h"

// The ids of those whose object may be young.
typedef struct {
    uint32_t *classes, *loaders, *modules; // growable arrays
    uint32_t loaders_seen, modules_seen;   // higher ids are new since the latest collection
} YoungMetadata;

void young_metadata_add_class(YoungMetadata *young, const Class *cls);
void young_metadata_free(YoungMetadata *young);

// Visits each slot that may point into young, once, and forgets those that then point into old.
void metadata_visit_young(Heap *heap, RootVisitor *visitor);
// Visits every slot, once, and notes those that then point into young.
void metadata_visit_all(Heap *heap, RootVisitor *visitor);
// After marking: frees the classes and loaders whose objects are not marked.
void metadata_unload(Heap *heap);
