// A program's text, made safe to show in a message.
#pragma once

// A copy of UTF-8 text with each control character spelled as \xNN. The caller frees it.
char *text_printable(const char *text);
