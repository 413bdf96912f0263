// The -XX flags that Tenure acts on, under HotSpot's names and with its defaults.
// A size is in bytes. A default of 0 for a size leaves the choice to the part of the VM that reads it.
#pragma once

#include <stdint.h>

#define KIB (INT64_C(1) << 10)
#define MIB (INT64_C(1) << 20)
#define GIB (INT64_C(1) << 30)

#define HEAP_SIZE_LIMIT (1024 * GIB)
#define STACK_SIZE_MINIMUM (128 * KIB)
#define STACK_SIZE_LIMIT GIB

// BOOL(name, default)   NUMBER(name, default, minimum, maximum)   TEXT(name)
// clang-format off
#define FLAG_LIST(BOOL, NUMBER, TEXT)                                                                                  \
    /* The machine that Java sees */                                                                                   \
    NUMBER(ActiveProcessorCount, 4, 1, 4096)                                                                           \
    NUMBER(MaxRAM, 16 * GIB, 8 * MIB, 4 * HEAP_SIZE_LIMIT)                                                             \
    /* Generations. -Xms, -Xmx and -Xmn set the first four. */                                                         \
    NUMBER(InitialHeapSize, 0, 0, HEAP_SIZE_LIMIT)                                                                     \
    NUMBER(MaxHeapSize, 0, 2 * MIB, HEAP_SIZE_LIMIT)                                                                   \
    NUMBER(NewSize, 0, 0, HEAP_SIZE_LIMIT)                                                                             \
    NUMBER(MaxNewSize, 0, 0, HEAP_SIZE_LIMIT)                                                                          \
    NUMBER(NewRatio, 2, 1, INT32_MAX)                                                                                  \
    NUMBER(SurvivorRatio, 8, 1, INT32_MAX)                                                                             \
    NUMBER(MinHeapFreeRatio, 40, 0, 100)                                                                               \
    NUMBER(MaxHeapFreeRatio, 70, 0, 100)                                                                               \
    BOOL(UseSerialGC, true)                                                                                            \
    /* Allocation, ageing and collection */                                                                            \
    BOOL(UseTLAB, true)                                                                                                \
    BOOL(ResizeTLAB, true)                                                                                             \
    NUMBER(TLABSize, 0, 0, GIB)                                                                                        \
    NUMBER(PretenureSizeThreshold, 0, 0, INT64_MAX)                                                                    \
    NUMBER(MaxTenuringThreshold, 15, 0, 16)                                                                            \
    NUMBER(TargetSurvivorRatio, 50, 0, 100)                                                                            \
    NUMBER(SoftRefLRUPolicyMSPerMB, 1000, 0, INT32_MAX)                                                                \
    BOOL(ScavengeBeforeFullGC, false)                                                                                  \
    BOOL(DisableExplicitGC, false)                                                                                     \
    /* Object layout. A maximum heap of 32 GiB or more turns UseCompressedOops off. */                                 \
    BOOL(UseCompressedOops, true)                                                                                      \
    BOOL(UseCompressedClassPointers, true)                                                                             \
    BOOL(UseCompactObjectHeaders, false)                                                                               \
    NUMBER(ObjectAlignmentInBytes, 8, 8, 8)                                                                            \
    BOOL(CompactFields, true)                                                                                          \
    BOOL(RestrictContended, true)                                                                                      \
    /* Locks. Times are in milliseconds. */                                                                            \
    BOOL(UseBiasedLocking, false)                                                                                      \
    NUMBER(BiasedLockingStartupDelay, 0, 0, INT32_MAX)                                                                 \
    NUMBER(BiasedLockingBulkRebiasThreshold, 20, 0, INT32_MAX)                                                         \
    NUMBER(BiasedLockingBulkRevokeThreshold, 40, 0, INT32_MAX)                                                         \
    NUMBER(BiasedLockingDecayTime, 25000, 500, INT32_MAX)                                                              \
    /* Outside the heap. ThreadStackSize is in KiB; the VM reads Options.stack_size. */                                \
    NUMBER(MetaspaceSize, 21 * MIB, 0, INT64_MAX)                                                                      \
    NUMBER(MaxMetaspaceSize, INT64_MAX, 0, INT64_MAX)                                                                  \
    NUMBER(CompressedClassSpaceSize, GIB, MIB, 3 * GIB)                                                                \
    BOOL(ClassUnloading, true)                                                                                         \
    NUMBER(MaxDirectMemorySize, 0, 0, INT64_MAX)                                                                       \
    NUMBER(ThreadStackSize, 1024, 0, STACK_SIZE_LIMIT / KIB)                                                           \
    /* Exceptions and verification */                                                                                  \
    NUMBER(MaxJavaStackTraceDepth, 1024, 0, INT32_MAX / 2)                                                             \
    BOOL(ShowCodeDetailsInExceptionMessages, true)                                                                     \
    BOOL(BytecodeVerificationRemote, true) /* classes of every loader but the boot loader */                           \
    BOOL(BytecodeVerificationLocal, false) /* the boot loader's classes too; -Xverify:all */                           \
    /* Attaching */                                                                                                    \
    BOOL(DisableAttachMechanism, false)                                                                                \
    BOOL(StartAttachListener, false)                                                                                   \
    BOOL(EnableDynamicAgentLoading, true)                                                                              \
    /* Running out of memory */                                                                                        \
    BOOL(HeapDumpOnOutOfMemoryError, false)                                                                            \
    TEXT(HeapDumpPath)                                                                                                 \
    BOOL(ExitOnOutOfMemoryError, false)                                                                                \
    /* Logs. These three are already folded into Options.logs. */                                                      \
    BOOL(PrintGC, false)                                                                                               \
    BOOL(PrintGCDetails, false)                                                                                        \
    BOOL(PrintTenuringDistribution, false)                                                                             \
    /* Escape analysis. The two eliminations apply only with DoEscapeAnalysis. */                                      \
    BOOL(DoEscapeAnalysis, false)                                                                                      \
    BOOL(EliminateAllocations, true)                                                                                   \
    BOOL(EliminateLocks, true)                                                                                         \
    BOOL(PrintEscapeAnalysis, false)                                                                                   \
    BOOL(PrintEliminateAllocations, false)                                                                             \
    /* Tenure's own stress and reference modes */                                                                      \
    NUMBER(CollectEvery, 0, 0, INT64_MAX) /* collect before every Nth allocation; 0 is off */                          \
    NUMBER(CollectFullEvery, 256, 0, INT64_MAX) /* every Nth of those collections is full; 0 is none */                \
    BOOL(VerifyHeap, false)               /* check the heap around every collection */                                 \
    BOOL(SwitchEveryTick, false)          /* offer a thread switch at every tick */                                    \
    BOOL(RetranslateOften, false) /* keep replacing the code of running methods */ \
    BOOL(PlainTranslation, false)         /* one instruction for each bytecode, nothing fused or inlined */            \
    BOOL(BruteForceLifetimes, false)      /* find deaths by marking the whole heap at every allocation */
// clang-format on
