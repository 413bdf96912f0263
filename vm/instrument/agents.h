// Java agents: loading their jars and starting them. Unless it says otherwise, each function runs Java code.
#pragma once

#include "support/string_list.h"
#include "vm/model/vm.h"

// Transformers run in two rounds. A retransformation repeats only the second.
typedef enum { ROUND_ONCE, ROUND_REPEATED, ROUND_COUNT } Round;

typedef struct {
    char *jar;
    Handle instrumentation; // its sun.instrument.InstrumentationImpl, which knows it by its index
    bool can_retransform;
    bool has_transformers[ROUND_COUNT];
    StringList native_prefixes[ROUND_COUNT];
    uint32_t *busy_threads; // growable array: the ids of those that are in one of its transformers
} Agent;

// A class that a thread is redefining.
typedef struct {
    const Class *cls;
    const Thread *thread;
} Claim;

struct Instrumentation {
    Agent **agents; // growable arrays
    Claim *claims;
    uint32_t *waiting_threads; // for a claim to end, by id
    Thread *attach_listener;   // or NULL
};

// How the loading of an agent ended, by the numbers of the attach protocol.
typedef enum { AGENT_STARTED = 0, AGENT_BAD_JAR = 100, AGENT_NOT_ON_PATH = 101, AGENT_FAILED = 102 } AgentOutcome;

// vm->instrumentation, made at the first call. These two run no Java code.
Instrumentation *instrumentation_of(Vm *vm);
void agents_free(Vm *vm);

// Starts those of -javaagent. May leave an exception pending.
void agents_start(Thread *t);
// Starts the Launcher-Agent-Class of the program's jar. May leave an exception pending.
void agent_start_from_launcher(Thread *t, const char *jar);
// Starts the Agent-Class of "JAR" or "JAR=OPTIONS". Any outcome but the first leaves an exception pending.
AgentOutcome agent_start_attached(Thread *t, const char *argument);

// Takes over the list. Runs no Java code.
void agent_set_native_prefixes(Vm *vm, Agent *agent, Round round, StringList prefixes);
