#include "vm/debugger/broker/transcript.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/text.h"

#include <stdio.h>

static void show(bool is_error, const uint8_t *bytes, size_t size) {
    FILE *out = is_error ? stderr : stdout;
    fwrite(bytes, 1, size, out);
    fflush(out);
}

void transcript_show(Transcript *transcript, uint64_t printed) {
    for (; transcript->shown < arrlenu(transcript->writes); transcript->shown++) {
        const Write *write = &transcript->writes[transcript->shown];
        if (write->printed > printed) return;
        show(write->is_error, transcript->streams[write->is_error].text + write->start, write->end - write->start);
    }
}

void transcript_add(Transcript *transcript, const Message *print) {
    const bool is_error = print->numbers[0] != 1;
    if (print->numbers[1] != transcript->printed || print->size == 0) return;
    transcript->printed += print->size;
    transcript->kept_bytes += print->size + sizeof(Write);
    if (transcript->kept_bytes > TRANSCRIPT_LIMIT) {
        transcript_show(transcript, transcript->printed);
        show(is_error, print->bytes, print->size);
        return;
    }
    uint8_t **text = &transcript->streams[is_error].text;
    const size_t start = arrlenu(*text);
    memcpy(arraddnptr(*text, print->size), print->bytes, print->size);
    arrput(transcript->writes, ((Write){start, arrlenu(*text), print->numbers[2], transcript->printed, is_error}));
}

static const Write *seek_in_stream(Transcript *transcript, size_t stream) {
    const uint8_t *text = transcript->streams[stream].text;
    const size_t size = arrlenu(text), length = strlen(transcript->sought);
    size_t *searched = &transcript->streams[stream].searched;
    if (!text || size < length) return NULL;
    const uint8_t *match = memmem(text + *searched, size - *searched, transcript->sought, length);
    *searched = match ? (size_t)(match - text) : size - length;
    if (!match) return NULL;
    const Write *write = transcript->writes;
    while (write->is_error != stream || write->end < *searched + length) write++;
    return write;
}

const Write *transcript_seek(Transcript *transcript, const char *text) {
    if (!transcript->sought || strcmp(text, transcript->sought) != 0) {
        text_replace(&transcript->sought, text_copy(text));
        transcript->streams[0].searched = transcript->streams[1].searched = 0;
    }
    const Write *out = seek_in_stream(transcript, 0), *err = seek_in_stream(transcript, 1);
    return !out || (err && err->printed < out->printed) ? err : out;
}

void transcript_free(Transcript *transcript) {
    for (size_t i = 0; i < COUNT_OF(transcript->streams); i++) arrfree(transcript->streams[i].text);
    arrfree(transcript->writes);
    free(transcript->sought);
}
