// Every call that the log can hold. Ids are stored in traces: add new ones, never renumber.
#pragma once

// What a call means for the program's clock. For OPEN, READ and WRITE the arguments may add to that.
typedef enum {
    CALL_IS_OWN, // the program does not reach outside by it
    CALL_IS_PLAIN,
    CALL_MOVES_BYTES, // as many as its result says
    CALL_LOOKS_AT_FILE,
    CALL_CHANGES_FILE,
    CALL_SYNCS,
    CALL_MEETS_PROCESS,
} CallKind;

#define HOST_CALL_LIST(X) /* name, id, kind */ \
    X(POLL, 1, IS_OWN)                         \
    X(SIGNAL_SET, 2, IS_PLAIN)                 \
    X(SIGNAL_RAISE, 3, IS_PLAIN)               \
    X(IMAGE_CLASS, 4, IS_OWN)                  \
    X(IMAGE_PACKAGE, 5, IS_OWN)                \
    X(IMAGE_MAP, 6, IS_OWN)                    \
    X(MAP, 7, IS_PLAIN)                        \
    X(MAPPED_PAGE, 8, IS_OWN)                  \
    X(MAPPED_SYNC, 9, SYNCS)                   \
    X(OUTPUT_CREATE, 10, IS_PLAIN)             \
    X(OUTPUT_CLOSE, 11, IS_PLAIN)              \
    X(READ, 12, MOVES_BYTES)                   \
    X(WRITE, 13, MOVES_BYTES)                  \
    X(CLOSE, 14, IS_PLAIN)                     \
    X(DUPLICATE, 15, IS_PLAIN)                 \
    X(REPLACE, 16, IS_PLAIN)                   \
    X(PIPE, 17, IS_PLAIN)                      \
    X(SEEK, 18, IS_PLAIN)                      \
    X(AVAILABLE, 19, IS_PLAIN)                 \
    X(STATUS_FLAGS, 20, IS_PLAIN)              \
    X(EVENT_OPEN, 21, IS_PLAIN)                \
    X(TIMER_OPEN, 22, IS_PLAIN)                \
    X(EPOLL_OPEN, 23, IS_PLAIN)                \
    X(EPOLL_CONTROL, 24, IS_PLAIN)             \
    X(EPOLL_TAKE, 25, IS_PLAIN)                \
    X(WATCH_OPEN, 26, IS_PLAIN)                \
    X(WATCH_ADD, 27, MEETS_PROCESS)            \
    X(WATCH_REMOVE, 28, IS_PLAIN)              \
    X(OPEN, 29, LOOKS_AT_FILE)                 \
    X(STAT, 30, LOOKS_AT_FILE)                 \
    X(STAT_VOLUME, 31, IS_PLAIN)               \
    X(ACCESS, 32, LOOKS_AT_FILE)               \
    X(MAKE_DIRECTORY, 33, CHANGES_FILE)        \
    X(MAKE_NODE, 34, CHANGES_FILE)             \
    X(UNLINK, 35, CHANGES_FILE)                \
    X(RENAME, 36, CHANGES_FILE)                \
    X(LINK, 37, CHANGES_FILE)                  \
    X(SYMLINK, 38, CHANGES_FILE)               \
    X(READ_LINK, 39, IS_PLAIN)                 \
    X(REAL_PATH, 40, IS_PLAIN)                 \
    X(SET_MODE, 41, CHANGES_FILE)              \
    X(SET_OWNER, 42, CHANGES_FILE)             \
    X(SET_TIMES, 43, CHANGES_FILE)             \
    X(TRUNCATE, 44, CHANGES_FILE)              \
    X(SYNC, 45, SYNCS)                         \
    X(LOCK, 46, MEETS_PROCESS)                 \
    X(COPY, 47, MOVES_BYTES)                   \
    X(DIRECTORY_NEXT, 48, LOOKS_AT_FILE)       \
    X(ATTRIBUTE_GET, 49, IS_PLAIN)             \
    X(ATTRIBUTE_SET, 50, IS_PLAIN)             \
    X(ATTRIBUTE_REMOVE, 51, IS_PLAIN)          \
    X(ATTRIBUTE_LIST, 52, IS_PLAIN)            \
    X(SOCKET, 53, IS_PLAIN)                    \
    X(SOCKET_PAIR, 54, IS_PLAIN)               \
    X(BIND, 55, IS_PLAIN)                      \
    X(LISTEN, 56, MEETS_PROCESS)               \
    X(CONNECT, 57, MEETS_PROCESS)              \
    X(ACCEPT, 58, MEETS_PROCESS)               \
    X(SHUTDOWN, 59, IS_PLAIN)                  \
    X(SOCKET_ADDRESS, 60, IS_PLAIN)            \
    X(OPTION_GET, 61, IS_PLAIN)                \
    X(OPTION_SET, 62, IS_PLAIN)                \
    X(SEND, 63, MEETS_PROCESS)                 \
    X(RECEIVE, 64, MEETS_PROCESS)              \
    X(LOOK_UP, 65, IS_PLAIN)                   \
    X(INTERFACES, 66, IS_PLAIN)                \
    X(SPAWN, 67, MEETS_PROCESS)                \
    X(CHILD_STATUS, 68, IS_PLAIN)              \
    X(KILL, 69, MEETS_PROCESS)                 \
    X(CHILD_OUTPUT, 70, IS_OWN)                \
    X(PROCESS_STAT, 71, IS_PLAIN)              \
    X(PROCESS_LIST, 72, IS_PLAIN)              \
    X(NUMBER, 73, IS_PLAIN)                    \
    X(TEXT, 74, IS_PLAIN)                      \
    X(ENVIRONMENT, 75, IS_PLAIN)               \
    X(VARIABLE, 76, IS_PLAIN)                  \
    X(ACCOUNT_NAME, 77, IS_PLAIN)              \
    X(ACCOUNT_ID, 78, IS_PLAIN)                \
    X(IS_TERMINAL, 79, IS_PLAIN)               \
    X(TERMINAL_ECHO, 80, IS_PLAIN)             \
    X(DEFLATE, 81, IS_OWN)                     \
    X(DEFLATE_DICTIONARY, 82, IS_OWN)          \
    X(SIZE, 83, IS_PLAIN)                      \
    X(MAPPED_EFFECT, 84, IS_OWN)               \
    X(CLOCK, 85, IS_OWN)                       \
    X(MEMORY_CHANGE, 86, IS_OWN)               \
    X(ATTACH_ACCEPT, 99, MEETS_PROCESS)        \
    X(FIFO_WRITER, 100, MEETS_PROCESS)         \
    X(C_START, 120, IS_PLAIN)                  \
    X(C_THREADS, 121, IS_OWN)                  \
    X(C_EVENT, 122, IS_OWN)                    \
    X(C_AFTERMATH, 123, IS_OWN)                \
    X(C_MISUSE, 124, IS_OWN)                   \
    X(C_ADDRESS, 125, IS_OWN)                  \
    X(C_READ, 126, IS_OWN)                     \
    X(C_WRITE, 127, IS_OWN)                    \
    X(C_CHANGES, 128, IS_OWN)                  \
    X(C_DESCRIPTOR, 129, IS_OWN)

#define AS_CALL(name, id, kind) CALL_##name = (id),
typedef enum { HOST_CALL_LIST(AS_CALL) } Call;
#undef AS_CALL
