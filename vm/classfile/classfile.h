// A parsed class file (JVMS 4). Parsing checks the format, so every index here is in range and has the right tag.
// A ClassFile owns all that it points to, and one use of each of its symbols.
#pragma once

#include <stdbool.h>

#include "support/error.h"
#include "vm/classfile/symbol.h"

// Major versions of the format.
typedef enum {
    JAVA_1 = 45,
    JAVA_1_4 = 48,
    JAVA_5,
    JAVA_6,
    JAVA_7,
    JAVA_8,
    JAVA_9,
    JAVA_11 = 55,
    JAVA_12,
    JAVA_16 = 60,
    JAVA_17,
} ClassVersion;

typedef enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
} AccessFlag;

typedef enum {
    CONSTANT_UNUSED = 0,
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT,
    CONSTANT_LONG,
    CONSTANT_DOUBLE,
    CONSTANT_CLASS,
    CONSTANT_STRING,
    CONSTANT_FIELDREF,
    CONSTANT_METHODREF,
    CONSTANT_INTERFACE_METHODREF,
    CONSTANT_NAME_AND_TYPE,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE,
    CONSTANT_DYNAMIC,
    CONSTANT_INVOKE_DYNAMIC,
} ConstantTag;

typedef enum {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} ReferenceKind;

typedef union {
    const Symbol *utf8;
    uint64_t bits; // of an int, float (both zero-extended), long or double
    struct {
        uint16_t first, second; // the entry's one or two items, in the order of JVMS 4.4
    };
} Constant;

// The JDK's annotations that a VM acts on. Only privileged classes have any, but see ParseOptions.
typedef enum {
    MARK_HIDDEN = 1,           // jdk.internal.vm.annotation.Hidden
    MARK_CALLER_SENSITIVE = 2, // jdk.internal.reflect.CallerSensitive
    MARK_LAMBDA_FORM = 4,      // java.lang.invoke.LambdaForm$Compiled
    MARK_CONTENDED = 8,        // jdk.internal.vm.annotation.Contended
} VmMark;

// The body of an attribute as it stands in the file; `bytes` is NULL when the attribute is absent.
typedef struct {
    const uint8_t *bytes;
    uint32_t length;
} Attribute;

typedef struct {
    const uint16_t *items;
    uint16_t count;
    bool present;
} IndexList;

typedef struct {
    const Symbol *name, *descriptor, *signature; // signature may be NULL
    Attribute annotations, type_annotations;
    uint16_t access;
    uint16_t constant_value;  // pool index, or 0
    uint16_t contended_group; // pool index of the group's name, or 0
    uint8_t marks;
} FieldInfo;

typedef struct {
    const Symbol *name, *descriptor, *signature;
    const uint8_t *code; // NULL if native or abstract
    uint32_t code_length;
    uint16_t access, max_stack, max_locals;
    uint8_t marks;
    IndexList exceptions;
    Attribute handlers, stack_map, code_attributes; // parts of Code, read on demand
    Attribute annotations, parameter_annotations, type_annotations, annotation_default, parameters;
} MethodInfo;

typedef struct {
    uint16_t inner, outer, name, access;
} InnerClassInfo;

typedef struct {
    uint16_t method_handle;
    IndexList arguments;
} BootstrapMethod;

typedef struct {
    uint8_t *bytes;
    uint32_t size;
    uint16_t major_version, minor_version, access, this_class;
    const Symbol *name, *super_name;       // "java/lang/String"; super_name is NULL for Object
    const Symbol *source_file, *signature; // or NULL
    uint16_t constant_count, field_count, method_count, inner_class_count, bootstrap_count, component_count;
    uint8_t *tags; // ConstantTag
    Constant *constants;
    IndexList interfaces, nest_members, permitted_subclasses;
    FieldInfo *fields, *components; // components: of the Record attribute
    MethodInfo *methods;
    InnerClassInfo *inner_classes;
    BootstrapMethod *bootstraps;
    uint16_t nest_host, enclosing_class, enclosing_method; // pool indexes, or 0
    Attribute annotations, type_annotations, debug_extension;
    Attribute pool; // the constants' own bytes
    bool is_record;
    uint8_t marks;
    void **blocks; // growable array: the memory behind the tables above
} ClassFile;

typedef struct {
    uint16_t newest_version; // the highest major version that is accepted, or 0 for any
    bool privileged;         // from the boot or platform loader: VmMarks count
    bool may_be_contended;   // -XX:-RestrictContended: MARK_CONTENDED counts in any class
    bool trusted;            // from the JDK's image: the spelling of names need not be checked
    bool enable_preview;     // --enable-preview
    const char *expected;    // the class's name for messages, or NULL
} ParseOptions;

// Why a class was refused: the Java error to throw, such as "java/lang/ClassFormatError", and its message.
typedef struct {
    const char *error_class;
    Error error;
    int32_t release_wanted; // set only for a file that is too new: the release of Java that it is for
} ClassFault;

enum { CLASS_VERSION_OF_RELEASE_0 = 44 }; // a major version is this much above its release of Java

// Copies the bytes. Returns NULL and fills `fault` if they are not a class file of a supported version.
ClassFile *classfile_parse(SymbolTable *symbols, const uint8_t *bytes, size_t size, const ParseOptions *options,
                           ClassFault *fault);
void classfile_free(SymbolTable *symbols, ClassFile *file);

// The source line of a bytecode, or -1.
int32_t method_info_line(const ClassFile *file, const MethodInfo *method, uint32_t bci);
// The name of the variable in a local slot at a bytecode, or NULL.
const Symbol *method_info_local_name(const ClassFile *file, const MethodInfo *method, uint32_t slot, uint32_t bci);

typedef struct {
    uint16_t bci, line;
} LineStart;

typedef struct {
    const Symbol *name, *descriptor, *signature; // signature may be NULL
    uint16_t start, length, slot;
} LocalVariable;

// A method's tables, as growable arrays that the caller frees.
LineStart *method_info_lines(const ClassFile *file, const MethodInfo *method);
LocalVariable *method_info_variables(const ClassFile *file, const MethodInfo *method);

// CONSTANT_UNUSED for an index that is out of range.
static inline ConstantTag constant_tag(const ClassFile *file, uint32_t index) {
    return index < file->constant_count ? (ConstantTag)file->tags[index] : CONSTANT_UNUSED;
}
// The text of a Class, String or MethodType entry.
static inline const Symbol *constant_text(const ClassFile *file, uint16_t index) {
    return file->constants[file->constants[index].first].utf8;
}
// The name and descriptor of a Fieldref, Methodref, InterfaceMethodref, Dynamic or InvokeDynamic entry.
static inline const Symbol *constant_member_name(const ClassFile *file, uint16_t index) {
    return file->constants[file->constants[file->constants[index].second].first].utf8;
}
static inline const Symbol *constant_member_descriptor(const ClassFile *file, uint16_t index) {
    return file->constants[file->constants[file->constants[index].second].second].utf8;
}
