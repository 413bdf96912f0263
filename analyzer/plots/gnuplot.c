#include "analyzer/plots/gnuplot.h"

#include "analyzer/output/program.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool copy_drawing(int from, FILE *out, Error *err) {
    char buffer[1 << 16];
    ssize_t count;
    while ((count = TEMP_FAILURE_RETRY(read(from, buffer, sizeof buffer))) > 0) fwrite(buffer, 1, (size_t)count, out);
    return count == 0 || error_set(err, "cannot read the plot from gnuplot: %s", strerror(errno));
}

static bool draw(FILE *in, FILE *out, Error *err) {
    Program gnuplot = {
        .arguments = (char *[]){"gnuplot", "--default-settings", "/dev/stdin", NULL}, // a file stops at an error
        .if_missing = "plots need gnuplot, which is not on PATH: install it (apt-get install gnuplot-nox), "
                      "or write a script with 'plot -o FILE.gp'",
        .gives_reason_last = true};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return error_set(err, "cannot start gnuplot: %s", strerror(errno));
    bool started = program_start(&gnuplot, fileno(in), ends[1], err);
    close(ends[1]);
    bool copied = started && copy_drawing(ends[0], out, err);
    close(ends[0]);
    return started && program_finish(&gnuplot, err) && copied;
}

bool gnuplot_run(const char *script, FILE *out, Error *err) {
    FILE *in = memory_file_open();
    bool ok = in && fputs(script, in) >= 0 && fseek(in, 0, SEEK_SET) == 0;
    if (!ok) error_set(err, "cannot hand the plot to gnuplot: %s", strerror(errno));
    ok = ok && draw(in, out, err);
    if (in) fclose(in);
    return ok;
}
