// Every call that the log can hold. Ids are stored in traces: add new ones, never renumber.
#pragma once

// What a call means for the copies that mapped files are served from. For READ and WRITE the descriptor decides.
typedef enum {
    CALL_UNRELATED,
    CALL_SEES_FILES,    // changed pages are written back first
    CALL_CHANGES_FILES, // also, pages are loaded again when next touched; another process may be the one that wrote
} CallEffect;

#define HOST_CALL_LIST(X) /* name, id, effect */ \
    X(POLL, 1, UNRELATED)                        \
    X(SIGNAL_SET, 2, UNRELATED)                  \
    X(SIGNAL_RAISE, 3, UNRELATED)                \
    X(IMAGE_CLASS, 4, UNRELATED)                 \
    X(IMAGE_PACKAGE, 5, UNRELATED)               \
    X(IMAGE_MAP, 6, UNRELATED)                   \
    X(MAP, 7, CHANGES_FILES)                     \
    X(MAPPED_PAGE, 8, UNRELATED)                 \
    X(MAPPED_SYNC, 9, SEES_FILES)                \
    X(OUTPUT_CREATE, 10, UNRELATED)              \
    X(OUTPUT_CLOSE, 11, UNRELATED)               \
    X(READ, 12, UNRELATED)                       \
    X(WRITE, 13, UNRELATED)                      \
    X(CLOSE, 14, SEES_FILES)                     \
    X(DUPLICATE, 15, UNRELATED)                  \
    X(REPLACE, 16, UNRELATED)                    \
    X(PIPE, 17, UNRELATED)                       \
    X(SEEK, 18, UNRELATED)                       \
    X(AVAILABLE, 19, UNRELATED)                  \
    X(STATUS_FLAGS, 20, UNRELATED)               \
    X(EVENT_OPEN, 21, UNRELATED)                 \
    X(TIMER_OPEN, 22, UNRELATED)                 \
    X(EPOLL_OPEN, 23, UNRELATED)                 \
    X(EPOLL_CONTROL, 24, UNRELATED)              \
    X(EPOLL_TAKE, 25, UNRELATED)                 \
    X(WATCH_OPEN, 26, UNRELATED)                 \
    X(WATCH_ADD, 27, UNRELATED)                  \
    X(WATCH_REMOVE, 28, UNRELATED)               \
    X(OPEN, 29, SEES_FILES)                      \
    X(STAT, 30, SEES_FILES)                      \
    X(STAT_VOLUME, 31, UNRELATED)                \
    X(ACCESS, 32, UNRELATED)                     \
    X(MAKE_DIRECTORY, 33, SEES_FILES)            \
    X(MAKE_NODE, 34, SEES_FILES)                 \
    X(UNLINK, 35, SEES_FILES)                    \
    X(RENAME, 36, SEES_FILES)                    \
    X(LINK, 37, SEES_FILES)                      \
    X(SYMLINK, 38, SEES_FILES)                   \
    X(READ_LINK, 39, UNRELATED)                  \
    X(REAL_PATH, 40, UNRELATED)                  \
    X(SET_MODE, 41, UNRELATED)                   \
    X(SET_OWNER, 42, UNRELATED)                  \
    X(SET_TIMES, 43, SEES_FILES)                 \
    X(TRUNCATE, 44, CHANGES_FILES)               \
    X(SYNC, 45, SEES_FILES)                      \
    X(LOCK, 46, CHANGES_FILES)                   \
    X(COPY, 47, CHANGES_FILES)                   \
    X(DIRECTORY_NEXT, 48, UNRELATED)             \
    X(ATTRIBUTE_GET, 49, UNRELATED)              \
    X(ATTRIBUTE_SET, 50, UNRELATED)              \
    X(ATTRIBUTE_REMOVE, 51, UNRELATED)           \
    X(ATTRIBUTE_LIST, 52, UNRELATED)             \
    X(SOCKET, 53, UNRELATED)                     \
    X(SOCKET_PAIR, 54, UNRELATED)                \
    X(BIND, 55, UNRELATED)                       \
    X(LISTEN, 56, UNRELATED)                     \
    X(CONNECT, 57, SEES_FILES)                   \
    X(ACCEPT, 58, CHANGES_FILES)                 \
    X(SHUTDOWN, 59, SEES_FILES)                  \
    X(SOCKET_ADDRESS, 60, UNRELATED)             \
    X(OPTION_GET, 61, UNRELATED)                 \
    X(OPTION_SET, 62, UNRELATED)                 \
    X(SEND, 63, SEES_FILES)                      \
    X(RECEIVE, 64, CHANGES_FILES)                \
    X(LOOK_UP, 65, UNRELATED)                    \
    X(INTERFACES, 66, UNRELATED)                 \
    X(SPAWN, 67, SEES_FILES)                     \
    X(CHILD_STATUS, 68, CHANGES_FILES)           \
    X(KILL, 69, SEES_FILES)                      \
    X(CHILD_OUTPUT, 70, UNRELATED)               \
    X(PROCESS_STAT, 71, UNRELATED)               \
    X(PROCESS_LIST, 72, UNRELATED)               \
    X(NUMBER, 73, UNRELATED)                     \
    X(TEXT, 74, UNRELATED)                       \
    X(ENVIRONMENT, 75, UNRELATED)                \
    X(VARIABLE, 76, UNRELATED)                   \
    X(ACCOUNT_NAME, 77, UNRELATED)               \
    X(ACCOUNT_ID, 78, UNRELATED)                 \
    X(IS_TERMINAL, 79, UNRELATED)                \
    X(TERMINAL_ECHO, 80, UNRELATED)              \
    X(DEFLATE, 81, UNRELATED)                    \
    X(DEFLATE_DICTIONARY, 82, UNRELATED)         \
    X(SIZE, 83, UNRELATED)                       \
    X(MAPPED_EFFECT, 84, UNRELATED)              \
    X(FIFO_WRITER, 100, UNRELATED)

#define AS_CALL(name, id, effect) CALL_##name = (id),
typedef enum { HOST_CALL_LIST(AS_CALL) } Call;
#undef AS_CALL
