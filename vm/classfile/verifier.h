// The bytecode verifier (JVMS 4.10).
#pragma once

#include "vm/classfile/classfile.h"

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_FAILED } Answer;

// What the verifier must ask about other classes. A question may load a class, and so collect and switch threads.
// ANSWER_FAILED means that loading failed and the asker's own error is pending.
typedef struct Hierarchy Hierarchy;
struct Hierarchy {
    Answer (*is_interface)(Hierarchy *self, const Symbol *name);
    // Loads `ancestor` first. A class is a subclass of itself.
    Answer (*is_subclass)(Hierarchy *self, const Symbol *name, const Symbol *ancestor);
    // Stores the name of the nearest class that both are subclasses of.
    Answer (*common_superclass)(Hierarchy *self, const Symbol *first, const Symbol *second, const Symbol **common);
    // Whether `owner` names a superclass of the class being verified, and the member, looked up from there, is
    // protected and declared in another run-time package.
    Answer (*is_foreign_protected)(Hierarchy *self, const Symbol *owner, const Symbol *name, const Symbol *descriptor);
};

// Returns false if the class is refused. `fault->error_class` is then NULL if a question failed.
bool verify_class(SymbolTable *symbols, const ClassFile *file, Hierarchy *hierarchy, ClassFault *fault);
