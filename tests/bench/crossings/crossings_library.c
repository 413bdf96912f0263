#include "tests/support/jni_library.h"

#include <string.h>

#define CLASS Crossings

NATIVE(jint, add, jint a, jint b) { return a + b; }

NATIVE(jint, callBack, jint value) {
    static jmethodID twice;
    if (!twice) twice = DO(GetStaticMethodID, self, "twice", "(I)I");
    return DO(CallStaticIntMethod, self, twice, value);
}

NATIVE(jint, read, jbyteArray array) {
    jbyte *bytes = DO(GetPrimitiveArrayCritical, array, NULL);
    const jint found = memchr(bytes, 1, 1 << 20) != NULL;
    DO(ReleasePrimitiveArrayCritical, array, bytes, JNI_ABORT);
    return found;
}

// No two megabytes are alike, or a trace would store only the first.
static void fill(jlong *words, jint round) {
    for (jlong i = 0; i < (1 << 20) / 8; i++) words[i] = (jlong)round << 32 | i % 1000;
}

NATIVE(void, write, jbyteArray array, jint round) {
    jlong *words = DO(GetPrimitiveArrayCritical, array, NULL);
    fill(words, round);
    DO(ReleasePrimitiveArrayCritical, array, words, 0);
}

NATIVE(void, writeDirect, jobject buffer, jint round) { fill(DO(GetDirectBufferAddress, buffer), round); }
