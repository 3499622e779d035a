/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/code/hl-reader.h"

static HlTerm *read_statement (HlReader *self);

/* A first value in braces, as assignments to the parts of a variable. */
typedef struct
{
  HlReader *reader;
  HlVariable *variable;
  GPtrArray *terms;
  HlTerm *ahead; /* an item that has been read, but not yet placed */
} Filler;

static gsize fill_parts (Filler *self, const HlDataType *type, gsize offset, gboolean has_braces);

static gboolean
is_aggregate (const HlDataType *type)
{
  return type->form >= HL_FORM_ARRAY || type->n_cells > 1;
}

/* The braces around an inner array or struct may be left out. */
static void
fill (Filler *self, const HlDataType *type, gsize offset)
{
  HlReader *reader = self->reader;
  HlTerm *item, *whole;

  if (self->ahead == NULL && hl_reader_take (reader, "{"))
    {
      fill_parts (self, type, offset, TRUE);
      return;
    }
  if (self->ahead == NULL)
    self->ahead = hl_reader_read_assignment (reader);
  if (type->form >= HL_FORM_ARRAY && self->ahead->type != type)
    {
      fill_parts (self, type, offset, FALSE);
      return;
    }
  item = g_steal_pointer (&self->ahead);
  whole = hl_term_new_variable (reader, HL_TERM_VARIABLE, item->token, self->variable);
  if (type != whole->type)
    whole = hl_term_get_part (reader, item->token, whole, offset, type);
  g_ptr_array_add (self->terms, hl_term_assign (reader, item->token, whole, item));
}

/* The member that `.name =` chooses, or else @next. */
static const HlMember *
read_designator (HlReader *reader, const HlDataType *type, const HlMember *next)
{
  if (!hl_reader_take (reader, "."))
    return next;
  for (next = type->members; next != NULL && !hl_reader_take (reader, next->name);)
    next = next->next;
  hl_reader_expect (reader, "=");
  return next;
}

static gboolean
has_room (const HlDataType *type, gsize count, const HlMember *member)
{
  if (type->form == HL_FORM_STRUCT)
    return member != NULL && !(type->is_union && count > 0);
  return type->form == HL_FORM_ARRAY ? type->length == 0 || count < type->length
                                     : count < type->n_cells;
}

/* Returns how many parts it has filled. */
static gsize
fill_parts (Filler *self, const HlDataType *type, gsize offset, gboolean has_braces)
{
  HlReader *reader = self->reader;
  const HlDataType *element = type->form == HL_FORM_ARRAY ? type->element
                              : is_aggregate (type) ? hl_reader_get_number (reader, type->scalar, 1)
                                                    : type;
  const HlMember *member = type->members;
  gsize count = 0;

  if (!hl_reader_descend (reader))
    return 0;
  while (self->ahead != NULL || !hl_token_equals (reader->at, "}"))
    {
      member = self->ahead == NULL ? read_designator (reader, type, member) : member;
      if (reader->failure != NULL || !has_room (type, count, member))
        {
          hl_reader_fail (reader, reader->at);
          break;
        }
      fill (self, member != NULL ? member->type : element,
            offset + (member != NULL ? member->offset : count * element->size));
      member = member != NULL ? member->next : NULL;
      count++;
      if ((!has_braces && !has_room (type, count, member)) || !hl_reader_take (reader, ","))
        break;
    }
  if (has_braces)
    hl_reader_expect (reader, "}");
  reader->depth--;
  return count;
}

HlTerm *
hl_reader_read_first_value (HlReader *self, HlVariable *variable)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();
  HlTerm *declaration = hl_term_new_variable (self, HL_TERM_DECLARATION, variable->name, variable);
  const HlDataType *type = variable->type;
  Filler filler = { self, variable, terms };
  gsize count;

  g_ptr_array_add (terms, declaration);
  declaration->is_zeroed = hl_reader_take (self, "{") != FALSE;
  if (!declaration->is_zeroed)
    fill (&filler, type, 0);
  else if ((count = fill_parts (&filler, type, 0, TRUE)) > 0 && type->form == HL_FORM_ARRAY
           && type->length == 0)
    variable->type = hl_reader_get_array (self, type->element, count);
  return hl_term_new_for_list (self, HL_TERM_BLOCK, self->void_type, variable->name, terms);
}

static HlTerm *
read_automatic_variable (HlReader *self, const HlToken *name)
{
  HlVariable *variable;
  HlTerm *value;

  hl_reader_expect (self, "=");
  value = hl_term_decay (self, hl_reader_read_assignment (self));
  variable = hl_reader_add_variable (self, name, value->type, HL_SPACE_PRIVATE);
  hl_reader_declare (self, name->text)->variable = variable;
  return hl_term_new (self, HL_TERM_BLOCK, self->void_type, name,
                      hl_term_new_variable (self, HL_TERM_DECLARATION, name, variable),
                      hl_term_assign (self, name,
                                      hl_term_new_variable (self, HL_TERM_VARIABLE, name, variable),
                                      value),
                      NULL);
}

/* A head's address space is that of what a pointer points to. A constant within a function is given
 * to each work-item, which comes to the same. */
static HlSpace
find_space (const HlReader *self, const HlHead *head, const HlDataType *type)
{
  if (self->function == NULL)
    return HL_SPACE_CONSTANT;
  while (type->form == HL_FORM_ARRAY)
    type = type->element;
  return type->form != HL_FORM_POINTER && head->space == HL_SPACE_LOCAL ? HL_SPACE_LOCAL
                                                                        : HL_SPACE_PRIVATE;
}

static HlTerm *
read_variable (HlReader *self, const HlHead *head, const HlToken *name, const HlDataType *type)
{
  HlVariable *variable;
  HlTerm *term;

  if (type == NULL)
    return read_automatic_variable (self, name);
  variable = hl_reader_add_variable (self, name, type, find_space (self, head, type));
  hl_reader_declare (self, name->text)->variable = variable;
  if (!hl_reader_take (self, "="))
    return hl_term_new_variable (self, HL_TERM_DECLARATION, name, variable);
  term = hl_reader_read_first_value (self, variable);
  if (head->is_const && type->form == HL_FORM_NUMBER && term->n_operands == 2
      && term->operands[1]->kind == HL_TERM_ASSIGNMENT)
    variable->constant = term->operands[1]->operands[1];
  return term;
}

HlTerm *
hl_reader_read_variables (HlReader *self,
                          const HlHead *head,
                          const HlToken *name,
                          const HlDataType *type)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();
  const HlToken *first = self->at;

  while (name != NULL)
    {
      if (head->is_typedef)
        hl_reader_declare (self, name->text)->type = type;
      else
        g_ptr_array_add (terms, read_variable (self, head, name, type));
      name = NULL;
      if (hl_reader_take (self, ","))
        type = hl_reader_read_declarator (self, head->type, &name);
    }
  hl_reader_expect (self, ";");
  return hl_term_new_for_list (self, HL_TERM_BLOCK, self->void_type, first, terms);
}

static HlTerm *
make_nothing (HlReader *self)
{
  return hl_term_new (self, HL_TERM_BLOCK, self->void_type, self->at, NULL);
}

/* A declaration or an expression, with its semicolon. */
static HlTerm *
read_simple_statement (HlReader *self)
{
  HlTerm *term;

  if (hl_reader_starts_type (self, self->at))
    {
      const HlHead head = hl_reader_read_head (self);
      const HlToken *name;
      const HlDataType *type = hl_reader_read_declarator (self, head.type, &name);

      return hl_reader_read_variables (self, &head, name, type);
    }
  term = hl_token_equals (self->at, ";") ? make_nothing (self)
                                         : hl_term_decay (self, hl_reader_read_expression (self));
  hl_reader_expect (self, ";");
  return term;
}

static HlTerm *
read_condition (HlReader *self)
{
  HlTerm *term;

  hl_reader_expect (self, "(");
  term = hl_reader_read_expression (self);
  hl_reader_expect (self, ")");
  return term;
}

static HlTerm *
read_if (HlReader *self, const HlToken *token)
{
  HlTerm *condition = read_condition (self);
  HlTerm *yes = hl_term_convert (self, read_statement (self), self->void_type);

  return hl_term_choose (self, token, condition, yes,
                         hl_reader_take (self, "else") ? read_statement (self)
                                                       : make_nothing (self));
}

static HlTerm *
read_loop_body (HlReader *self)
{
  HlTerm *body;

  self->n_loops++;
  body = read_statement (self);
  self->n_loops--;
  return body;
}

static HlTerm *
make_loop (HlReader *self, const HlToken *token, HlTerm *condition, HlTerm *body, HlTerm *step)
{
  return hl_term_new (self, HL_TERM_LOOP, self->void_type, token,
                      hl_term_convert (self, condition, self->bool_type), body, step, NULL);
}

static HlTerm *
read_for (HlReader *self, const HlToken *token)
{
  HlTerm *start, *condition, *step;

  hl_reader_expect (self, "(");
  start = read_simple_statement (self);
  condition = hl_token_equals (self->at, ";") ? hl_term_new_whole (self, token, HL_SCALAR_INT, 1)
                                              : hl_reader_read_expression (self);
  hl_reader_expect (self, ";");
  step = hl_token_equals (self->at, ")") ? make_nothing (self) : hl_reader_read_expression (self);
  hl_reader_expect (self, ")");
  return hl_term_new (self, HL_TERM_BLOCK, self->void_type, token, start,
                      make_loop (self, token, condition, read_loop_body (self), step), NULL);
}

static HlTerm *
read_while (HlReader *self, const HlToken *token)
{
  HlTerm *condition = read_condition (self);

  return make_loop (self, token, condition, read_loop_body (self), make_nothing (self));
}

static HlTerm *
read_do (HlReader *self, const HlToken *token)
{
  HlTerm *body = read_loop_body (self), *loop;

  hl_reader_expect (self, "while");
  loop = make_loop (self, token, read_condition (self), body, make_nothing (self));
  hl_reader_expect (self, ";");
  loop->tests_last = TRUE;
  return loop;
}

static HlTerm *
read_case (HlReader *self, const HlDataType *type)
{
  HlTerm *term = hl_term_new (self, HL_TERM_CASE, self->void_type, self->at - 1, NULL);

  term->is_default = hl_token_equals (term->token, "default") != FALSE;
  if (!term->is_default)
    term->constant.whole =
        hl_term_fold (self, hl_term_convert (self, hl_reader_read_assignment (self), type));
  hl_reader_expect (self, ":");
  return term;
}

/* A variable whose declaration may be jumped over goes into memory, where it exists anyway. */
static void
allow_jumps_since (const HlReader *self, guint n_names, const HlToken *jump)
{
  for (guint i = n_names; i < self->in_scope->len; i++)
    {
      HlVariable *variable = ((const HlName *) self->in_scope->pdata[i])->variable;

      if (variable != NULL && variable->name > jump)
        variable->is_in_memory = TRUE;
    }
}

static HlTerm *
read_switch (HlReader *self, const HlToken *token)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();
  HlTerm *value = read_condition (self);
  const HlDataType *type =
      hl_reader_get_number (self, CLAMP (value->type->scalar, HL_SCALAR_INT, HL_SCALAR_ULONG), 1);
  const guint n_names = self->in_scope->len;

  hl_reader_expect (self, "{");
  self->n_switches++;
  while (self->failure == NULL && !hl_reader_take (self, "}"))
    g_ptr_array_add (terms, hl_reader_take (self, "case default") ? read_case (self, type)
                                                                  : read_statement (self));
  self->n_switches--;
  allow_jumps_since (self, n_names, token);
  return hl_term_new (
      self, HL_TERM_SWITCH, self->void_type, token, hl_term_convert (self, value, type),
      hl_term_new_for_list (self, HL_TERM_BLOCK, self->void_type, token, terms), NULL);
}

static HlTerm *
read_return (HlReader *self, const HlToken *token)
{
  HlTerm *term = read_simple_statement (self);

  if (self->function == NULL)
    return hl_reader_fail (self, token);
  if (self->function->result->type->form != HL_FORM_VOID)
    term = hl_term_assign (
        self, token, hl_term_new_variable (self, HL_TERM_VARIABLE, token, self->function->result),
        term);
  return hl_term_new (self, HL_TERM_RETURN, self->void_type, token, term, NULL);
}

static HlTerm *
read_jump (HlReader *self, const HlToken *token)
{
  const gboolean breaks = hl_token_equals (token, "break");

  hl_reader_expect (self, ";");
  if (self->n_loops == 0 && !(breaks && self->n_switches > 0))
    return hl_reader_fail (self, token);
  return hl_term_new (self, breaks ? HL_TERM_BREAK : HL_TERM_CONTINUE, self->void_type, token,
                      NULL);
}

static HlTerm *
read_goto (HlReader *self, const HlToken *token)
{
  HlTerm *term = hl_term_new (self, HL_TERM_GOTO, self->void_type, token, NULL);

  self->at += self->at->kind == HL_TOKEN_KIND_WORD;
  hl_reader_expect (self, ";");
  g_ptr_array_add (self->jumps, term);
  return self->function != NULL ? term : hl_reader_fail (self, token);
}

/* Of the block that starts at @brace. It ends the jumps to it from within that block. */
static HlTerm *
read_label (HlReader *self, const HlToken *brace, guint n_names)
{
  HlTerm *term = hl_term_new (self, HL_TERM_LABEL, self->void_type, self->at, NULL);

  term->label = self->code->n_labels++;
  self->at += 2;
  for (guint i = self->jumps->len; i-- > 0;)
    {
      HlTerm *jump = self->jumps->pdata[i];

      if (jump->token < brace || !hl_token_equals (jump->token + 1, term->token->text))
        continue;
      jump->label = term->label;
      allow_jumps_since (self, n_names, jump->token);
      g_ptr_array_remove_index (self->jumps, i);
    }
  return term;
}

static HlTerm *
read_statement (HlReader *self)
{
  static const struct
  {
    const char *words;
    HlTerm *(*read) (HlReader *self, const HlToken *token);
  } readers[] = {
    { "if", read_if },
    { "for", read_for },
    { "while", read_while },
    { "do", read_do },
    { "switch", read_switch },
    { "return", read_return },
    { "break continue", read_jump },
    { "goto", read_goto },
  };
  const guint n_names = self->in_scope->len;
  HlTerm *term = NULL;

  while (self->at->kind == HL_TOKEN_KIND_PRAGMA)
    self->at++;
  hl_reader_skip_attributes (self);
  if (!hl_reader_descend (self))
    return make_nothing (self);
  for (gsize i = 0; i < G_N_ELEMENTS (readers) && term == NULL; i++)
    if (hl_reader_take (self, readers[i].words))
      {
        term = readers[i].read (self, self->at - 1);
        hl_reader_end_scope (self, n_names);
      }
  if (term == NULL)
    term = hl_token_equals (self->at, "{") ? hl_reader_read_block (self, FALSE)
                                           : read_simple_statement (self);
  self->depth--;
  return term;
}

HlTerm *
hl_reader_read_block (HlReader *self, gboolean yields)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();
  const HlDataType *type = self->void_type;
  const guint n_names = self->in_scope->len;
  const HlToken *brace = self->at;

  hl_reader_expect (self, "{");
  while (self->failure == NULL && !hl_reader_take (self, "}"))
    if (self->at->kind == HL_TOKEN_KIND_PRAGMA)
      self->at++;
    else if (!yields && self->at->kind == HL_TOKEN_KIND_WORD && hl_token_equals (self->at + 1, ":")
             && !hl_token_equals (self->at, "default"))
      g_ptr_array_add (terms, read_label (self, brace, n_names));
    else
      g_ptr_array_add (terms, read_statement (self));
  hl_reader_end_scope (self, n_names);
  if (yields && terms->len > 0)
    type = ((HlTerm *) terms->pdata[terms->len - 1])->type;
  return hl_term_new_for_list (self, HL_TERM_BLOCK, type, brace, terms);
}
