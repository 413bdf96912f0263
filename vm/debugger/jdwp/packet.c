#include "vm/debugger/jdwp/packet.h"

#include "support/containers.h"

enum { ID_AT = 4, FLAGS_AT = 8, CODE_AT = 9, REPLY_FLAG = 0x80, EVENT_SET = 64, COMPOSITE_COMMAND = 100 };

Packet packet_open(const uint8_t *bytes, size_t size) {
    return (Packet){.id = load_u4(bytes + ID_AT),
                    .is_reply = bytes[FLAGS_AT] & REPLY_FLAG,
                    .has_right_length = packet_length(bytes) == size,
                    .set = bytes[CODE_AT],
                    .command = bytes[CODE_AT + 1],
                    .data = reader_over(bytes + PACKET_HEADER_SIZE, size - PACKET_HEADER_SIZE)};
}

int32_t tag_size(uint8_t tag) {
    static const char tags[] = "VZBCSIFJDL[stglc", sizes[] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 8, 8, 8, 8, 8, 8, 8};
    const char *found = tag ? strchr(tags, tag) : NULL;
    return found ? sizes[found - tags] : -1;
}

static bool skip_item(ByteReader *in, char letter) {
    const int64_t size = letter == 's'   ? (int64_t)read_u4(in)
                         : letter == 'v' ? tag_size(read_u1(in))
                         : letter == '*' ? (int64_t)reader_remaining(in)
                         : letter == 'l' ? 8
                         : letter == 'i' ? 4
                                         : 1;
    if (size > 0) read_bytes(in, (size_t)size);
    return size >= 0;
}

JdwpError packet_check(ByteReader data, const char *shape) {
    while (*shape && !data.overrun) {
        const bool is_list = *shape == '(';
        const size_t length = is_list ? strcspn(++shape, ")") : 1;
        for (uint32_t count = is_list ? read_u4(&data) : 1; count > 0 && !data.overrun; count--) {
            for (size_t i = 0; i < length; i++)
                if (!skip_item(&data, shape[i]) && !data.overrun) return JDWP_INVALID_TAG;
        }
        shape += length + is_list;
    }
    return data.overrun || reader_remaining(&data) > 0 ? JDWP_INVALID_LENGTH : JDWP_OK;
}

uint64_t read_sized(ByteReader *in, size_t size) {
    uint64_t value = 0;
    while (size-- > 0) value = value << 8 | read_u1(in);
    return value;
}

char *read_string(ByteReader *in) {
    const uint32_t size = read_u4(in);
    const uint8_t *bytes = read_bytes(in, size);
    char *text = memory_zeroed(bytes ? 2 * (size_t)size + 1 : 1, 1), *end = text;
    for (uint32_t i = 0; bytes && i < size; i++) {
        if (bytes[i] == 0) *end++ = '\xC0';
        *end++ = (char)(bytes[i] ? bytes[i] : 0x80);
    }
    return text;
}

static void store(uint8_t *place, uint64_t value, size_t size) {
    for (; size > 0; value >>= 8) place[--size] = (uint8_t)value;
}

void put_sized(PacketWriter *out, uint64_t value, size_t size) {
    if (size > 0) store(arraddnptr(out->bytes, size), value, size);
}

static PacketWriter packet_begin(uint32_t id, uint8_t flags, uint16_t code) {
    PacketWriter out = {0};
    put_long(&out, id);
    put_byte(&out, flags);
    put_sized(&out, code, sizeof code);
    return out;
}

PacketWriter packet_reply_to(uint32_t id) { return packet_begin(id, REPLY_FLAG, JDWP_OK); }
PacketWriter packet_of_events(void) { return packet_begin(0, 0, EVENT_SET << 8 | COMPOSITE_COMMAND); }

void packet_finish(PacketWriter *out, JdwpError error) {
    if (!error && arrlenu(out->bytes) > REPLY_SIZE_LIMIT) error = JDWP_OUT_OF_MEMORY;
    if (error) {
        arrsetlen(out->bytes, PACKET_HEADER_SIZE);
        store(out->bytes + CODE_AT, error, sizeof(uint16_t));
    }
    store(out->bytes, arrlenu(out->bytes), sizeof(uint32_t));
}

void packet_free(PacketWriter *out) { arrfree(out->bytes); }

void put_bytes(PacketWriter *out, const uint8_t *bytes, size_t size) {
    put_int(out, (int64_t)size);
    if (size > 0) memcpy(arraddnptr(out->bytes, size), bytes, size);
}

void put_string(PacketWriter *out, const char *text) {
    const size_t place = put_count(out);
    for (; *text; text++) {
        const bool is_nul = text[0] == '\xC0' && text[1] == '\x80';
        arrput(out->bytes, is_nul ? 0 : (uint8_t)*text);
        text += is_nul;
    }
    store(out->bytes + place, arrlenu(out->bytes) - place - sizeof(uint32_t), sizeof(uint32_t));
}

size_t put_count(PacketWriter *out) {
    put_int(out, 0);
    return arrlenu(out->bytes) - sizeof(uint32_t);
}

void count_one(PacketWriter *out, size_t place) {
    store(out->bytes + place, load_u4(out->bytes + place) + 1, sizeof(uint32_t));
}
