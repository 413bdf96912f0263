#include "vm/debugger/engine/requests.h"

#include "support/fatal.h"

void request_filter(Request *request, FilterKind kind, uint64_t id, const char *text) {
    arrput(request->filters, ((Filter){kind, id, text ? text_copy(text) : NULL}));
}

void request_free(Request *request) {
    for (ptrdiff_t i = 0; i < arrlen(request->filters); i++) free(request->filters[i].text);
    arrfree(request->filters);
}

void requests_free(Request **requests) {
    for (ptrdiff_t i = 0; i < arrlen(*requests); i++) request_free(&(*requests)[i]);
    arrfree(*requests);
}

void pack_bytes(uint8_t **bytes, const void *value, size_t size) {
    if (size > 0) memcpy(arraddnptr(*bytes, size), value, size);
}

static const uint8_t *take(ByteReader *in, size_t size) {
    const uint8_t *bytes = read_bytes(in, size);
    ASSERT(bytes, "another process has sent too little");
    return bytes;
}

void unpack_bytes(ByteReader *in, void *value, size_t size) {
    if (size > 0) memcpy(value, take(in, size), size);
}

void requests_pack(const Request *requests, uint8_t **bytes) {
    const size_t count = arrlenu(requests);
    PACK(bytes, count);
    for (const Request *request = requests; request < arrend(requests); request++) {
        const size_t filters = arrlenu(request->filters);
        PACK(bytes, *request);
        PACK(bytes, filters);
        for (const Filter *filter = request->filters; filter < arrend(request->filters); filter++) {
            const size_t size = filter->text ? strlen(filter->text) + 1 : 0;
            PACK(bytes, *filter);
            PACK(bytes, size);
            pack_bytes(bytes, filter->text, size);
        }
    }
}

Request *requests_unpack(ByteReader *in) {
    Request *requests = NULL, request;
    size_t count, filters, size;
    for (UNPACK(in, count); count > 0; count--) {
        UNPACK(in, request);
        request.filters = NULL;
        for (UNPACK(in, filters); filters > 0; filters--) {
            Filter filter;
            UNPACK(in, filter);
            UNPACK(in, size);
            request_filter(&request, filter.kind, filter.id, size ? (const char *)take(in, size) : NULL);
        }
        arrput(requests, request);
    }
    return requests;
}
