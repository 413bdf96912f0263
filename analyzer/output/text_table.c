#include "analyzer/output/text_table.h"

#include "support/memory.h"
#include "support/quote.h"

enum { GAP = 2, COMFORTABLE_TEXT_WIDTH = 28, MIN_TEXT_WIDTH = 10 };

typedef struct {
    int width;
    int brief_width; // without packages
    bool numeric;
    bool shown;
    bool brief; // whether packages are left out
} Slot;

static void widen(Slot *slot, const Datum *value, Unit unit) {
    char *text = datum_display(value, unit);
    int width = text_width(text);
    int brief_width = text_width(text_without_package(text));
    if (width > slot->width) slot->width = width;
    if (brief_width > slot->brief_width) slot->brief_width = brief_width;
    free(text);
}

static Slot measure(const Table *table, size_t index) {
    const Column *column = &table->columns[index];
    Slot slot = {.numeric = true};
    Datum name = datum_text(column->name);
    widen(&slot, &name, UNIT_PLAIN);
    bool has_content = false;
    for (size_t row = 0; row < table_row_count(table); row++) {
        const Datum *value = &table_row(table, row)[index];
        widen(&slot, value, column->unit);
        if (value->kind == DATUM_TEXT) slot.numeric = false;
        if (value->kind == DATUM_TEXT || table_real(table, row, column->name) != 0) has_content = true;
    }
    slot.shown = !column->machine_only && (has_content || !column->optional);
    return slot;
}

static int capped_width(const Slot *slot, int text_cap) {
    if (slot->numeric || slot->width <= text_cap) return slot->width;
    return slot->brief_width < text_cap ? slot->brief_width : text_cap;
}

static int total_width(const Slot *slots, size_t count, int text_cap) {
    int total = -GAP;
    for (size_t i = 0; i < count; i++)
        if (slots[i].shown) total += capped_width(&slots[i], text_cap) + GAP;
    return total;
}

static void drop_optional(const Table *table, Slot *slots, int width, bool numeric) {
    size_t count = table_column_count(table);
    for (size_t i = count; i-- > 0 && total_width(slots, count, COMFORTABLE_TEXT_WIDTH) > width;)
        if (table->columns[i].optional && slots[i].numeric == numeric) slots[i].shown = false;
}

static void fit(const Table *table, Slot *slots, int width) {
    size_t count = table_column_count(table);
    drop_optional(table, slots, width, true);
    drop_optional(table, slots, width, false);
    int text_cap = width;
    while (text_cap > MIN_TEXT_WIDTH && total_width(slots, count, text_cap) > width) text_cap--;
    for (size_t i = 0; i < count; i++) {
        slots[i].brief = !slots[i].numeric && slots[i].width > text_cap;
        slots[i].width = capped_width(&slots[i], text_cap);
    }
}

// `values` is NULL for the header. Spaces are owed until text follows them, so that no line ends in any.
static void write_line(FILE *out, const Table *table, const Slot *slots, const Datum *values) {
    int owed = 0;
    for (size_t i = 0; i < table_column_count(table); i++) {
        if (!slots[i].shown) continue;
        Datum value = values ? values[i] : datum_text(table->columns[i].name);
        char *whole = datum_display(&value, table->columns[i].unit);
        char *text = text_shorten(slots[i].brief ? text_without_package(whole) : whole, slots[i].width);
        int padding = slots[i].width - text_width(text);
        if (slots[i].numeric) owed += padding;
        if (*text) {
            fprintf(out, "%*s%s", owed, "", text);
            owed = 0;
        }
        owed += GAP + (slots[i].numeric ? 0 : padding);
        free(text);
        free(whole);
    }
    fputc('\n', out);
}

void text_table_write(const Terminal *terminal, const Table *table) {
    Slot *slots = NEW_ARRAY(Slot, table_column_count(table));
    for (size_t i = 0; i < table_column_count(table); i++) slots[i] = measure(table, i);
    if (terminal->width) fit(table, slots, terminal->width);
    terminal_style(terminal, STYLE_DIM);
    write_line(terminal->out, table, slots, NULL);
    terminal_style(terminal, STYLE_PLAIN);
    for (size_t row = 0; row < table_row_count(table); row++)
        write_line(terminal->out, table, slots, table_row(table, row));
    free(slots);
}

void text_record_write(const Terminal *terminal, const Table *table) {
    const Datum *values = table_row(table, 0);
    int name_width = 0;
    for (size_t i = 0; i < table_column_count(table); i++)
        if (text_width(table->columns[i].name) > name_width) name_width = text_width(table->columns[i].name);
    for (size_t i = 0; i < table_column_count(table); i++) {
        if (values[i].kind == DATUM_NULL || table->columns[i].machine_only) continue;
        char *lead = text_format("%-*s", name_width + GAP, table->columns[i].name);
        char *value = datum_display(&values[i], table->columns[i].unit);
        terminal_paragraph(terminal, lead, value);
        free(value);
        free(lead);
    }
}
