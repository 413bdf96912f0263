// The input is a packet from a JDWP client. An event request that parses also makes its way to another process.
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/debugger/jdwp/parsing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_request(ByteReader data) {
    Request request, *requests = NULL;
    const JdwpError error = request_parse(data, &request);
    arrput(requests, request);
    ASSERT(error || request.trigger != ON_STEP || request.filters[0].kind == FILTER_THREAD_OBJECT,
           "a step has no thread");
    uint8_t *bytes = NULL;
    requests_pack(requests, &bytes);
    ByteReader in = reader_over(bytes, arrlenu(bytes));
    Request *unpacked = requests_unpack(&in);
    ASSERT(reader_remaining(&in) == 0 && arrlen(unpacked[0].filters) == arrlen(request.filters),
           "a request has changed on its way");
    requests_free(&unpacked);
    requests_free(&requests);
    arrfree(bytes);
}

// What is read as a string is written back the same, unless it has the two bytes that stand for a NUL.
static void check_string(ByteReader data) {
    const ByteReader start = data;
    OWNED_TEXT text = read_string(&data);
    PacketWriter out = {0};
    put_string(&out, text);
    const size_t size = (size_t)(data.at - start.at);
    ASSERT(data.overrun || memmem(start.at, size, "\xC0\x80", 2) ||
               (arrlenu(out.bytes) == size && memcmp(out.bytes, start.at, size) == 0),
           "a string has changed");
    packet_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < PACKET_HEADER_SIZE) return 0;
    Packet packet = packet_open(data, size);
    packet.has_right_length |= packet.id % 8 != 0; // which mutation would seldom keep
    size_t index;
    PacketWriter reply = packet_reply_to(packet.id);
    packet_finish(&reply, command_identify(&packet, &index));
    const Packet sent = packet_open(reply.bytes, arrlenu(reply.bytes));
    ASSERT(sent.is_reply && sent.has_right_length && sent.id == packet.id, "a reply is malformed");
    packet_free(&reply);
    check_request(packet.data);
    check_string(packet.data);
    return 0;
}
