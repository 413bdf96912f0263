// Who waits for whom. Nothing here collects or switches threads.
#pragma once

#include "vm/model/vm.h"

typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_MONITOR,      // it waits to enter the object's monitor
    OBSTACLE_NOTIFICATION, // it is in the object's `wait`
    OBSTACLE_PARK,         // the object is its blocker, or NULL
    OBSTACLE_CLASS,        // the object is the mirror of a class that another thread initializes
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    Object *object;
    Thread *owner; // that holds the monitor or synchronizer, or initializes the class; or NULL
} Obstacle;

Obstacle deadlock_obstacle(const Thread *t);

typedef enum {
    // These two leave out virtual threads, as ThreadMXBean does.
    CYCLES_OF_MONITORS,
    CYCLES_OF_LOCKS, // monitors and ownable synchronizers
    CYCLES_UNTIMED,  // those, read locks and class initialization, where no timeout will end the wait
} CycleScope;

// The threads that wait for each other in a circle, as a growable array that the caller frees.
Thread **deadlock_find_cycles(const Vm *vm, CycleScope scope);
// Whether there is a circle of locks that no timeout will break.
bool deadlock_has_cycle(const Vm *vm);

// Prints who holds and who waits on stderr, and ends the run with EXIT_DEADLOCK.
_Noreturn void deadlock_exit(Thread *t);
