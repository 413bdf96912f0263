#include "support/text_stream.h"

#include "support/fatal.h"

FILE *text_stream_open(TextStream *stream) {
    stream->file = open_memstream(&stream->text, &stream->length);
    if (!stream->file) fatal("out of memory");
    return stream->file;
}

char *text_stream_close(TextStream *stream) {
    if (fclose(stream->file) != 0) fatal("out of memory");
    return stream->text;
}
