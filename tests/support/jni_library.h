// What a test's native library is written with. It defines CLASS, whose natives they are.
#pragma once

#include <jni.h>

#define IGNORED __attribute__((unused))
#define JOINED(cls, name) Java_##cls##_##name
#define FUNCTION_OF(cls, name) JOINED(cls, name)
// `self` is the receiver, or the class.
#define NATIVE(Type, name, ...) \
    JNIEXPORT Type FUNCTION_OF(CLASS, name)(JNIEnv * env IGNORED, jobject self IGNORED __VA_OPT__(, ) __VA_ARGS__)
#define DO(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)
