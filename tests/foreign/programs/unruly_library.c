#include "tests/support/jni_library.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLASS Unruly

static int *volatile nowhere;
static jobject stale;

static void *crash(void *unused IGNORED) {
    *nowhere = 1;
    return NULL;
}

static void *leave(void *unused IGNORED) { exit(6); }

static void *borrow(void *borrowed) {
    JNIEnv *env = borrowed;
    return DO(FindClass, "Unruly");
}

static void on_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    pthread_create(&thread, NULL, body, argument);
    pthread_join(thread, NULL);
}

NATIVE(void, crash) { crash(NULL); }
NATIVE(void, crashApart) { on_thread(crash, NULL); }
NATIVE(void, abort) { abort(); }
NATIVE(void, fatal) { DO(FatalError, "gives\033up"); }
NATIVE(void, exit) { exit(5); }
NATIVE(void, exitApart) { on_thread(leave, NULL); }

NATIVE(void, remember) { stale = DO(NewStringUTF, "gone"); }
NATIVE(void, stale) { DO(GetStringLength, stale); }
NATIVE(void, wrongType) { DO(GetArrayLength, self); }
NATIVE(void, wrongField) { DO(SetStaticLongField, self, DO(GetStaticFieldID, self, "name", "Ljava/lang/String;"), 1); }
NATIVE(void, wrongValue) {
    DO(SetStaticObjectField, self, DO(GetStaticFieldID, self, "name", "Ljava/lang/String;"), self);
}
NATIVE(jobject, wrongResult) { return self; }
NATIVE(void, wrongId) { DO(CallStaticVoidMethod, self, NULL); }
NATIVE(void, wrongPointer) { DO(SetIntArrayRegion, DO(NewIntArray, 4), 0, 4, nowhere); }
NATIVE(void, wrongRelease) { DO(ReleaseStringUTFChars, DO(NewStringUTF, ""), "never lent"); }
NATIVE(void, wrongThread) { on_thread(borrow, env); }

NATIVE(void, print) {
    static const char direct[] = "written\n";
    if (write(STDOUT_FILENO, direct, strlen(direct)) < 0) abort();
    puts("buffered");
}

NATIVE(void, flood) {
    for (int i = 0; i < 30000; i++) puts("a line of the flood");
    fflush(stdout);
}

NATIVE(void, hoard, jobject object) { DO(NewGlobalRef, object); }

NATIVE(void, flushTinyNumbers) {
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
}

NATIVE(jobject, answer) { return DO(NewStringUTF, "the library's own words"); }
