// Classes at run time, with their fields and methods. A Class owns them, and lives until a full collection finds its
// mirror (its java.lang.Class) unreachable. The mirror is its only pointer into the heap: statics and resolved
// constants hang from there. A mirror is kept alive by the instances of its class, by frames running its methods, by
// its component type's mirror, and by each live loader that has the class in its dictionary or as a strong hidden one.
#pragma once

#include "vm/classfile/classfile.h"
#include "vm/classfile/descriptor.h"
#include "vm/model/value.h"

typedef enum { KIND_INSTANCE, KIND_ARRAY, KIND_PRIMITIVE } ClassKind;

typedef enum {
    STATE_DEFINING, // may have no mirror yet; never unloaded
    STATE_LOADED,
    STATE_LINKED,
    STATE_INITIALIZING,
    STATE_INITIALIZED,
    STATE_ERRONEOUS,
} ClassState;

// Which subclass of java.lang.ref.Reference a class descends from.
typedef enum { STRENGTH_NONE, STRENGTH_SOFT, STRENGTH_WEAK, STRENGTH_FINAL, STRENGTH_PHANTOM } ReferenceStrength;

struct Field {
    Class *owner;
    const Symbol *name, *descriptor;
    const FieldInfo *info; // NULL for a field that the VM injects, which reflection does not show
    uint32_t offset;       // in an instance, or for a static in the owner's mirror
    uint16_t access;
    BasicType type;
};

// The signature-polymorphic methods that the interpreter itself carries out, and the rest, which Java code links.
typedef enum {
    POLYMORPHIC_NONE,
    POLYMORPHIC_GENERIC, // MethodHandle.invoke and invokeExact, and VarHandle's access methods
    POLYMORPHIC_INVOKE_BASIC,
    POLYMORPHIC_LINK_STATIC,
    POLYMORPHIC_LINK_SPECIAL,
    POLYMORPHIC_LINK_VIRTUAL,
    POLYMORPHIC_LINK_INTERFACE,
    POLYMORPHIC_LINK_NATIVE, // a call of it is linked to a native method: see NativeLibrary.downcall
} Polymorphic;

enum { NO_VTABLE_INDEX = -1 };

typedef struct Edition Edition;

// A method keeps its address when its class is redefined, and gets new code, `edition` and `info`. What it was before
// lives on as an obsolete copy, which only the frames and sites of the old code refer to.
struct Method {
    Code *code; // NULL until the first call, and in an obsolete copy
    Class *owner;
    const Symbol *name, *descriptor;
    Edition *edition; // whose constants `info` names
    const MethodInfo *info;
    int32_t vtable_index; // NO_VTABLE_INDEX if static, private, a constructor or declared in an interface
    uint32_t native_link; // for vm/foreign: 0 unless a library's function has been found for it
    uint16_t index;       // in owner->methods
    uint16_t access;
    uint16_t argument_slots; // the receiver included
    BasicType return_type;
    Polymorphic polymorphic;
    bool is_constructor;
    bool is_overridden; // by a method of a class that has been loaded
    bool is_relied_on;  // by compiled code, perhaps
    bool is_hidden;     // left out of stack traces: marked so, or declared in a hidden class
    bool is_altered;    // an agent has changed its code, so no intrinsic may stand in for it
    bool ran_before;    // in an earlier edition; or, of an obsolete copy, up to the end of its own
};

// The implementations of one interface's methods, by Method.index; NULL until first selected.
typedef struct {
    Class *interface;
    Method **targets;
} InterfaceTable;

typedef struct Package Package;
typedef struct Resolution Resolution; // one for each constant; see vm/runtime/resolve.h
typedef struct CallSites CallSites;   // see vm/runtime/call_sites.h

// The bytes of a class file, outside the heap.
typedef struct {
    uint8_t *data;
    size_t size;
} ClassBytes;

// One definition of a class's code and constants. Each redefinition adds one, and all last as long as the class.
struct Edition {
    Class *owner;
    ClassFile *file; // its methods are in the order of the owner's
    Method *methods; // the owner's own in the latest edition, and obsolete copies in the others
    Resolution *resolutions;
    CallSites *call_sites;
    ClassBytes base; // what a retransformation starts from; with no data, that is `file`
    uint32_t number; // index into Class.editions
};

enum { EDITION_LIMIT = 1 << 18 };

typedef struct {
    const ClassFile *file;
    uint16_t index;
} PoolEntry;

enum { DISPLAY_SIZE = 8 };

struct Class {
    uint32_t id;             // from 1, never reused
    uint32_t instance_size;  // bytes, header included; for java.lang.Class, that of a mirror with no statics
    uint64_t prototype_mark; // the mark word of a new instance
    Object *mirror;
    Method **vtable;              // growable array
    Class *display[DISPLAY_SIZE]; // the superclass at each depth, itself included; NULL beyond
    uint32_t depth;               // Object has 0
    ClassKind kind;
    ClassState state;
    BasicType type;         // of a primitive class; else TYPE_REFERENCE
    BasicType element_type; // of an array class
    uint8_t element_shift;  // log2 of an array element's size
    bool is_hidden, has_finalizer, is_mirror_class, is_loader_class;
    bool is_weak;    // a hidden class that its loader does not keep alive
    uint16_t access; // as in the class file
    ReferenceStrength strength;

    // Set by the field layout.
    uint32_t *reference_offsets; // growable array, ascending: inherited and injected fields too, and the referent
    uint32_t mirror_size, static_reference_count;

    const Symbol *name;               // "java/lang/String", "[I", "int"; a hidden class's ends in "+0x..."
    ClassFile *file;                  // that of the latest edition; NULL for arrays and primitives
    Loader *loader;                   // the defining one; an array's is its element's
    Package *package;                 // NULL for primitives and their arrays
    Class *super;                     // NULL for Object and primitives; Object for interfaces and arrays
    Class **interfaces;               // growable array: the direct ones
    InterfaceTable *interface_tables; // growable array: every interface it implements or extends
    Class *component;                 // of an array class
    Class *array_class;               // of this one, or NULL if not made yet
    Class *nest_host;                 // NULL until asked for
    Field *fields;                    // in class file order, then the injected ones
    Method *methods;                  // in class file order
    uint32_t field_count, method_count;

    Edition **editions; // growable array, oldest first; NULL for arrays and primitives
    // Reflection sees the first edition's constants, and after them these, which the annotations of later ones name. So
    // an annotation that was fetched before a redefinition can be parsed after it. A growable array.
    PoolEntry *added_constants;
    uint32_t kept_count; // objects in the mirror's `constants` array
    uint32_t kept_cause; // of a failed initialization: 1 + its index among them, or 0
    Thread *initializer; // while STATE_INITIALIZING
    uint64_t metaspace_bytes;

    // Each is NULL, or one block that belongs to the folder of that name and is freed with the class.
    struct ClassTracking *tracking;
    struct ClassVerdicts *escape;
};

static inline bool class_is_interface(const Class *cls) { return cls->access & ACC_INTERFACE; }
static inline bool class_is_array(const Class *cls) { return cls->kind == KIND_ARRAY; }
static inline bool field_is_static(const Field *field) { return field->access & ACC_STATIC; }
static inline bool method_is_static(const Method *method) { return method->access & ACC_STATIC; }
static inline bool method_is_native(const Method *method) { return method->access & ACC_NATIVE; }

// The file that method->info belongs to, which for an obsolete method is not its owner's.
static inline const ClassFile *method_file(const Method *method) { return method->edition->file; }
// The method that calls reach: itself, unless it is obsolete.
static inline Method *method_current(const Method *method) { return &method->owner->methods[method->index]; }

// The latest edition of a class that has a file.
Edition *class_edition(const Class *cls);
// The edition that has this file.
Edition *class_edition_of(const Class *cls, const ClassFile *file);

// Whether an instance of `cls` is also one of `target` (JVMS 6.5, checkcast).
bool class_is_subtype(const Class *cls, const Class *target);
// NULL if the class does not implement or extend the interface.
InterfaceTable *class_interface_table(const Class *cls, const Class *interface);

bool class_is_record(const Class *cls);
// Whether not even reflection may set this final field.
bool field_is_trusted_final(const Field *field);

// The member that the class itself declares, or NULL. A NULL descriptor matches any.
Field *class_declared_field(const Class *cls, const Symbol *name, const Symbol *descriptor);
Method *class_declared_method(const Class *cls, const Symbol *name, const Symbol *descriptor);

// The field at that offset in an instance, or in the class's mirror; or NULL.
const Field *class_field_at(const Class *cls, uint64_t offset, bool is_static);

// The caller frees each result.
char *name_with_dots(const char *name);
char *class_java_name(const Class *cls); // as Class.getName: "a.B$C", "[I"
char *class_type_name(const Class *cls); // as Class.getTypeName: "a.B$C", "int[]"
// As in HotSpot's error messages: "int a.B.f(long, java.lang.String)". `owner` may be NULL.
char *method_spelling(const Class *owner, const Symbol *name, const Symbol *descriptor);
