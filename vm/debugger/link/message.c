#include "vm/debugger/link/message.h"

#include "support/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    uint64_t kind, size, numbers[MESSAGE_NUMBERS];
} Header;

bool bytes_write(int socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(socket, (const uint8_t *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool bytes_read(int socket, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(socket, (uint8_t *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool message_send(int channel, const Message *message) {
    Header header = {.kind = message->kind, .size = message->size};
    memcpy(header.numbers, message->numbers, sizeof header.numbers);
    return bytes_write(channel, &header, sizeof header) && bytes_write(channel, message->bytes, message->size);
}

bool message_receive(int channel, Message *message) {
    *message = (Message){.kind = MESSAGE_NO};
    Header header = {0};
    if (!bytes_read(channel, &header, sizeof header) || header.kind >= MESSAGE_KINDS ||
        header.size > MESSAGE_SIZE_LIMIT)
        return false;
    uint8_t *bytes = memory_zeroed(header.size + 1, 1);
    if (!bytes_read(channel, bytes, header.size)) {
        free(bytes);
        return false;
    }
    *message = (Message){.kind = (MessageKind)header.kind, .bytes = bytes, .size = header.size};
    memcpy(message->numbers, header.numbers, sizeof header.numbers);
    return true;
}

void message_free(Message *message) {
    free((uint8_t *)message->bytes);
    message->bytes = NULL;
}

// One byte, with a descriptor attached.
typedef struct {
    struct msghdr header;
    struct iovec part;
    uint8_t byte;
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(int))];
} Parcel;

static void parcel_prepare(Parcel *parcel) {
    *parcel = (Parcel){.part = {&parcel->byte, 1}};
    parcel->header = (struct msghdr){.msg_iov = &parcel->part,
                                     .msg_iovlen = 1,
                                     .msg_control = parcel->control,
                                     .msg_controllen = sizeof parcel->control};
}

bool descriptor_send(int channel, int descriptor) {
    Parcel parcel;
    parcel_prepare(&parcel);
    struct cmsghdr *rights = (struct cmsghdr *)parcel.control;
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    return TEMP_FAILURE_RETRY(sendmsg(channel, &parcel.header, 0)) == 1;
}

int descriptor_receive(int channel) {
    Parcel parcel;
    parcel_prepare(&parcel);
    const struct cmsghdr *rights =
        TEMP_FAILURE_RETRY(recvmsg(channel, &parcel.header, 0)) == 1 ? CMSG_FIRSTHDR(&parcel.header) : NULL;
    int descriptor = -1;
    if (rights) memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
    return descriptor;
}
