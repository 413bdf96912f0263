#include "vm/host/paged_files.h"

#include "support/containers.h"
#include "vm/host/door.h"

enum { POLLS_PER_REFRESH = 1024, TRANSFER_CHANGES_FILES = 2 };

typedef struct {
    int64_t device, inode;
} FileKey;

// The generation in which a page was last asked for: 0 for never, and SETTLED if it will not be again.
#define SETTLED UINT64_MAX

struct PagedFile {
    PagedKind kind;
    FileKey key;
    int32_t users;
    uint64_t page_count;
    uint8_t *bytes;
    uint64_t *generations;
};

static PagedFile *find_or_add(PagedFiles *paged, PagedKind kind, FileKey key) {
    for (ptrdiff_t i = 0; kind == PAGED_SHARED && i < arrlen(paged->files); i++) {
        PagedFile *file = paged->files[i];
        if (file->kind == kind && file->key.device == key.device && file->key.inode == key.inode) return file;
    }
    PagedFile file = {.kind = kind, .key = key, .page_count = 1};
    file.bytes = memory_reserve(NATIVE_PAGE_SIZE, "a mapped file");
    file.generations = memory_reserve(sizeof(uint64_t), "a mapped file");
    arrput(paged->files, memory_copy(&file, sizeof file));
    return arrlast(paged->files);
}

PagedFile *paged_file_open(Host *host, PagedKind kind, uint64_t end) {
    FileKey key = {0};
    if (kind != PAGED_IMAGE) door_numbers(host, &key, sizeof key);
    PagedFile *file = find_or_add(&host->paged, kind, key);
    uint64_t needed = end / NATIVE_PAGE_SIZE, count = file->page_count;
    if (needed > count) {
        file->bytes = reservation_grow(file->bytes, count * NATIVE_PAGE_SIZE, needed * NATIVE_PAGE_SIZE);
        file->generations = (uint64_t *)reservation_grow((uint8_t *)file->generations, count * sizeof(uint64_t),
                                                         needed * sizeof(uint64_t));
        file->page_count = needed;
    }
    file->users++;
    host->paged.changeable_count += kind != PAGED_IMAGE;
    return file;
}

void paged_file_close(Host *host, PagedFile *file) {
    PagedFiles *paged = &host->paged;
    paged->changeable_count -= file->kind != PAGED_IMAGE;
    if (--file->users > 0) return;
    ptrdiff_t index = 0;
    while (paged->files[index] != file) index++;
    arrdelswap(paged->files, index);
    if (arrlen(paged->files) == 0) arrfree(paged->files);
    memory_unreserve(file->bytes, file->page_count * NATIVE_PAGE_SIZE);
    memory_unreserve(file->generations, file->page_count * sizeof(uint64_t));
    free(file);
}

uint8_t *paged_file_at(Host *host, PagedFile *file, uint64_t offset, uint64_t size, NativeAccess access) {
    bool settles = file->kind == PAGED_IMAGE || (file->kind == PAGED_PRIVATE && access != NATIVE_READ);
    for (uint64_t index = offset / NATIVE_PAGE_SIZE; index <= (offset + size - 1) / NATIVE_PAGE_SIZE; index++) {
        uint64_t *generation = &file->generations[index];
        if (*generation == SETTLED) continue;
        if (*generation <= host->paged.changes && DOOR(host, MAPPED_PAGE, 1, 0) > 0)
            door_bytes(host, file->bytes + index * NATIVE_PAGE_SIZE, NATIVE_PAGE_SIZE);
        *generation = settles ? SETTLED : host->paged.changes + 1;
    }
    return file->bytes + offset;
}

void paged_files_before_call(Host *host, Call call) {
    host->paged.changes += call == CALL_MAP || call == CALL_TRUNCATE || call == CALL_LOCK || call == CALL_COPY ||
                           call == CALL_ACCEPT || call == CALL_RECEIVE || call == CALL_CHILD_STATUS;
}

void paged_files_before_transfer(Host *host) {
    if (host->paged.changeable_count == 0) return;
    int64_t effect = DOOR(host, MAPPED_EFFECT, TRANSFER_CHANGES_FILES, 0);
    host->paged.changes += effect == TRANSFER_CHANGES_FILES;
}

void paged_files_at_poll(Host *host, bool waited_or_woke) {
    host->paged.changes += waited_or_woke || ++host->paged.polls % POLLS_PER_REFRESH == 0;
}
