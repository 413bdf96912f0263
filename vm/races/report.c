#include "vm/races/report.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/quote.h"

#include <inttypes.h>

enum { TABLE_FRAMES = 12, TABLE_PAIRS = 4 };

static const char *verb(const RacePosition *position) { return position->writes ? "write" : "read"; }

static const char *nearest_place(const RacePosition *position) {
    return position->program_place ? position->program_place : position->place;
}

static char *debug_command(const RaceAccess *access, const char *trace) {
    return text_format("tenure debug %s --stop-at tick:%" PRIu64, trace, access->tick);
}

// ---- For people

static void print_line(FILE *out, char *text) {
    quote_terminal(out, text);
    fputc('\n', out);
    free(text);
}

static void print_access(FILE *out, const RaceAccess *access, const RacePosition *position, const char *trace) {
    OWNED_TEXT locks = access->locks ? string_list_join(access->locks, ", ") : text_copy("no lock");
    print_line(out, text_format("  %s by \"%s\" at %s, holding %s", verb(position), access->thread,
                                nearest_place(position), locks));
    for (ptrdiff_t i = 0; i < arrlen(access->stack) && i < TABLE_FRAMES; i++)
        print_line(out, text_format("      at %s", access->stack[i]));
    if (arrlen(access->stack) > TABLE_FRAMES) fputs("      ...\n", out);
    OWNED_TEXT command = debug_command(access, trace);
    print_line(out, text_format("    %s", command));
}

static bool is_same_lines(const RacePair *a, const RacePair *b) {
    const char *first = nearest_place(&a->first), *second = nearest_place(&a->second);
    const char *other_first = nearest_place(&b->first), *other_second = nearest_place(&b->second);
    return (strcmp(first, other_first) == 0 && strcmp(second, other_second) == 0) ||
           (strcmp(first, other_second) == 0 && strcmp(second, other_first) == 0);
}

static void print_other_pairs(FILE *out, const Race *race) {
    int32_t shown = 0;
    for (const RacePair *pair = race->pairs + 1; pair < race->pairs + arrlen(race->pairs); pair++) {
        const RacePair *same = race->pairs;
        while (!is_same_lines(same, pair)) same++;
        if (same == pair && shown++ < TABLE_PAIRS)
            print_line(out,
                       text_format("  also: %s at %s, and %s at %s", verb(&pair->first), nearest_place(&pair->first),
                                   verb(&pair->second), nearest_place(&pair->second)));
    }
}

static bool is_in_library(const RacePosition *position) {
    return strcmp(position->place, nearest_place(position)) != 0;
}

// One call of the library races on many variables. Returns the first race of the same calls, which may be this one.
static const Race *first_of_its_calls(const RaceList *list, const Race *race) {
    const Race *same = list->races;
    if (!is_in_library(&race->pairs->first) || !is_in_library(&race->pairs->second)) return race;
    while (!is_same_lines(same->pairs, race->pairs)) same++;
    return same;
}

static void print_race(FILE *out, const RaceList *list, const Race *race, const char *trace) {
    print_line(out, text_format("%td. %s: %" PRIu64 " time%s", race - list->races + 1, race->variable, race->count,
                                race->count == 1 ? "" : "s"));
    OWNED_TEXT element = race->index < 0 ? text_copy("in") : text_format("element %d of", race->index);
    if (race->object)
        print_line(out, text_format("  %s %s%s%s", element, race->object, race->allocated_at ? ", allocated at " : "",
                                    race->allocated_at ? race->allocated_at : ""));
    const Race *same = first_of_its_calls(list, race);
    if (same != race) {
        fprintf(out, "  in the same calls as %td\n\n", same - list->races + 1);
        return;
    }
    print_access(out, &race->first, &race->pairs->first, trace);
    print_access(out, &race->second, &race->pairs->second, trace);
    print_other_pairs(out, race);
    print_line(out, text_format("  Fix: %s", race->fix));
    fputc('\n', out);
}

void races_write_table(FILE *out, const RaceList *list, const char *trace) {
    const ptrdiff_t count = arrlen(list->races);
    for (ptrdiff_t i = 0; i < count; i++) print_race(out, list, &list->races[i], trace);
    if (count == 0) {
        fputs("No data races in this run.\n", out);
    } else {
        fprintf(out, "Data races on %td variable%s.\n", count, count == 1 ? "" : "s");
    }
}

// ---- For programs

#define ACCESS_COLUMNS(side) \
    side "_access", side "_thread", side "_site", side "_locks", side "_stack", side "_tick", side "_debug"
static const char *const columns[] = {
    "variable", "count", "object", "index", "allocated_at", ACCESS_COLUMNS("first"), ACCESS_COLUMNS("second"), "fix",
};

// A value is a list if `is_list`, and otherwise its text, which may be NULL.
typedef struct {
    char *text;
    StringList list;
    bool is_number, is_list;
} Datum;

static Datum text_datum(const char *text) { return (Datum){.text = text ? text_copy(text) : NULL}; }
static Datum number_datum(uint64_t number) {
    return (Datum){.text = text_format("%" PRIu64, number), .is_number = true};
}

static Datum list_datum(StringList list) {
    return (Datum){.text = list ? string_list_join(list, "; ") : NULL, .list = list, .is_list = true};
}

static Datum *put_access(Datum *next, const RaceAccess *access, const RacePosition *position, const char *trace) {
    *next++ = text_datum(verb(position));
    *next++ = text_datum(access->thread);
    *next++ = text_datum(nearest_place(position));
    *next++ = list_datum(access->locks);
    *next++ = list_datum(access->stack);
    *next++ = number_datum(access->tick);
    *next++ = (Datum){.text = debug_command(access, trace)};
    return next;
}

// The caller frees the texts.
static void fill_row(Datum *next, const Race *race, const char *trace) {
    *next++ = text_datum(race->variable);
    *next++ = number_datum(race->count);
    *next++ = text_datum(race->object);
    *next++ = race->index < 0 ? text_datum(NULL) : number_datum((uint64_t)race->index);
    *next++ = text_datum(race->allocated_at);
    next = put_access(next, &race->first, &race->pairs->first, trace);
    next = put_access(next, &race->second, &race->pairs->second, trace);
    *next = text_datum(race->fix);
}

void races_write_csv(FILE *out, const RaceList *list, const char *trace) {
    for (size_t c = 0; c < COUNT_OF(columns); c++)
        fprintf(out, "%s%c", columns[c], c + 1 < COUNT_OF(columns) ? ',' : '\n');
    for (ptrdiff_t i = 0; i < arrlen(list->races); i++) {
        Datum row[COUNT_OF(columns)];
        fill_row(row, &list->races[i], trace);
        for (size_t c = 0; c < COUNT_OF(columns); c++) {
            if (row[c].text) quote_csv(out, row[c].text);
            fputc(c + 1 < COUNT_OF(columns) ? ',' : '\n', out);
            free(row[c].text);
        }
    }
}

static void print_json_value(FILE *out, const Datum *datum) {
    if (datum->is_list) {
        fputc('[', out);
        for (ptrdiff_t i = 0; i < arrlen(datum->list); i++) {
            fputs(i ? ", " : "", out);
            quote_json(out, datum->list[i]);
        }
        fputc(']', out);
    } else if (datum->text && !datum->is_number) {
        quote_json(out, datum->text);
    } else {
        fputs(datum->text ? datum->text : "null", out);
    }
}

void races_write_json(FILE *out, const RaceList *list, const char *trace) {
    fputc('[', out);
    for (ptrdiff_t i = 0; i < arrlen(list->races); i++) {
        Datum row[COUNT_OF(columns)];
        fill_row(row, &list->races[i], trace);
        fputs(i ? ",\n  {" : "\n  {", out);
        for (size_t c = 0; c < COUNT_OF(columns); c++) {
            fprintf(out, "%s\"%s\": ", c ? ", " : "", columns[c]);
            print_json_value(out, &row[c]);
            free(row[c].text);
        }
        fputc('}', out);
    }
    fputs("\n]\n", out);
}
