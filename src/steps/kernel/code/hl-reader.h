/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* What the files that read code share. After a failure they all go on with harmless stand-ins, and
 * each loop ends, so only the top has to look at it. */

#include "steps/kernel/code/hl-term.h"

typedef struct _HlName HlName;

/* What a word stands for: one of the four. */
struct _HlName
{
  const char *text;
  const HlDataType *type;
  HlVariable *variable;
  HlTerm *constant;
  HlFunction *function;
  HlName *hidden;
};

typedef struct
{
  HlCode *code;
  const HlToken *at;
  const HlToken *failure; /* the first token that could not be read, or NULL */
  guint depth;
  GHashTable *names;         /* text → HlName; a tag is under its name after a space */
  GPtrArray *in_scope;       /* the same, in their order */
  GPtrArray *jumps;          /* the gotos whose labels are still to come */
  GPtrArray *called;         /* the functions whose bodies are to be read */
  HlFunction *function;      /* the one being read */
  guint n_loops, n_switches; /* around the token at hand */
  const HlDataType *numbers[HL_SCALAR_DOUBLE + 1][17], *void_type, *bool_type;
} HlReader;

/* hl-reader.c */

/* Zeroed, and freed with the code. */
gpointer hl_reader_allocate (HlReader *self, gsize size);

/* Returns a stand-in. */
HlTerm *hl_reader_fail (HlReader *self, const HlToken *token);

/* Both take one of the @words, which have a space between each two. */
gboolean hl_reader_take (HlReader *self, const char *words);
void hl_reader_expect (HlReader *self, const char *words);

/* Fails, and returns FALSE, where the nesting is too deep. Else `depth` is to be lowered again. */
gboolean hl_reader_descend (HlReader *self);

HlName *hl_reader_declare (HlReader *self, const char *text);
void hl_reader_end_scope (HlReader *self, guint n_names);
HlVariable *
hl_reader_add_variable (HlReader *self, const HlToken *name, const HlDataType *type, HlSpace space);

/* hl-data-types.c */

const HlDataType *hl_reader_get_number (HlReader *self, HlScalar scalar, guint width);
const HlDataType *hl_reader_get_pointer (HlReader *self, const HlDataType *element);
const HlDataType *hl_reader_get_array (HlReader *self, const HlDataType *element, gsize length);

/* What stands before the names of a declaration. */
typedef struct
{
  const HlDataType *type; /* NULL for __auto_type */
  HlSpace space;
  gboolean is_typedef, is_const;
} HlHead;

gboolean hl_reader_starts_type (HlReader *self, const HlToken *token);
HlHead hl_reader_read_head (HlReader *self);
void hl_reader_skip_attributes (HlReader *self);

/* Sets @name, to NULL if there is none. A function's parameters are left unread. */
const HlDataType *
hl_reader_read_declarator (HlReader *self, const HlDataType *type, const HlToken **name);

/* As in a cast. */
const HlDataType *hl_reader_read_type (HlReader *self);

/* hl-building.c. Each applies C's conversions to its operands. */

/* The operands end with NULL. */
HlTerm *hl_term_new (HlReader *reader,
                     HlTermKind kind,
                     const HlDataType *type,
                     const HlToken *token,
                     ...) G_GNUC_NULL_TERMINATED;
HlTerm *hl_term_new_for_list (HlReader *reader,
                              HlTermKind kind,
                              const HlDataType *type,
                              const HlToken *token,
                              const GPtrArray *operands);
HlTerm *hl_term_new_whole (HlReader *reader, const HlToken *token, HlScalar scalar, gint64 value);
HlTerm *hl_term_new_variable (HlReader *reader,
                              HlTermKind kind,
                              const HlToken *token,
                              HlVariable *variable);

/* An array becomes a pointer. */
HlTerm *hl_term_decay (HlReader *reader, HlTerm *term);
HlTerm *hl_term_convert (HlReader *reader, HlTerm *term, const HlDataType *type);
HlTerm *hl_term_get_address (HlReader *reader, HlTerm *term);
HlTerm *hl_term_dereference (HlReader *reader, const HlToken *token, HlTerm *pointer);

/* A pointer to @type, @index times @scale bytes on. */
HlTerm *hl_term_offset (HlReader *reader,
                        const HlToken *token,
                        HlTerm *pointer,
                        HlTerm *index,
                        gsize scale,
                        const HlDataType *type);

/* What lies @offset bytes into @whole. */
HlTerm *hl_term_get_part (HlReader *reader,
                          const HlToken *token,
                          HlTerm *whole,
                          gsize offset,
                          const HlDataType *type);

/* The type that both numbers are brought to. An operator @promotes small scalars to int, and a
 * built-in function does not. */
const HlDataType *hl_term_find_common_type (HlReader *reader,
                                            const HlDataType *a,
                                            const HlDataType *b,
                                            gboolean promotes);
HlTerm *hl_term_operate (HlReader *reader,
                         const HlToken *token,
                         HlOperator operation,
                         HlTerm *a,
                         HlTerm *b,
                         gboolean promotes);
HlTerm *
hl_term_choose (HlReader *reader, const HlToken *token, HlTerm *condition, HlTerm *yes, HlTerm *no);
HlTerm *hl_term_assign (HlReader *reader, const HlToken *token, HlTerm *target, HlTerm *value);

/* The value of a constant whole number. */
gint64 hl_term_fold (HlReader *reader, const HlTerm *term);

/* hl-expressions.c */

HlTerm *hl_reader_read_expression (HlReader *self);
HlTerm *hl_reader_read_assignment (HlReader *self);

/* hl-builtins.c */

HlTerm *hl_reader_call_builtin (HlReader *self, const HlToken *name, const GPtrArray *arguments);

/* hl-statements.c */

/* With @yields, its type is its last statement's. */
HlTerm *hl_reader_read_block (HlReader *self, gboolean yields);

/* The variable's declaration with its first value, which is at hand. */
HlTerm *hl_reader_read_first_value (HlReader *self, HlVariable *variable);

/* From the first name on, which has been read, up to and with the semicolon. */
HlTerm *hl_reader_read_variables (HlReader *self,
                                  const HlHead *head,
                                  const HlToken *name,
                                  const HlDataType *type);
