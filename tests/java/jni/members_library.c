#include "tests/support/jni_library.h"

#include <stdarg.h>
#include <stdio.h>

#define CLASS Members
#define ALL "(ZBCSIJFDLjava/lang/String;FFFFFFFD)Ljava/lang/String;"

NATIVE(jdouble, sum, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j, jfloat f, jdouble d, jlong last) {
    return (double)(z + b + c + s + i + j + last) + f + d;
}
NATIVE(jboolean, narrow__Z, jboolean z) { return z ? 0x80 : 0; }
NATIVE(jbyte, narrow___3I, jintArray array) { return (jbyte)(250 + DO(GetArrayLength, array)); }
NATIVE(jfloat, h_000e4lf_1of, jfloat f) { return f / 2; }

static jobject call_with_list(JNIEnv *env, jobject target, jmethodID method, ...) {
    va_list list;
    va_start(list, method);
    jobject result = DO(CallObjectMethodV, target, method, list);
    va_end(list);
    return result;
}

NATIVE(jobject, callAll, jint form) {
    jclass cls = DO(FindClass, "Members");
    jmethodID all = DO(GetMethodID, cls, "all", ALL);
    jstring text = DO(NewStringUTF, "text");
#define ARGUMENTS 1, -2, 'c', -4, 5, (jlong)-6 * 1000000000000, 7.5F, 8.25, text, 1.F, 2.F, 3.F, 4.F, 5.F, 6.F, 7.F, 9.5
    const jvalue values[] = {{.z = 1},    {.b = -2},   {.c = 'c'},  {.s = -4}, {.i = 5},  {.j = -6},
                             {.f = 7.5F}, {.d = 8.25}, {.l = text}, {.f = 1},  {.f = 2},  {.f = 3},
                             {.f = 4},    {.f = 5},    {.f = 6},    {.f = 7},  {.d = 9.5}};
    if (form == 0) return DO(CallObjectMethod, self, all, ARGUMENTS);
    if (form == 1) return call_with_list(env, self, all, ARGUMENTS);
    if (form == 2) return DO(CallObjectMethodA, self, all, values);
    return DO(CallNonvirtualObjectMethod, self, cls, all, ARGUMENTS);
}

// Each field gets what the method of its name returns, and each static what the field then holds.
#define COPY(Type, name, letter)                                                 \
    DO(Set##Type##Field, self, DO(GetFieldID, cls, name, letter),                \
       DO(Call##Type##Method, self, DO(GetMethodID, cls, name, "()" letter)));   \
    DO(SetStatic##Type##Field, cls, DO(GetStaticFieldID, cls, "s" name, letter), \
       DO(Get##Type##Field, self, DO(GetFieldID, cls, name, letter)))
NATIVE(jdouble, copyAll) {
    jclass cls = DO(GetObjectClass, self);
    COPY(Boolean, "z", "Z");
    COPY(Byte, "b", "B");
    COPY(Char, "c", "C");
    COPY(Short, "s", "S");
    COPY(Int, "i", "I");
    COPY(Long, "j", "J");
    COPY(Float, "f", "F");
    COPY(Double, "d", "D");
    COPY(Object, "l", "Ljava/lang/Number;");
    return DO(GetStaticFloatField, cls, DO(GetStaticFieldID, cls, "sf", "F")) +
           DO(CallStaticDoubleMethod, cls, DO(GetStaticMethodID, cls, "twice", "(F)D"), 1.5F);
}

NATIVE(jobject, make, jclass cls, jboolean constructs) {
    return constructs ? DO(NewObject, cls, DO(GetMethodID, cls, "<init>", "(I)V"), 9) : DO(AllocObject, cls);
}

NATIVE(jobject, find, jstring name) {
    char text[64];
    DO(GetStringUTFRegion, name, 0, DO(GetStringLength, name), text);
    return DO(FindClass, text);
}

NATIVE(void, lack, jint what) {
    if (what == 0) DO(GetMethodID, self, "twice", "(F)D");
    if (what == 1) DO(GetStaticMethodID, self, "unheardOfAnywhere", "()V");
    if (what == 2) DO(GetFieldID, self, "i", "J");
    if (what == 3) DO(GetStaticFieldID, self, "i", "I");
    if (what == 4) DO(RegisterNatives, self, &(JNINativeMethod){"twice", "(F)D", Java_Members_lack}, 1);
    if (what == 5) DO(RegisterNatives, self, &(JNINativeMethod){"lack", "()V", Java_Members_lack}, 1);
    if (what == 6) DO(ThrowNew, DO(FindClass, "java/io/IOException"), NULL);
}

NATIVE(jobject, reflect, jobject member, jboolean is_field) {
    return is_field ? DO(ToReflectedField, self, DO(FromReflectedField, member), 0)
                    : DO(ToReflectedMethod, self, DO(FromReflectedMethod, member), 0);
}

NATIVE(jstring, relate, jclass first, jclass second) {
    char text[64];
    jclass super = DO(GetSuperclass, first);
    snprintf(text, sizeof text, "%d %d %d %d %d", DO(IsAssignableFrom, first, second), DO(IsSameObject, super, second),
             super == NULL, DO(IsInstanceOf, first, second),
             DO(IsSameObject, DO(GetModule, first), DO(GetModule, second)));
    return DO(NewStringUTF, text);
}

NATIVE(jobject, define, jobject loader, jbyteArray file) {
    jbyte *bytes = DO(GetByteArrayElements, file, NULL);
    jclass cls = DO(DefineClass, NULL, loader, bytes, DO(GetArrayLength, file));
    DO(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
    return cls;
}

static jint registered(JNIEnv *env, jclass cls IGNORED) { return DO(GetVersion); }

NATIVE(void, register, jclass cls, jboolean wanted) {
    if (wanted) DO(RegisterNatives, cls, &(JNINativeMethod){"version", "()I", registered}, 1);
    if (!wanted) DO(UnregisterNatives, cls);
}

NATIVE(jint, recurse, jint depth) {
    return DO(CallStaticIntMethod, self, DO(GetStaticMethodID, self, "recurse", "(I)I"), depth + 1);
}

// The exception outlasts other calls.
NATIVE(void, rethrow, jobject task, jboolean describes) {
    DO(CallVoidMethod, task, DO(GetMethodID, DO(FindClass, "java/lang/Runnable"), "run", "()V"));
    jthrowable thrown = DO(ExceptionOccurred);
    DO(DeleteLocalRef, task);
    if (describes) DO(ExceptionDescribe);
    if (describes && !DO(ExceptionCheck)) DO(Throw, thrown);
}

NATIVE(jint, lock, jobject object, jboolean enters) {
    return enters ? DO(MonitorEnter, object) : DO(MonitorExit, object);
}

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved IGNORED) {
    JavaVM *created;
    JNIEnv *env;
    jsize count;
    const int is_known = JNI_GetCreatedJavaVMs(&created, 1, &count) == JNI_OK && count == 1 && created == vm;
    return is_known && (*vm)->GetEnv(vm, (void **)&env, 0x7f0000) == JNI_EVERSION ? JNI_VERSION_1_8 : JNI_ERR;
}
