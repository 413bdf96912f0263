// Finding classes by name (JVMS 5.3). Unless it says otherwise, each function may collect and switch threads, and
// returns NULL with an exception pending. The caller keeps the loader's object alive.
#pragma once

#include "vm/model/vm.h"

// `name` is "a/B" or an array's descriptor. If there is no such class, throws ClassNotFoundException.
Class *class_find(Thread *t, Loader *loader, const Symbol *name);
// The same, but throws NoClassDefFoundError, as resolution does.
Class *class_load(Thread *t, Loader *loader, const Symbol *name);
// The class of the field descriptor (or "V") that starts at `text`.
Class *class_load_type(Thread *t, Loader *loader, const char *text);
// The classes of a method descriptor's parameters, as a Class[].
Object *class_load_parameters(Thread *t, Loader *loader, const char *method_descriptor);
// Returns NULL with nothing pending if the boot loader has no such class.
Class *class_find_boot(Thread *t, const Symbol *name);
// What the loader has already defined or initiated, or NULL. Never collects or throws.
Class *class_find_loaded(const Loader *loader, const Symbol *name);

Class *class_array_of(Thread *t, Class *component);

// A class listed in jdk_names.def: loaded, initialized, or the class of arrays of it.
Class *jdk_class_loaded(Thread *t, JdkClass id);
Class *jdk_class(Thread *t, JdkClass id);
Class *jdk_array_class(Thread *t, JdkClass id);
