// What the memory beans tell their listeners: collections, and pools that cross a threshold. Each collection queues its
// notices, and the "Notification Thread", which starts when the program first asks for any, delivers them.
#pragma once

#include "vm/natives/management/memory_beans.h"

typedef struct {
    Handle sensor; // a root: the sun.management.Sensor
    int64_t bytes; // 0 for none
    bool is_crossed;
} Threshold;

// A threshold that has been crossed or cleared, or else a collection.
typedef struct {
    const Threshold *threshold;
    bool is_crossed;
    PoolUsage usage;
    CollectorKind collector;
    CollectorStatistics collection;
} Notice;

typedef struct {
    Threshold on_usage[BEAN_POOL_COUNT], on_collection[BEAN_POOL_COUNT];
    bool reports_collections[COLLECTOR_COUNT];
    Notice *queue; // growable array, oldest first
    bool is_started;
    Thread *thread; // NULL until it has started
} Notifications;
