// Replacing a method's translation: every change to a Method.code that was set happens here. Java cannot tell, unless
// the class is redefined: every translation spends the same ticks and keeps the same objects alive.
// Nothing here collects or switches threads.
#pragma once

#include "vm/model/code.h"

// All later calls of the method run code that is watched that closely, or as closely as interpreter_watch says. Frames
// that are in the old code follow (migration.h), and it is freed some time after the last has left.
// Returns false, and changes nothing, for a method that has not run, or whose code counts its warmth for
// -XX:+DoEscapeAnalysis: that count decides when Java sees allocations go.
bool method_retranslate(Vm *vm, Method *method, CodeWatch watch);
// The same for every method that is not watched as interpreter_watch now says, at little more than the cost of one.
void methods_rewatch(Vm *vm);

typedef struct {
    Class *cls;
    ClassFile *file; // as edition_replace takes it
    ClassBytes base; // as in Edition; the class takes over both
} Redefinition;

// Sets vm->may_redefine. From then on no frame enters the code of -XX:+DoEscapeAnalysis, which has no way back from
// what it assumed of its callees.
void redefinition_allow(Vm *vm);
// Gives each class a new edition, all at once. Running frames keep their code, whose Code.method becomes the obsolete
// copy; every later call gets the new.
void classes_redefine(Vm *vm, const Redefinition *redefinitions, size_t count);

// For -XX:+RetranslateOften: changes each of the thread's innermost methods between the fast and the plain translation.
void retranslate_for_testing(Thread *t);
