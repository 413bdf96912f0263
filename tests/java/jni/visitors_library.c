#include "tests/support/jni_library.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#define CLASS Visitors

static JavaVM *vm;
static jobject group;
static pthread_t visitor;
static sem_t gate;
static _Thread_local jint own_count;

JNIEXPORT jint JNI_OnLoad(JavaVM *loading, void *reserved IGNORED) {
    vm = loading;
    sem_init(&gate, 0, 0);
    return JNI_VERSION_1_6;
}

static void *visit(void *unused IGNORED) {
    JNIEnv *env;
    usleep(20000); // every Java thread is blocked by now, as a rule
    if (group) {
        (*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, &(JavaVMAttachArgs){JNI_VERSION_1_6, "guest", group});
    } else {
        (*vm)->AttachCurrentThread(vm, (void **)&env, NULL);
    }
    jclass cls = DO(FindClass, "Visitors");
    DO(MonitorEnter, cls);
    jfieldID gift = DO(GetStaticFieldID, cls, "gift", "Ljava/lang/String;");
    DO(SetStaticObjectField, cls, gift, DO(NewGlobalRef, DO(NewStringUTF, "flowers")));
    DO(CallStaticVoidMethod, cls, DO(GetStaticMethodID, cls, "visited", "()V"));
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

NATIVE(void, invite, jobject wanted) {
    group = DO(NewGlobalRef, wanted);
    pthread_create(&visitor, NULL, visit, NULL);
}
NATIVE(void, seeOff) { pthread_join(visitor, NULL); }
NATIVE(jint, detach) { return (*vm)->DetachCurrentThread(vm); }
NATIVE(jint, count) { return ++own_count; }
NATIVE(void, await) {
    while (sem_wait(&gate) != 0) continue;
}
NATIVE(void, signal) { sem_post(&gate); }

NATIVE(void, spinUntilStopped) {
    jfieldID stopped = DO(GetStaticFieldID, self, "stopped", "Z");
    while (!DO(GetStaticBooleanField, self, stopped)) continue;
}
