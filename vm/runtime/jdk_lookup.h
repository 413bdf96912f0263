// Finding what vm/model/jdk_names.def lists.
#pragma once

#include "vm/model/vm.h"

// One block, which the caller frees.
JdkNames *jdk_names_new(const JavaRelease *release);
void jdk_lookup_create(Vm *vm);

// Whether the VM's release has it, loaded or not.
bool jdk_has_class(const Vm *vm, JdkClass id);
bool jdk_has_field(const Vm *vm, JdkField id);
bool jdk_has_method(const Vm *vm, JdkMethod id);

// The id of a class of the boot loader, or JDK_CLASS_COUNT if it is not listed.
JdkClass jdk_class_id(const Vm *vm, const Symbol *name);
// NULL if the release lacks it.
const char *jdk_class_name(const JdkNames *names, JdkClass id);

// NULL if the file declares all that is listed for its class, or else a message that names a member. The caller frees
// it.
char *jdk_missing_member(const JdkNames *names, const ClassFile *file, JdkClass id);

uint32_t jdk_injected_field_count(const JdkNames *names, JdkClass id);
// Appends them to cls->fields, which has room. Each takes a use of its two symbols.
void jdk_inject_fields(Vm *vm, Class *cls, JdkClass id);
// Enters a class that lacks no member in vm->jdk, with its methods and the fields placed so far.
void jdk_note_class(Vm *vm, Class *cls, JdkClass id);

// Initializes its class. NULL with an exception pending. May collect.
Method *jdk_method(Thread *t, JdkMethod id);
