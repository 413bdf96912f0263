#include "vm/races/roles.h"

#include "support/fatal.h"
#include "support/text.h"

#include <fnmatch.h>
#include <string.h>

// Whether one of the patterns fits. They are separated by spaces, and a star in one stands for any text.
static bool fits(const char *patterns, const Symbol *name) {
    for (const char *next = patterns; *next; next += strspn(next, " ")) {
        const size_t length = strcspn(next, " "), fixed = strcspn(next, "* ");
        if (strncmp(next, name->text, fixed) == 0) {
            OWNED_TEXT pattern = text_format("%.*s", (int)length, next);
            if (fnmatch(pattern, name->text, 0) == 0) return true;
        }
        next += length;
    }
    return false;
}

#define LOCKS "java/util/concurrent/locks/"
#define INVOKE "java/lang/invoke/"

// The first row that fits counts.
static const struct {
    const char *classes, *methods;
    Role role;
} method_roles[] = {
    {"*", "<clinit>", ROLE_MACHINERY},
    {"java/lang/Thread", "start0", ROLE_START},
    {"java/lang/Thread", "isAlive", ROLE_ASK_ALIVE},
    {"java/lang/Thread", "<init> start exit nextThreadNum genThreadName setDaemon setPriority", ROLE_MACHINERY},
    {"java/lang/ThreadGroup", "add* remove thread*", ROLE_MACHINERY},
    {"java/lang/ThreadBuilders*", "*", ROLE_MACHINERY},
    {"java/util/concurrent/Executors$DefaultThreadFactory", "*", ROLE_MACHINERY},
    {"java/lang/ThreadLocal", "nextHashCode", ROLE_MACHINERY},
    {"java/util/concurrent/ThreadLocalRandom", "localInit", ROLE_MACHINERY},
    {"java/lang/VirtualThread", "start", ROLE_START_VIRTUAL},
    {"java/lang/VirtualThread", "afterDone afterTerminate getAndClearInterrupt", ROLE_SIGNAL},
    {"java/lang/VirtualThread", "<init> *park* *ark*Permit *Yield yield* sleepNanos *mount *Continuation cancel*",
     ROLE_MACHINERY},
    {"jdk/internal/misc/ThreadFlock", "onExit", ROLE_SIGNAL},
    {"jdk/internal/vm/*ThreadContainer*", "onExit remove", ROLE_MACHINERY},
    {"sun/nio/ch/Poller", "*", ROLE_MACHINERY},
    {"java/lang/Shutdown", "shutdown", ROLE_SHUT_DOWN},
    {"java/lang/ref/Reference", "getAndClearReferencePendingList", ROLE_TAKE_CLEARED},
    {"java/lang/ref/Finalizer", "register", ROLE_MACHINERY},
    {"java/lang/ClassLoader jdk/internal/loader/* java/security/SecureClassLoader", "loadClass* defineClass*",
     ROLE_MACHINERY},
    {"java/lang/Class", "reflectionData privateGet*", ROLE_MACHINERY},
    {"java/lang/reflect/*", "acquire*Accessor", ROLE_MACHINERY},
    {INVOKE "MethodType " INVOKE "MethodTypeForm " INVOKE "MethodHandles$Lookup " INVOKE "MemberName* " INVOKE
            "LambdaFormEditor* " INVOKE "InvokerBytecodeGenerator " INVOKE "ClassSpecializer*",
     "*", ROLE_MACHINERY},
    {"jdk/internal/misc/Unsafe", "loadFence", ROLE_ACQUIRE_FENCE},
    {"jdk/internal/misc/Unsafe", "storeFence storeStoreFence", ROLE_RELEASE_FENCE},
    {"jdk/internal/misc/Unsafe", "fullFence", ROLE_FULL_FENCE},
    {"jdk/internal/misc/Unsafe", "get* put* compareAnd* weakCompareAnd*", ROLE_UNSAFE},
    {LOCKS "AbstractOwnableSynchronizer", "setExclusiveOwnerThread", ROLE_SET_OWNER},
    {LOCKS "ReentrantReadWriteLock$ReadLock", "lock lockInterruptibly", ROLE_LOCK_SHARED},
    {LOCKS "ReentrantReadWriteLock$ReadLock", "unlock", ROLE_UNLOCK_SHARED},
    {LOCKS "StampedLock", "tryOptimisticRead", ROLE_BEGIN_OPTIMISM},
    {LOCKS "StampedLock", "validate *Lock *LockInterruptibly", ROLE_END_OPTIMISM},
    {"java/util/concurrent/atomic/* " INVOKE "* sun/misc/Unsafe jdk/internal/misc/ScopedMemoryAccess", "*",
     ROLE_ACCESSOR},
    {"java/util/concurrent/*", "*", ROLE_CONCURRENT},
};

static MemoryOrder unsafe_order(const Symbol *name) {
    if (fits("*Acquire", name)) return ORDER_ACQUIRE;
    if (fits("*Release", name)) return ORDER_RELEASE;
    if (fits("*Opaque *Plain", name)) return ORDER_OPAQUE;
    return fits("*Volatile *And*", name) ? ORDER_VOLATILE : ORDER_PLAIN;
}

// A reference counts as its first byte.
static uint8_t unsafe_width(const Symbol *name) {
    if (fits("*Long* *Double* *Address", name)) return sizeof(int64_t);
    if (fits("*Int* *Float*", name)) return sizeof(int32_t);
    return fits("*Char* *Short*", name) ? sizeof(int16_t) : 1;
}

MethodRole role_of(const Method *method) {
    if (class_is_programs(method->owner)) return (MethodRole){.is_known = true, .role = ROLE_PROGRAM};
    Role role = ROLE_NONE;
    for (size_t i = 0; i < COUNT_OF(method_roles) && role == ROLE_NONE; i++) {
        if (fits(method_roles[i].methods, method->name) && fits(method_roles[i].classes, method->owner->name))
            role = method_roles[i].role;
    }
    if (role == ROLE_UNSAFE && text_after(method->descriptor->text, "(Ljava/lang/Object;J"))
        return (MethodRole){true, role, unsafe_order(method->name), unsafe_width(method->name)};
    return (MethodRole){.is_known = true, .role = role == ROLE_UNSAFE ? ROLE_ACCESSOR : role};
}

bool role_is_unsynchronized(const Class *cls) {
    static const char included[] =
        "java/util/* java/text/* sun/util/calendar/* java/lang/*StringBuilder java/lang/StringBuffer "
        "java/lang/Iterable java/lang/Object java/lang/System java/lang/reflect/Array java/nio/*Buffer* "
        "java/nio/charset/Charset*coder java/io/Buffered* java/io/ByteArray* java/io/CharArray* java/io/Data* "
        "java/io/Object*putStream* java/io/Pushback* java/io/String* java/io/*putStream java/io/Reader "
        "java/io/Writer java/security/MessageDigest* sun/security/provider/DigestBase sun/security/provider/MD5 "
        "sun/security/provider/SHA* javax/crypto/Cipher javax/crypto/Mac jdk/internal/misc/Unsafe "
        "jdk/internal/misc/ScopedMemoryAccess jdk/internal/util/ArraysSupport jdk/internal/math/FloatingDecimal*";
    static const char excepted[] =
        "java/util/concurrent/* java/util/jar/* java/util/logging/* java/util/prefs/* java/util/spi/* "
        "java/util/zip/ZipFile* java/util/regex/Pattern* java/util/Locale* java/util/*ResourceBundle* "
        "java/util/Currency* java/util/*TimeZone java/util/Timer* java/util/ServiceLoader* java/util/Properties* "
        "java/util/ImmutableCollections* java/text/*Symbols sun/util/calendar/ZoneInfo* sun/util/calendar/Era "
        "java/io/File*";
    return fits(included, cls->name) && !fits(excepted, cls->name);
}

bool role_is_cache(const Field *field) {
    return fits("keySet values entrySet *KeySet descendingMap *View hashCode", field->name);
}

bool role_is_carrier(const Class *thread_class) { return fits("jdk/internal/misc/CarrierThread", thread_class->name); }

const char *role_replacement(const Class *cls) {
    static const struct {
        const char *classes, *replacement;
    } rows[] = {
        {"java/util/TreeMap*", "a ConcurrentSkipListMap"},
        {"java/util/TreeSet*", "a ConcurrentSkipListSet"},
        {"java/util/LinkedHashMap* java/util/WeakHashMap* java/util/IdentityHashMap*", "Collections.synchronizedMap"},
        {"java/util/HashMap*", "a ConcurrentHashMap"},
        {"java/util/HashSet*", "ConcurrentHashMap.newKeySet()"},
        {"java/util/ArrayList* java/util/LinkedList*", "a CopyOnWriteArrayList or Collections.synchronizedList"},
        {"java/util/ArrayDeque*", "a ConcurrentLinkedDeque"},
        {"java/util/PriorityQueue*", "a PriorityBlockingQueue"},
        {"java/text/*DateFormat", "a DateTimeFormatter"},
        {"java/lang/*StringBuilder", "a StringBuffer"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (fits(rows[i].classes, cls->name)) return rows[i].replacement;
    return NULL;
}
