#include "tests/support/jni_library.h"

static void tell(JavaVM *vm, const char *what) {
    JNIEnv *env;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    jclass system = (*env)->FindClass(env, "java/lang/System");
    jmethodID set = (*env)->GetStaticMethodID(env, system, "setProperty",
                                              "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;");
    (*env)->CallStaticObjectMethod(env, system, set, (*env)->NewStringUTF(env, "plugin"),
                                   (*env)->NewStringUTF(env, what));
}

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved IGNORED) {
    tell(vm, "loaded");
    return JNI_VERSION_1_8;
}

JNIEXPORT void JNI_OnUnload(JavaVM *vm, void *reserved IGNORED) { tell(vm, "unloaded"); }
