// A document as HTML.
#pragma once

#include "analyzer/output/document.h"

// Writes the notices, and each section under an <h3>.
void sections_write(FILE *out, const Document *document);
