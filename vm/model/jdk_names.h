// Ids for the classes, fields and methods that jdk_names.def lists, and what the VM has found for them.
#pragma once

#include "vm/model/value.h"

typedef enum {
#define JDK_CLASS(id, ...) CLASS_##id,
#include "vm/model/jdk_names.def"
    JDK_CLASS_COUNT
} JdkClass;

typedef enum {
#define JDK_FIELD(cls, name, ...) FIELD_##cls##_##name,
#define JDK_STATIC(cls, name, ...) FIELD_##cls##_##name,
#define JDK_INJECTED(cls, name, ...) FIELD_##cls##_##name,
#include "vm/model/jdk_names.def"
    JDK_FIELD_COUNT
} JdkField;

typedef enum {
#define JDK_OPTIONAL_FIELD(cls, name, ...) OPTIONAL_FIELD_##cls##_##name,
#include "vm/model/jdk_names.def"
    JDK_OPTIONAL_FIELD_COUNT
} JdkOptionalField;

typedef enum {
#define JDK_METHOD(cls, id, ...) METHOD_##cls##_##id,
#include "vm/model/jdk_names.def"
    JDK_METHOD_COUNT
} JdkMethod;

// The names that one release gives them.
typedef struct JdkNames JdkNames;

// Filled in as each class is loaded, so a field's offset is known whenever an instance exists.
typedef struct {
    JdkNames *names;
    Class *classes[JDK_CLASS_COUNT]; // NULL until loaded
    uint32_t offsets[JDK_FIELD_COUNT];
    Method *methods[JDK_METHOD_COUNT];                      // NULL until loaded
    const Field *optional_fields[JDK_OPTIONAL_FIELD_COUNT]; // NULL also if this update of the JDK lacks it
} Jdk;
