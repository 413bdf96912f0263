// Making classes from bytes, and unmaking them.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    Loader *loader;
    const Symbol *name;   // the expected one, or NULL; a hidden class takes it in place of its own
    const uint8_t *bytes; // not in the heap
    size_t size;
    Handle protection_domain, class_data; // either slot may be NULL
    Handle source;        // a String that says where the bytes came from, for the log; its slot may be NULL
    Module *image_module; // for a class of the JDK's image, the module that holds it
    bool is_hidden, is_weak;
    bool is_privileged; // the JDK's VM annotations count, whatever the loader
    Class *nest_host;   // of a hidden nestmate, or NULL
    bool is_lookup;     // of the boot loader's own: if the class is defined meanwhile, that one is the result
} ClassDefinition;

// What the agents have made of a class file. The caller frees both.
typedef struct {
    ClassBytes result; // with no data if it is unchanged
    ClassBytes base;   // as in Edition
} Transformed;

// Parses bytes that an agent has given for a class. NULL with an exception pending. May collect.
ClassFile *class_parse_redefinition(Thread *t, const Class *cls, ClassBytes bytes);

// NULL with an exception pending. May collect and switch threads.
Class *class_define(Thread *t, const ClassDefinition *definition);

// For a full collection, once no object, frame or live class refers to it: frees a class and clears its entry in
// Vm.classes. Free the dead classes, in any order, then the dead loaders.
void class_free(Vm *vm, Class *cls);
