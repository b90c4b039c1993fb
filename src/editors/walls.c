/* The grid and its walls, by the first rule that finds any. */
#include "editors/choose.h"

#include "editors/names.h"
#include "editors/wall_rules.h"

#include <string.h>

bool walls_are_in(const struct layer *layer, unsigned rules)
{
    EACH_ITEM (item, layer)
        if (item->rules & rules && item->count > 0)
            return true;
    return false;
}

/* The layer with the finest cells that the rules find walls in, grids before objects; or NULL. */
static const struct layer *wall_layer(const struct document *document, unsigned rules)
{
    const struct layer *best = NULL;
    EACH_LAYER (layer, document) {
        const bool better = !best || (layer->kind != OBJECT_LAYER &&
                                      (best->kind == OBJECT_LAYER || layer->cell.x < best->cell.x));
        if (better && walls_are_in(layer, rules))
            best = layer;
    }
    return best;
}

static void box_join(struct box *box, struct box other)
{
    box_add(box, other.low);
    box_add(box, other.high);
}

/* The nearest corner of a grid. */
static struct point snapped(struct point point, struct point origin, struct point cell)
{
    return (struct point){origin.x + ceil((point.x - origin.x) / cell.x - 0.5) * cell.x,
                          origin.y + ceil((point.y - origin.y) / cell.y - 0.5) * cell.y};
}

/* The cells of the stated grid whose centres are among the tiles and the walls. */
static struct box box_round_all(const struct wall_choice *choice, struct box stated,
                                struct point cell)
{
    struct box box = NO_BOX;
    EACH_LAYER (layer, choice->document)
        for (struct placed at = {0}; layer_next_cell(layer, &at);)
            if (at.item->id)
                box_join(&box, layer_cell_box(layer, &at));
    box = box.low.x > box.high.x ? stated : box;
    EACH_LAYER (layer, choice->document)
        EACH_ITEM (item, layer) {
            if (!item->object || !(item->rules & choice->taken))
                continue;
            const struct point centre = shape_centre(&item->object->shape);
            box_join(&box, shape_box(&item->object->shape));
            /* However thin it is, the cell under its centre is in. */
            box_add(&box, (struct point){centre.x - 0.499 * cell.x, centre.y - 0.499 * cell.y});
            box_add(&box, (struct point){centre.x + 0.501 * cell.x, centre.y + 0.501 * cell.y});
        }
    return (struct box){snapped(box.low, stated.low, cell), snapped(box.high, stated.low, cell)};
}

static bool begin_grid(const struct wall_choice *choice)
{
    const struct document *document = choice->document;
    const struct layer *layer = wall_layer(document, choice->taken);
    layer = document->has_physics ? NULL : layer ? layer : choice->first.layer;
    const struct point cell = layer ? layer->cell : document->cell;
    struct box box = {.low = document->origin};
    /* The grid follows a layer that is all there is to the walls, wherever that was moved to. */
    if (layer && layer->kind != OBJECT_LAYER &&
        (document->has_loose_grids || choice->first.alone || choice->rule == FIRST_LAYER ||
         document->layer_count == 1))
        box.low = (struct point){box.low.x + layer->offset.x, box.low.y + layer->offset.y};
    box.high = (struct point){box.low.x + document->size.x, box.low.y + document->size.y};
    if (document->has_loose_grids && layer && layer->patch_count > 0)
        box_add(&box, (struct point){box.low.x + layer->patches->width * cell.x,
                                     box.low.y + layer->patches->height * cell.y});
    return raster_begin(choice->raster,
                        document->is_unbounded ? box_round_all(choice, box, cell) : box, cell,
                        document->error);
}

int walls_cover(const struct wall_choice *choice, unsigned rules, int *lost)
{
    struct raster *raster = choice->raster;
    int count = 0;
    intern_set_clear(&raster->line_ends);
    EACH_LAYER (layer, choice->document) {
        if (!walls_are_in(layer, rules))
            continue;
        for (struct placed at = {0}; layer_next_cell(layer, &at);)
            if (at.item->rules & rules) {
                raster_trace_wall_tile(raster, layer, &at);
                count += raster_cover(raster);
            }
        EACH_ITEM (item, layer)
            if (item->object && item->rules & rules) {
                raster_trace_object(raster, item->object, true);
                *lost += raster->span_count == 0;
                count += raster_cover(raster);
            }
    }
    return count;
}

/* It leaves the raster bare. */
static bool looks_like_floor(const struct wall_choice *choice)
{
    const struct layer *first = choice->first.layer;
    struct raster *raster = choice->raster;
    const int area = raster->width * raster->height;
    int grids = 0, others = 0;
    EACH_LAYER (layer, choice->document) {
        grids += layer_is_grid(layer);
        if (layer != first && layer->kind == first->kind) /* tiles over an IntGrid are its art */
            others += raster_cover_tiles(raster, layer);
    }
    const int bare = raster_cover_tiles(raster, first);
    memset(raster->covered, 0, area);
    const int own = raster_cover_tiles(raster, first);
    memset(raster->covered, 0, area);
    return grids > 1 && (name_has(first->traits.name, FLOOR_WORDS) || 2 * own > area ||
                         2 * (own - bare) > others);
}

/* The first from `rule` on that finds any. */
static enum wall_rule next_rule(const struct wall_choice *choice, enum wall_rule rule)
{
    const struct document *document = choice->document;
    if (document->options.walls || document->options.solid_count > 0)
        return AS_TOLD;
    const bool has_physics = document->has_physics && !choice->first.alone;
    if (has_physics && wall_layer(document, 1U << AS_THE_ENGINE_DOES))
        return AS_THE_ENGINE_DOES;
    while (rule < FIRST_LAYER && (choice->first.alone || !wall_layer(document, 1U << rule)))
        rule++;
    /* Where nothing collides the game moves by cells, and goes by names as a Tiled map's does. */
    return has_physics && rule == FIRST_LAYER ? AS_THE_ENGINE_DOES : rule;
}

static bool mark_walls(const struct wall_choice *choice)
{
    const struct document *document = choice->document;
    EACH_LAYER (layer, document)
        EACH_ITEM (item, layer) {
            item->is_wall = item->rules & choice->taken;
            if (item->is_wall && item->object && item->object->shape.kind == UNKNOWN_SHAPE)
                return FAIL(document->error,
                            "its walls depend on the template %s, which is missing",
                            document->missing_template);
        }
    return true;
}

bool choose_walls(const struct document *document, struct raster *raster, struct contents *contents,
                  struct note *note)
{
    struct wall_choice choice = {document, .raster = raster};
    if (!wall_rules_apply(document, &choice.first))
        return false;
    /* A guess that would leave no floor gives way to the next. */
    for (choice.rule = next_rule(&choice, NAMED_OBJECTS);;) {
        int lost = 0;
        choice.taken =
            1U << choice.rule | (choice.rule == NAMED_OBJECTS ? 1U << COLLISION_LAYERS : 0) |
            (choice.rule >= NAMED_OBJECTS && choice.rule < WALL_VALUES ? 1U << WALL_VALUES : 0);
        if (!begin_grid(&choice) || !mark_walls(&choice))
            return false;
        if (choice.rule == FIRST_LAYER && !choice.first.alone &&
            (!choice.first.layer || looks_like_floor(&choice)))
            return walls_refuse(&choice, "nothing says which cells are walls");
        const int count = walls_cover(&choice, choice.taken, &lost);
        if (!raster_has_room(raster, document->error))
            return false;
        if (count < raster->width * raster->height) {
            walls_note(&choice, lost, contents, note);
            return true;
        }
        const enum wall_rule next =
            choice.rule < FIRST_LAYER ? next_rule(&choice, choice.rule + 1) : FIRST_LAYER;
        if (next == choice.rule || next == FIRST_LAYER)
            return walls_refuse(&choice, "no cell is empty, so all would be walls");
        choice.rule = next;
    }
}
