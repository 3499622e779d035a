/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/crop/hl-cropping.h"

#include "app/crop/hl-crop-plan.h"

struct _HlCropping
{
  GObject parent_instance;

  HlPreview *preview;
  HlDocument *document;
  HlCropPlan *plan; /* NULL unless it is active */
  HlFraming framing;
  gboolean is_editing; /* the document's change is its own */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HlCropping, hl_cropping, G_TYPE_OBJECT)

static void
edit (HlCropping *self, const HlRecipe *recipe)
{
  self->is_editing = TRUE;
  hl_document_set_recipe (self->document, recipe, self);
  self->is_editing = FALSE;
}

static void
follow_framing (HlCropping *self)
{
  g_autoptr (HlRecipe) recipe = hl_crop_plan_apply (self->plan, &self->framing);

  edit (self, recipe);
}

static void
end (HlCropping *self)
{
  if (self->plan == NULL)
    return;
  g_clear_pointer (&self->plan, hl_crop_plan_free);
  hl_document_end_gesture (self->document);
  hl_preview_set_trial (self->preview, NULL);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
read_document (HlCropping *self, GError **error)
{
  const HlSize source = hl_image_get_size (hl_document_get_source (self->document));
  HlCropPlan *plan = hl_crop_plan_new (hl_document_get_recipe (self->document), source, error);
  HlFraming framing;

  if (plan == NULL)
    return FALSE;
  g_clear_pointer (&self->plan, hl_crop_plan_free);
  self->plan = plan;
  framing = hl_crop_plan_get_framing (plan);
  hl_cropping_try_framing (self, &framing);
  return TRUE;
}

static void
on_recipe_changed (HlCropping *self)
{
  if (self->plan != NULL && !self->is_editing && !read_document (self, NULL))
    end (self);
}

/* The frame does not belong on any other picture than the result. */
static void
on_stage_changed (HlCropping *self)
{
  if (!hl_stage_id_equal (hl_preview_get_stage (self->preview), HL_STAGE_FINAL)
      || hl_preview_get_substitute (self->preview) != NULL)
    end (self);
}

static void
hl_cropping_finalize (GObject *object)
{
  HlCropping *self = HL_CROPPING (object);

  g_clear_pointer (&self->plan, hl_crop_plan_free);
  g_object_unref (self->preview);

  G_OBJECT_CLASS (hl_cropping_parent_class)->finalize (object);
}

static void
hl_cropping_class_init (HlCroppingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_cropping_finalize;
  changed_signal = g_signal_new ("changed", HL_TYPE_CROPPING, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
hl_cropping_init (HlCropping *self)
{
}

HlCropping *
hl_cropping_new (HlPreview *preview)
{
  HlCropping *self = g_object_new (HL_TYPE_CROPPING, NULL);

  self->preview = g_object_ref (preview);
  self->document = hl_preview_get_document (preview);
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (end), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "recipe-changed", G_CALLBACK (on_recipe_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "stage-changed", G_CALLBACK (on_stage_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
hl_cropping_begin (HlCropping *self, GError **error)
{
  hl_preview_set_stage (self->preview, HL_STAGE_FINAL);
  return read_document (self, error);
}

void
hl_cropping_apply (HlCropping *self)
{
  if (self->plan != NULL)
    follow_framing (self);
  end (self);
}

void
hl_cropping_cancel (HlCropping *self)
{
  if (self->plan != NULL)
    edit (self, hl_crop_plan_get_recipe (self->plan));
  end (self);
}

const HlFraming *
hl_cropping_get_framing (HlCropping *self)
{
  return self->plan != NULL ? &self->framing : NULL;
}

void
hl_cropping_set_framing (HlCropping *self, const HlFraming *framing)
{
  hl_cropping_try_framing (self, framing);
  follow_framing (self);
}

void
hl_cropping_try_framing (HlCropping *self, const HlFraming *framing)
{
  g_autoptr (HlRecipe) shown = hl_crop_plan_show (self->plan, framing);

  self->framing = *framing;
  hl_preview_set_trial (self->preview, shown);
  g_signal_emit (self, changed_signal, 0);
}

HlSize
hl_cropping_measure (HlCropping *self)
{
  return hl_crop_plan_measure (self->plan, &self->framing);
}
