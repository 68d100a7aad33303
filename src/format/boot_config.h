/* Kernel command lines, and the files in which boot loaders keep them. */
#pragma once

#include "shell/assignment.h"

/* Split as the kernel splits, up to the "--" that starts the arguments of init. */
Strings cmdline_words(const char *text);
/* What precedes the "=". The kernel takes - and _ alike there, and so do these comparisons. */
const char *parameter_name(const char *parameter);
bool parameters_have(Strings parameters, const char *parameter);
Strings parameters_named(Strings parameters, const char *name);
/* The text without each occurrence of the parameter as a word, and a blank beside it. In a
 * `script`, a quote ends a word too. */
const char *cmdline_without(const char *text, const char *parameter, bool script);

/* /etc/default/grub and the files that are read after it. Start with a zeroed one. */
typedef struct {
    Strings variables; /* NAME=VALUE */
} GrubDefaults;

/* Gives the file's Assignment of each of the two variables that make the command line. */
List grub_defaults_read(GrubDefaults *defaults, const char *text);
Strings grub_defaults_parameters(const GrubDefaults *defaults);

/* These are false where the text names no command line. */
/* The first Linux entry of a grub.cfg. */
bool grub_menu_parameters(const char *text, Strings *parameters);
/* A file of /boot/loader/entries. `grubenv` may be NULL; it defines $kernelopts. */
bool boot_entry_parameters(const char *text, const char *grubenv, Strings *parameters);
bool kernelstub_parameters(const char *text, Strings *parameters);
/* /etc/kernel/cmdline, whose lines are joined, and which may hold comments. */
Strings kernel_cmdline_parameters(const char *text);
