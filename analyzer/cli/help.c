#include "analyzer/cli/help.h"

#include "analyzer/output/terminal.h"
#include "support/memory.h"

static void write_options(const Terminal *terminal, OptionSet options) {
    fputs("\nOptions:\n", terminal->out);
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (!(options & ((OptionSet)1 << id))) continue;
        const OptionInfo *option = &option_info[id];
        char *spelling = text_format("--%s %s", option->name, option->value ? option->value : "");
        char *lead = text_format("  %-21s", spelling);
        terminal_paragraph(terminal, lead, option->help);
        free(lead);
        free(spelling);
    }
}

void help_write_overview(FILE *out) {
    Terminal terminal = terminal_of(out);
    fputs("Usage: tenure-analyze COMMAND TRACE [OPTION]...\n"
          "Answers questions about a trace that 'tenure record' wrote. Start with 'summary'.\n\nCommands:\n",
          out);
    for (size_t i = 0; i < command_count; i++) {
        char *lead = text_format("  %-12s", commands[i].name);
        terminal_paragraph(&terminal, lead, commands[i].summary);
        free(lead);
    }
    write_options(&terminal, ~(OptionSet)0);
    fputs("\nExamples:\n", out);
    for (size_t i = 0; i < command_count; i++)
        fprintf(out, "  tenure-analyze %s %s\n", commands[i].name, commands[i].example);
    fputs("\nExit status: 0; 1 if 'diff' is over its limit; 2 on any error.\n", out);
}

void help_write_command(FILE *out, const Command *command) {
    Terminal terminal = terminal_of(out);
    fprintf(out, "Usage: tenure-analyze %s %s [OPTION]...\n", command->name, command->usage);
    terminal_paragraph(&terminal, "", command->summary);
    write_options(&terminal, command->options | OPTION_BIT(HELP));
    fprintf(out, "\nExample:\n  tenure-analyze %s %s\n", command->name, command->example);
}
