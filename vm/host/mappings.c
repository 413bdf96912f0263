// A read of a real mapping makes no call that could be logged, so Java is served from a sparse copy of the file. A page
// is loaded when first touched, and again when touched after anything that may have changed the file; only a page that
// differs enters the log. The shared mappings of one file use one copy, and so see each other's writes.
// Invariant: a dirty page is current, since every refresh is preceded by a write-back.
#include "vm/host/mappings.h"

#include "schemas/support/containers.h"
#include "vm/host/door.h"
#include "vm/host/jdk_image.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_FILE (INT64_C(1) << 42)
#define MAPPING_END (UINT64_C(1) << 62)

typedef struct {
    int64_t device, inode;
} FileKey;

typedef struct {
    uint64_t generation : 63; // when it was loaded; 0 for never
    uint64_t dirty : 1;
} Page;

typedef enum { COPY_SHARED, COPY_PRIVATE, COPY_IMMUTABLE } CopyKind;

typedef struct {
    CopyKind kind;
    FileKey key;
    int32_t users;
    int os; // unused in a replay
    int write_error;
    uint64_t page_count;
    uint8_t *bytes;
    Page *pages;
} FileCopy;

typedef struct {
    uint64_t address, size, offset;
    bool writable;
    FileCopy *copy;
} Mapping;

typedef struct {
    FileCopy *copy;
    uint64_t index;
} DirtyPage;

struct Mappings {
    Host *host;
    Mapping *list; // growable, by address
    Mapping recent;
    size_t mutable_count; // mappings other than the JDK's image
    DirtyPage *dirty;     // growable; of shared copies only
    uint64_t generation;
    uint64_t next_address; // none is used twice, so a stale address faults
};

static FileKey key_of(const struct stat *status) { return (FileKey){(int64_t)status->st_dev, (int64_t)status->st_ino}; }

static bool same_file(FileKey one, FileKey other) { return one.device == other.device && one.inode == other.inode; }

void mappings_open(Host *host) {
    struct Mappings mappings = {.host = host, .generation = 1, .next_address = NATIVE_MAPPING_BASE};
    host->memory.mappings = memory_copy(&mappings, sizeof mappings);
}

// A mapping never makes its file longer.
static void write_page(FileCopy *copy, uint64_t index) {
    struct stat status;
    off_t at = (off_t)(index * NATIVE_PAGE_SIZE), end = at + NATIVE_PAGE_SIZE;
    if (fstat(copy->os, &status) == 0 && S_ISREG(status.st_mode) && status.st_size < end) end = status.st_size;
    while (at < end) {
        ssize_t count = pwrite(copy->os, copy->bytes + at, (size_t)(end - at), at);
        if (count <= 0) {
            if (!copy->write_error) fprintf(stderr, "tenure: cannot write a mapped file: %s\n", host_error_text(errno));
            copy->write_error = errno;
            return;
        }
        at += count;
    }
}

static void write_back(struct Mappings *mappings) {
    for (ptrdiff_t i = 0; i < arrlen(mappings->dirty); i++) {
        DirtyPage page = mappings->dirty[i];
        if (door_is_live(mappings->host)) write_page(page.copy, page.index);
        page.copy->pages[page.index].dirty = false;
    }
    arrclear(mappings->dirty);
}

void mappings_prepare(Host *host, CallEffect effect) {
    write_back(host->memory.mappings);
    if (effect == CALL_CHANGES_FILES) host->memory.mappings->generation++;
}

// What is written to a pipe or socket may send another process to a file, and what is read may tell of its changes.
static CallEffect transfer_effect(const struct Mappings *mappings, int os, bool writing) {
    struct stat status;
    if (fstat(os, &status) != 0) return CALL_UNRELATED;
    if (!S_ISREG(status.st_mode) && !S_ISBLK(status.st_mode)) return writing ? CALL_SEES_FILES : CALL_CHANGES_FILES;
    for (ptrdiff_t i = 0; i < arrlen(mappings->list); i++)
        if (same_file(mappings->list[i].copy->key, key_of(&status)))
            return writing ? CALL_CHANGES_FILES : CALL_SEES_FILES;
    return CALL_UNRELATED;
}

void mappings_prepare_transfer(Host *host, const Descriptor *descriptor, bool writing) {
    const struct Mappings *mappings = host->memory.mappings;
    if (mappings->mutable_count == 0) return;
    int64_t effect = DOOR(host, MAPPED_EFFECT, CALL_CHANGES_FILES, transfer_effect(mappings, descriptor->os, writing));
    if (effect > CALL_UNRELATED) mappings_prepare(host, (CallEffect)effect);
}

// Returns whether the page differs from its copy. What lies past the end of the file reads as zeros.
static bool read_page(FileCopy *copy, uint64_t index) {
    uint8_t fresh[NATIVE_PAGE_SIZE] = {0};
    off_t start = (off_t)(index * NATIVE_PAGE_SIZE);
    for (ssize_t count = 1, done = 0; count > 0 && done < NATIVE_PAGE_SIZE; done += count) {
        count = pread(copy->os, fresh + done, sizeof fresh - (size_t)done, start + done);
        if (count < 0) fatal("cannot read a mapped file: %s", host_error_text(errno));
    }
    if (memcmp(fresh, copy->bytes + start, sizeof fresh) == 0) return false;
    memcpy(copy->bytes + start, fresh, sizeof fresh);
    return true;
}

static void touch(struct Mappings *mappings, FileCopy *copy, uint64_t index, NativeAccess access) {
    Page *page = &copy->pages[index];
    bool settled = page->dirty || (copy->kind == COPY_IMMUTABLE && page->generation != 0);
    if (page->generation != mappings->generation && !settled) {
        Host *host = mappings->host;
        if (copy->kind == COPY_PRIVATE) write_back(mappings);
        if (DOOR(host, MAPPED_PAGE, 1, read_page(copy, index)) > 0)
            door_bytes(host, copy->bytes + index * NATIVE_PAGE_SIZE, NATIVE_PAGE_SIZE);
        page->generation = mappings->generation & (uint64_t)INT64_MAX;
    }
    if (access == NATIVE_WRITE && !page->dirty) {
        page->dirty = true;
        if (copy->kind == COPY_SHARED) arrput(mappings->dirty, ((DirtyPage){copy, index}));
    }
}

static int compare_address(const void *key, const void *element) {
    uint64_t address = *(const uint64_t *)key;
    const Mapping *mapping = element;
    return address < mapping->address ? -1 : address - mapping->address >= mapping->size;
}

static Mapping *find(const struct Mappings *mappings, uint64_t address) {
    if (!mappings->list) return NULL;
    return bsearch(&address, mappings->list, arrlenu(mappings->list), sizeof(Mapping), compare_address);
}

uint8_t *native_memory_mapped_at(NativeMemory *memory, uint64_t address, uint64_t size, NativeAccess access) {
    if (size == 0) return memory->arena;
    struct Mappings *mappings = memory->mappings;
    const Mapping *mapping = &mappings->recent;
    if (address - mapping->address >= mapping->size) {
        const Mapping *found = find(mappings, address);
        if (!found) return NULL;
        mappings->recent = *found;
    }
    uint64_t within = address - mapping->address, at = mapping->offset + within;
    if (size > mapping->size - within || (access == NATIVE_WRITE && !mapping->writable)) return NULL;
    for (uint64_t index = at / NATIVE_PAGE_SIZE; index <= (at + size - 1) / NATIVE_PAGE_SIZE; index++)
        touch(mappings, mapping->copy, index, access);
    return mapping->copy->bytes + at;
}

static FileCopy *new_copy(CopyKind kind, FileKey key) {
    FileCopy copy = {.kind = kind, .key = key, .os = -1, .page_count = 1};
    copy.bytes = memory_reserve(NATIVE_PAGE_SIZE, "a mapped file");
    copy.pages = memory_reserve(sizeof(Page), "a mapped file");
    return memory_copy(&copy, sizeof copy);
}

static FileCopy *shared_copy(const struct Mappings *mappings, FileKey key) {
    for (ptrdiff_t i = 0; i < arrlen(mappings->list); i++) {
        FileCopy *copy = mappings->list[i].copy;
        if (copy->kind == COPY_SHARED && same_file(copy->key, key)) return copy;
    }
    return new_copy(COPY_SHARED, key);
}

static int64_t add_mapping(struct Mappings *mappings, FileCopy *copy, int64_t offset, int64_t size, bool writable) {
    Mapping mapping = {mappings->next_address, align_up((uint64_t)size, NATIVE_PAGE_SIZE), (uint64_t)offset, writable,
                       copy};
    uint64_t needed = (mapping.offset + mapping.size) / NATIVE_PAGE_SIZE, count = copy->page_count;
    if (needed > count) {
        copy->bytes = reservation_grow(copy->bytes, count * NATIVE_PAGE_SIZE, needed * NATIVE_PAGE_SIZE);
        copy->pages = (Page *)reservation_grow((uint8_t *)copy->pages, count * sizeof(Page), needed * sizeof(Page));
        copy->page_count = needed;
    }
    copy->users++;
    mappings->mutable_count += copy->kind != COPY_IMMUTABLE;
    mappings->next_address += mapping.size + NATIVE_PAGE_SIZE;
    arrput(mappings->list, mapping);
    return (int64_t)mapping.address;
}

// The mapping outlives the channel, so it needs a descriptor of its own.
static int hold_file(int os, FileKey *key, int *held) {
    struct stat status;
    if (fstat(os, &status) != 0) return -1;
    if (!S_ISREG(status.st_mode) && !S_ISBLK(status.st_mode)) return door_fail(ENODEV);
    *key = key_of(&status);
    *held = fcntl(os, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return *held < 0 ? -1 : 0;
}

int64_t host_map(Host *host, int32_t fd, HostMapMode mode, int64_t offset, int64_t size) {
    struct Mappings *mappings = host->memory.mappings;
    if (offset < 0 || size <= 0 || offset % NATIVE_PAGE_SIZE != 0) return -EINVAL;
    if (size > LARGEST_FILE - offset || mappings->next_address > MAPPING_END) return -ENOMEM;
    FileKey key = {0};
    int held = -1;
    int32_t status = DOOR_STATUS(host, MAP, hold_file(descriptor_os(host, fd), &key, &held));
    if (status < 0) return status;
    door_numbers(host, &key, sizeof key);

    FileCopy *copy = mode == HOST_MAP_PRIVATE ? new_copy(COPY_PRIVATE, key) : shared_copy(mappings, key);
    bool keep_old = copy->os >= 0 && mode != HOST_MAP_SHARED; // it may be the only writable one
    int spare = keep_old ? held : copy->os;
    if (!keep_old) copy->os = held;
    if (spare >= 0) close(spare);
    return add_mapping(mappings, copy, offset, size, mode != HOST_MAP_READ_ONLY);
}

static int64_t hold_image(const Host *host, const char *path, int *held) {
    struct stat named, image;
    if (!host->image || stat(path, &named) != 0 || fstat(jdk_image_descriptor(host->image), &image) != 0 ||
        named.st_dev != image.st_dev || named.st_ino != image.st_ino)
        return door_fail(ENOENT);
    *held = fcntl(jdk_image_descriptor(host->image), F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return *held < 0 ? -1 : (int64_t)jdk_image_size(host->image);
}

int64_t host_map_image(Host *host, const char *path, int64_t *size) {
    int held = -1;
    *size = DOOR(host, IMAGE_MAP, INT32_MAX, hold_image(host, path, &held));
    if (*size < 0) return *size;
    FileCopy *copy = new_copy(COPY_IMMUTABLE, (FileKey){0});
    copy->os = held;
    return add_mapping(host->memory.mappings, copy, 0, *size, false);
}

static void release(FileCopy *copy) {
    if (--copy->users > 0) return;
    if (copy->os >= 0) close(copy->os);
    memory_unreserve(copy->bytes, copy->page_count * NATIVE_PAGE_SIZE);
    memory_unreserve(copy->pages, copy->page_count * sizeof(Page));
    free(copy);
}

int32_t host_unmap(Host *host, uint64_t address) {
    struct Mappings *mappings = host->memory.mappings;
    const Mapping *mapping = find(mappings, address);
    if (!mapping || mapping->address != address) return -EINVAL;
    write_back(mappings);
    mappings->mutable_count -= mapping->copy->kind != COPY_IMMUTABLE;
    release(mapping->copy);
    ptrdiff_t index = mapping - mappings->list;
    arrdel(mappings->list, index);
    mappings->recent = (Mapping){0};
    return 0;
}

static int sync_copy(const FileCopy *copy) {
    if (copy->write_error) return door_fail(copy->write_error);
    return copy->kind == COPY_SHARED ? fdatasync(copy->os) : 0;
}

int32_t host_map_sync(Host *host, uint64_t address) {
    const Mapping *mapping = find(host->memory.mappings, address);
    return mapping ? DOOR_STATUS(host, MAPPED_SYNC, sync_copy(mapping->copy)) : -ENOMEM;
}

void mappings_close(Host *host) {
    struct Mappings *mappings = host->memory.mappings;
    write_back(mappings);
    for (ptrdiff_t i = 0; i < arrlen(mappings->list); i++) release(mappings->list[i].copy);
    arrfree(mappings->list);
    arrfree(mappings->dirty);
    free(mappings);
}
