// Making the objects that natives return. All that returns an object gives NULL with an exception pending, and may
// collect.
#pragma once

#include "vm/natives/native.h"

// Each takes the result of a call that may have collected or thrown, and stores it unless an exception is pending.
// So a run of them chains with &&: `STORE_MADE(t, field, ReflectField_name, string_interned(t, name)) && ...`.
#define STORE_MADE(t, holder, field, made) field_store_made(t, holder, FIELD_##field, made)
bool field_store_made(Thread *t, Handle holder, JdkField field, Object *made);
bool element_store_made(Thread *t, Handle array, int32_t index, Object *made);

// A handle to a zeroed instance of a class listed in jdk_names.def, or to an array of them. On failure it holds NULL.
Handle jdk_instance_new(Thread *t, JdkClass id);
Handle jdk_array_new(Thread *t, JdkClass element, int32_t length);

// A Class[] or a String[] with what a growable array holds.
Object *class_array_new(Thread *t, Class *const *classes);
Object *string_array_new(Thread *t, char *const *texts);

// A ByteBuffer over native memory that it does not own.
Object *direct_buffer_new(Thread *t, uint64_t address, int32_t size);

// These three give NULL, with nothing pending, for what is absent.
Object *string_of_symbol(Thread *t, const Symbol *symbol); // interned
Object *bytes_of_attribute(Thread *t, Attribute attribute);
static inline Object *mirror_of(const Class *cls) { return cls ? cls->mirror : NULL; }
