// Ids for the classes, fields and methods that jdk_names.def lists, and what the VM has found for them.
#pragma once

#include "vm/model/value.h"

typedef enum {
#define JDK_CLASS(id, name) CLASS_##id,
#include "vm/model/jdk_names.def"
    JDK_CLASS_COUNT
} JdkClass;

typedef enum {
#define JDK_FIELD(cls, name) FIELD_##cls##_##name,
#define JDK_INJECTED(cls, name, descriptor) FIELD_##cls##_##name,
#include "vm/model/jdk_names.def"
    JDK_FIELD_COUNT
} JdkField;

typedef enum {
#define JDK_METHOD(cls, id, name, descriptor) METHOD_##cls##_##id,
#include "vm/model/jdk_names.def"
    JDK_METHOD_COUNT
} JdkMethod;

// Filled in as each class is loaded, so a field's offset is known whenever an instance exists.
typedef struct {
    Class *classes[JDK_CLASS_COUNT];   // NULL until loaded
    uint32_t offsets[JDK_FIELD_COUNT]; // 0 until loaded, or if this update of the JDK has no such field
    Method *methods[JDK_METHOD_COUNT]; // NULL likewise
} Jdk;
