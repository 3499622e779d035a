/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The translator reads device code once, by recursive descent, and gives each expression its C++
 * type together with its OpenCL C. What stands at file scope is only outlined, and is read when the
 * kernel first reaches it. The first failure moves the cursor to the end for good, so that callers
 * need not check: every loop stops there, and every result is still harmless to use. */

#pragma once

#include "steps/kernel/source/hl-unit.h"

/* The numbers are in the order of their rank. */
typedef enum
{
  KIND_VOID,
  KIND_BOOL,
  KIND_CHAR,
  KIND_UCHAR,
  KIND_SHORT,
  KIND_USHORT,
  KIND_INT,
  KIND_UINT,
  KIND_LONG,
  KIND_ULONG,
  KIND_FLOAT,
  KIND_DOUBLE,
  KIND_RECORD,
  KIND_TEXTURE,
  KIND_POINTER,
  KIND_ARRAY,
} Kind;

/* An address space, which a later assignment may be the first to tell. */
typedef struct Space
{
  const char *name; /* nullable */
  struct Space *same_as;
} Space;

typedef struct
{
  const char *name;
  struct Symbol *members;
  gboolean holds_pointer;
} Record;

typedef struct Type
{
  Kind kind;
  int width; /* of a vector, or 0 */
  gboolean is_const, is_volatile;
  const struct Type *target; /* of a pointer, an array or a texture reference */
  Space *space;              /* of what a pointer points at */
  gint64 length;             /* of an array, or 0 */
  const Record *record;
} Type;

typedef struct Node
{
  HlToken token;
  Space *space; /* if set, the token is its name */
  struct Node *next;
} Node;

/* A run of output. It can be put into one other. */
typedef struct
{
  Node *first, *last;
} Code;

typedef struct
{
  Type type;
  Code code;
  Space *space;          /* where it is stored, if it has an address */
  gboolean is_compound;  /* it needs brackets to be an operand */
  gboolean is_component; /* of a vector, and so without an address in OpenCL C */
  gboolean is_known;     /* a whole number that is known now */
  gint64 known;
} Value;

typedef enum
{
  ROLE_VARIABLE,
  ROLE_TYPE,
  ROLE_NUMBER,   /* written as its value */
  ROLE_ARGUMENT, /* a further argument of the kernel, and of the helpers that use it */
  ROLE_HOISTED,  /* declared at the top of the kernel, and passed to the helpers that use it */
} Role;

typedef struct Symbol
{
  Role role;
  const HlToken *token;
  const char *name; /* in the output */
  Type type;
  Space *space;
  gboolean is_indirect; /* the output's name is a pointer to it */
  gboolean is_known;
  gint64 known;
  struct Symbol *next; /* the one that it hides, or the next member */
} Symbol;

/* Something that the file declares at its top level. */
typedef struct Item
{
  const HlToken *start, *name;
  const HlToken *template;   /* nullable: its "<" */
  const HlToken *parameters; /* nullable: a function's "(" */
  const HlToken *body;       /* nullable: a function's "{" */
  gboolean is_type, is_kernel, is_on_device, is_being_read;
  struct Item *next; /* of the same name */
} Item;

/* One translation of a function. */
typedef struct
{
  const char *name;
  Type result;
  gboolean is_kernel, is_done, deduces_result;
  GPtrArray *passed; /* of Symbol: the arguments and hoisted variables that it reaches */
} Function;

/* The names that are visible within one function or one declaration at file scope. */
typedef struct Frame
{
  Function *function; /* nullable */
  GHashTable *symbols;
  GPtrArray *declared;
  int blocks;
  const HlToken *resume;
  struct Frame *outer;
} Frame;

typedef struct
{
  HlUnit *unit;
  const HlToken *first, *at, *end;
  guint *partners;       /* for each opening bracket, how far on it closes */
  GHashTable *items;     /* name → Item */
  GPtrArray *kernels;    /* of Item */
  GHashTable *globals;   /* name → Symbol */
  GHashTable *functions; /* a function with its types → Function */
  GHashTable *taken;     /* the output's names at file scope → how often each was asked for */
  GPtrArray *memory, *lists;
  Frame *frame;
  Symbol *dynamic_shared;
  Code output;
  int depth;
  gsize work;
  GError *error;
} Translator;

typedef struct
{
  Type type;
  gboolean is_auto, is_typedef, is_static, is_extern, is_shared, is_constant, is_device;
} Specifiers;

typedef struct
{
  Type type;
  const HlToken *name; /* nullable */
  gboolean is_reference;
} Declarator;

#define MAX_ARGUMENTS 64
#define BARRIER "barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"

/* What stands between the brackets of a call. */
typedef struct
{
  Value *values;
  guint count;
  Symbol *explicit; /* the types and numbers between < and >, in order */
} Arguments;

typedef struct
{
  Declarator declarator;
  const HlToken *fallback; /* nullable: the default value */
} Parameter;

/* A function being fitted to a call. Its frame is the present one. */
typedef struct
{
  const Item *item;
  Frame frame;
  Function *function;
  GArray *parameters;
  GString *key; /* tells its translations apart */
} Fitting;

#define TYPE(of) ((Type){ .kind = (of) })
#define NO_CODE ((Code){ NULL, NULL })
#define NO_VALUE ((Value){ .type = TYPE (KIND_INT) })

static inline gboolean
is_number (Type type)
{
  return type.kind >= KIND_BOOL && type.kind <= KIND_DOUBLE && type.width == 0;
}

static inline gboolean
is_real (Type type)
{
  return type.kind == KIND_FLOAT || type.kind == KIND_DOUBLE;
}

static inline gboolean
is_address (Type type)
{
  return type.kind == KIND_POINTER || type.kind == KIND_ARRAY;
}

static inline gboolean
is_unsigned (Kind kind)
{
  return kind == KIND_UCHAR || kind == KIND_USHORT || kind == KIND_UINT || kind == KIND_ULONG;
}

/* hl-cuda-cursor.c */
void hl_cuda_fail (Translator *self, const HlToken *at, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void hl_cuda_fail_unknown (Translator *self, const HlToken *name);
gboolean hl_cuda_spend (Translator *self);
gboolean hl_cuda_descend (Translator *self);
void hl_cuda_seek (Translator *self, const HlToken *to);
const HlToken *hl_cuda_next (Translator *self);
gboolean hl_cuda_sees (const Translator *self, const char *words);
gboolean hl_cuda_take (Translator *self, const char *text);
const HlToken *hl_cuda_expect (Translator *self, const char *text);
gboolean hl_cuda_is_before (const Translator *self, const char *closing);
const HlToken *hl_cuda_skip (const Translator *self, const HlToken *token);
const HlToken *hl_cuda_find_start (const Translator *self, const HlToken *name);
const HlToken *hl_cuda_skip_qualifiers (const HlToken *token);

/* hl-cuda-code.c */
gpointer hl_cuda_allocate (Translator *self, gsize size);
const char *hl_cuda_print (Translator *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
Code hl_cuda_join (Code first, Code second);
Code hl_cuda_write (Translator *self, const HlToken *at, const char *pattern, ...);
Code hl_cuda_list (Translator *self, Code list, Code element);

/* hl-cuda-outline.c */
void hl_cuda_outline (Translator *self);

/* hl-cuda-names.c */
void hl_cuda_enter (Translator *self, Frame *frame, Function *function, const HlToken *at);
void hl_cuda_leave (Translator *self);
void hl_cuda_forget (Translator *self, guint count);
const char *hl_cuda_name_local (Translator *self, const char *name);
const char *hl_cuda_name_global (Translator *self, const char *name);
Symbol *hl_cuda_define (Translator *self, const HlToken *name, Role role, Type type);
Symbol *hl_cuda_find (Translator *self, const HlToken *name);
void hl_cuda_pass (Translator *self, Symbol *symbol);

/* hl-cuda-types.c */
Space *hl_cuda_space (Translator *self, const char *name);
Space *hl_cuda_space_resolve (Space *space);
Type hl_cuda_derive (Translator *self, Kind kind, Type target, Space *space);
gboolean hl_cuda_type_from_name (const char *name, Type *type);
const char *hl_cuda_type_name (Translator *self, Type type);
gboolean hl_cuda_type_equal (Type a, Type b);
Code hl_cuda_declare (Translator *self, const HlToken *at, Type type, Space *space, Code name);
Value hl_cuda_number (Translator *self, const HlToken *at, Kind kind, gint64 number);
Value hl_cuda_decay (Translator *self, Value value);
Code hl_cuda_operand (Translator *self, const HlToken *at, Value value);
Value hl_cuda_cast (Translator *self, const HlToken *at, Value value, Type type);
Value hl_cuda_convert (Translator *self, const HlToken *at, Value value, Type type);
Code hl_cuda_address (Translator *self, const HlToken *at, Value value);

/* hl-cuda-specifiers.c */
gboolean hl_cuda_starts_type (Translator *self, const HlToken *token);
Specifiers hl_cuda_read_specifiers (Translator *self);
Declarator hl_cuda_read_declarator (Translator *self, Type base);
Type hl_cuda_read_type (Translator *self);

/* hl-cuda-declarations.c */
Value hl_cuda_read_initialiser (Translator *self, Type *type, gboolean is_expression);
Code hl_cuda_read_declaration (Translator *self, guint *n_statements);

/* hl-cuda-operators.c */
Kind hl_cuda_common_kind (Kind a, Kind b);
void hl_cuda_check_writable (Translator *self, const HlToken *at, Space *space);
Value hl_cuda_apply_unary (Translator *self, const HlToken *sign, Value value);
Value hl_cuda_apply_binary (Translator *self, const HlToken *sign, Value left, Value right);
Value hl_cuda_apply_assignment (Translator *self, const HlToken *sign, Value left, Value right);
Value hl_cuda_apply_choice (Translator *self, const HlToken *sign, Value test, Value yes, Value no);

/* hl-cuda-expressions.c */
Value hl_cuda_read_expression (Translator *self);
Value hl_cuda_read_assignment (Translator *self);
gint64 hl_cuda_read_constant (Translator *self, gboolean in_template);
Symbol *hl_cuda_read_template_arguments (Translator *self);

/* hl-cuda-builtins.c */
gboolean hl_cuda_is_maths (const HlToken *name);
Value
hl_cuda_make_vector (Translator *self, const HlToken *at, Type type, const Arguments *arguments);
Value hl_cuda_read_builtin_variable (Translator *self, const HlToken *name);
Value hl_cuda_call_builtin (Translator *self, const HlToken *name, const Arguments *arguments);

/* hl-cuda-statements.c */
Code hl_cuda_read_block (Translator *self);

/* hl-cuda-barriers.c */
void hl_cuda_lead_returns_to_barriers (Translator *self, Code body);

/* hl-cuda-overloads.c */
void hl_cuda_begin_fitting (Translator *self,
                            Fitting *fitting,
                            const Item *item,
                            const Arguments *arguments);
void hl_cuda_end_fitting (Translator *self, Fitting *fitting);
const Item *hl_cuda_choose_overload (Translator *self,
                                     const HlToken *at,
                                     const char *name,
                                     const Arguments *arguments);

/* hl-cuda-functions.c */
gboolean hl_cuda_call (Translator *self,
                       const HlToken *at,
                       const char *name,
                       const Arguments *arguments,
                       Value *result);
void hl_cuda_write_kernel (Translator *self, const Item *kernel);

/* hl-cuda-hints.c */
void hl_cuda_find_hints (Translator *self, const Item *kernel, GHashTable *hints);
