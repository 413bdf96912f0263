#define CLASS ThroughC
#include "tests/support/jni_library.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

NATIVE(void, setUnguarded) { DO(SetIntField, self, DO(GetFieldID, DO(GetObjectClass, self), "unguarded", "I"), 1); }
NATIVE(void, lock) { pthread_mutex_lock(&mutex); }
NATIVE(void, unlock) { pthread_mutex_unlock(&mutex); }
