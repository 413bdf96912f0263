#include "tests/support/jni_library.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLASS Contents

static void run(JNIEnv *env, jobject task) {
    DO(CallVoidMethod, task, DO(GetMethodID, DO(GetObjectClass, task), "run", "()V"));
}

NATIVE(jobjectArray, spell, jstring text, jint start) {
    jobjectArray results = DO(NewObjectArray, 5, DO(GetObjectClass, text), text);
    const jsize length = DO(GetStringLength, text);
    const char *utf = DO(GetStringUTFChars, text, NULL);
    DO(SetObjectArrayElement, results, 0, DO(NewStringUTF, utf));
    char part[64];
    snprintf(part, sizeof part, "%zu %d", strlen(utf), DO(GetStringUTFLength, text));
    DO(ReleaseStringUTFChars, text, utf);
    DO(SetObjectArrayElement, results, 1, DO(NewStringUTF, part));
    const jchar *units = DO(GetStringChars, text, NULL);
    DO(SetObjectArrayElement, results, 2, DO(NewString, units, length));
    DO(ReleaseStringChars, text, units);
    jchar region[2];
    DO(GetStringRegion, text, start, 2, region);
    if (DO(ExceptionCheck)) return NULL;
    DO(SetObjectArrayElement, results, 3, DO(NewString, region, 2));
    DO(GetStringUTFRegion, text, start, 2, part);
    DO(SetObjectArrayElement, results, 4, DO(NewStringUTF, part));
    return results;
}

#define DOUBLED(Type, type, letter)                                  \
    NATIVE(jarray, doubled___3##letter, jarray array) {              \
        type values[2];                                              \
        DO(Get##Type##ArrayRegion, array, 1, 2, values);             \
        if (DO(ExceptionCheck)) return NULL;                         \
        jarray result = DO(New##Type##Array, 3);                     \
        DO(Set##Type##ArrayRegion, result, 0, 2, values);            \
        type *elements = DO(Get##Type##ArrayElements, result, NULL); \
        elements[2] = (type)(elements[0] + elements[1]);             \
        DO(Release##Type##ArrayElements, result, elements, 0);       \
        return result;                                               \
    }
DOUBLED(Boolean, jboolean, Z)
DOUBLED(Byte, jbyte, B)
DOUBLED(Char, jchar, C)
DOUBLED(Short, jshort, S)
DOUBLED(Int, jint, I)
DOUBLED(Long, jlong, J)
DOUBLED(Float, jfloat, F)
DOUBLED(Double, jdouble, D)

NATIVE(void, commitThenAbort, jintArray array) {
    jint *elements = DO(GetIntArrayElements, array, NULL);
    elements[0] = 1;
    DO(ReleaseIntArrayElements, array, elements, JNI_COMMIT);
    elements[1] = 2;
    DO(ReleaseIntArrayElements, array, elements, JNI_ABORT);
}

NATIVE(jobject, store, jobjectArray array, jint index, jobject value) {
    DO(SetObjectArrayElement, array, index, value);
    return DO(ExceptionCheck) ? NULL : DO(GetObjectArrayElement, array, index);
}

// Both regions are on one array, and Java stores next to them meanwhile.
NATIVE(void, critical, jbyteArray array, jobject task) {
    jbyte *from = DO(GetPrimitiveArrayCritical, array, NULL), *to = DO(GetPrimitiveArrayCritical, array, NULL);
    to[0] = 5;
    run(env, task);
    to[2] = (jbyte)(from[0] + 1);
    DO(ReleasePrimitiveArrayCritical, array, to, JNI_ABORT);
    DO(ReleasePrimitiveArrayCritical, array, from, JNI_ABORT);
}

static jobject strong;
static jweak weak;

NATIVE(void, keep, jobject first, jobject second) {
    DO(DeleteGlobalRef, strong);
    DO(DeleteWeakGlobalRef, weak);
    strong = DO(NewGlobalRef, first);
    weak = DO(NewWeakGlobalRef, second);
}
NATIVE(jobject, kept, jboolean is_weak) { return is_weak ? weak : strong; }

NATIVE(jobject, inFrames, jobject task) {
    DO(PushLocalFrame, 4);
    jobject survivor = DO(NewStringUTF, "survivor");
    for (int i = 0; i < 100000; i++) DO(NewLocalRef, survivor);
    survivor = DO(PopLocalFrame, survivor);
    run(env, task);
    return survivor;
}

NATIVE(jlong, increment, jobject buffer) {
    unsigned char *bytes = DO(GetDirectBufferAddress, buffer);
    const jlong capacity = DO(GetDirectBufferCapacity, buffer);
    for (jlong i = 0; bytes && i < capacity; i++) bytes[i]++;
    return capacity;
}

NATIVE(jobject, allocate, jint size) { return DO(NewDirectByteBuffer, calloc((size_t)size, 1), size); }

NATIVE(jlong, mallocLong, jlong value) { return (jlong)memcpy(malloc(sizeof value), &value, sizeof value); }
NATIVE(jlong, position, jint descriptor) { return lseek(descriptor, 0, SEEK_CUR); }

NATIVE(void, copyDescriptor, jobject from, jobject to) {
    jfieldID number = DO(GetFieldID, DO(GetObjectClass, from), "fd", "I");
    DO(SetIntField, to, number, dup(DO(GetIntField, from, number)));
}
