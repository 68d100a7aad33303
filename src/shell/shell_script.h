/* What the readers of sh and of fish share: blocks, branches, && and ||, and functions. */
#pragma once

#include "shell/shell_guard.h"
#include "shell/shell_words.h"

typedef enum { BLOCK_GROUP, BLOCK_IF, BLOCK_CASE, BLOCK_LOOP, BLOCK_SUBSHELL } BlockType;

typedef struct Block {
    BlockType type;
    struct Block *outer;
    Guard *no_branch_yet; /* it is entered, and none of its branches so far is taken */
    Guard *guard;         /* of the statements in the current branch */
    bool in_branch;
    const char *subject; /* of a case */
    Strings patterns;    /* of a case's next branch, as far as they are read */
    List *assignments;   /* the script's, a function's, or a list that is dropped */
} Block;

typedef enum { JOIN_NONE, JOIN_AND, JOIN_OR } Join;

typedef struct {
    List assignments;
    ShellCommand command;
    size_t first;     /* the command's first word after any keywords */
    Block *block;     /* the innermost, or NULL */
    Join join;        /* to the commands before */
    Guard *succeeded; /* the commands before, as far as they are joined */
    bool negated;
    size_t top_level;
    /* Each is where a command's first word ends, or 0. */
    size_t last_program;  /* the latest that runs a program */
    size_t final_command; /* the one to take as if exec stood before it */
    Map functions;        /* a List of Assignment for each name */
} Script;

/* The text of a word of the command, counted from `first`; NULL past the end. */
const char *script_word(const Script *script, size_t index);
/* Call it before reading a command that has words, once `join` is right for it. */
void script_begin_command(Script *script);
void script_end_command(Script *script);
/* A new assignment, for the word at `index` of the whole command. */
Assignment *script_add(Script *script, size_t index, AssignmentType type);
/* Follows source, return, exit, exec and the calling of a function. */
void script_read_flow(Script *script, bool export_all);

void script_open_block(Script *script, BlockType type);
/* Makes the block just opened the body of a function. */
void script_define_function(Script *script, const char *name);
bool script_is_in(const Script *script, BlockType type);
void script_begin_branch(Script *script, Guard *condition);
void script_end_branch(Script *script);
void script_close_block(Script *script);
