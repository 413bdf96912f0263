// Private to vm/host: replays the mapped files of a trace that lacks RULE_REAL_MAPPINGS.
//
// Such a log answers for a page when it is first touched, and again when it is touched after any call that could have
// changed the file. The shared mappings of one file use one copy.
#pragma once

#include "vm/host/calls.h"
#include "vm/host/native_memory.h"

typedef struct PagedFile PagedFile;
typedef enum { PAGED_SHARED, PAGED_PRIVATE, PAGED_IMAGE } PagedKind;

// Call it just after the host call that made the mapping, whose last byte is before `end`.
PagedFile *paged_file_open(Host *host, PagedKind kind, uint64_t end);
void paged_file_close(Host *host, PagedFile *file);
// `size` is above 0.
uint8_t *paged_file_at(Host *host, PagedFile *file, uint64_t offset, uint64_t size, NativeAccess access);

// These tell it of all that such a log took for a possible change, and do nothing for any other log.
void paged_files_before_call(Host *host, Call call);
void paged_files_before_transfer(Host *host);
void paged_files_at_poll(Host *host, bool waited_or_woke);
