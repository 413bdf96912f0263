// The bytecode verifier (JVMS 4.10).
#pragma once

#include "vm/classfile/classfile.h"

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_FAILED } Answer;

// What the verifier must ask about other classes. A question may load a class, and so collect and switch threads.
// ANSWER_FAILED means that loading failed and the asker's own error is pending.
typedef struct Hierarchy Hierarchy;
struct Hierarchy {
    Answer (*is_interface)(Hierarchy *self, const Symbol *name);
    // Stores the name of the direct superclass, or NULL for Object.
    Answer (*superclass)(Hierarchy *self, const Symbol *name, const Symbol **super_name);
    // Whether the member, looked up from `owner`, is protected and declared in another run-time package.
    Answer (*is_foreign_protected)(Hierarchy *self, const Symbol *owner, const Symbol *name, const Symbol *descriptor);
};

// Returns false if the class is refused. `fault->error_class` is then NULL if a question failed.
bool verify_class(SymbolTable *symbols, const ClassFile *file, Hierarchy *hierarchy, ClassFault *fault);
