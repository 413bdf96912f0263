#include "vm/debugger/broker/transcript.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/text.h"

#include <stdio.h>

void transcript_add(Transcript *transcript, const Message *print) {
    const bool is_error = print->numbers[0] != 1;
    if (print->numbers[1] != transcript->printed || print->size == 0) return;
    transcript->printed += print->size;
    FILE *out = is_error ? stderr : stdout;
    fwrite(print->bytes, 1, print->size, out);
    fflush(out);

    transcript->kept_bytes += print->size + sizeof(Write);
    if (transcript->kept_bytes > TRANSCRIPT_LIMIT) return;
    uint8_t **text = &transcript->streams[is_error].text;
    memcpy(arraddnptr(*text, print->size), print->bytes, print->size);
    arrput(transcript->streams[is_error].writes, ((Write){arrlenu(*text), print->numbers[2], transcript->printed}));
}

static const Write *seek_in_stream(Transcript *transcript, size_t stream) {
    const uint8_t *text = transcript->streams[stream].text;
    const size_t size = arrlenu(text), length = strlen(transcript->sought);
    size_t *searched = &transcript->streams[stream].searched;
    if (!text || size < length) return NULL;
    const uint8_t *match = memmem(text + *searched, size - *searched, transcript->sought, length);
    *searched = match ? (size_t)(match - text) : size - length;
    if (!match) return NULL;
    const Write *write = transcript->streams[stream].writes;
    while (write->end < *searched + length) write++;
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
    for (size_t i = 0; i < COUNT_OF(transcript->streams); i++) {
        arrfree(transcript->streams[i].text);
        arrfree(transcript->streams[i].writes);
    }
    free(transcript->sought);
}
