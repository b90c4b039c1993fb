/* The objects and tiles that a game gets from a level. */
#include "harness.h"

#include "level/level.h"
#include "map/selector.h"

static struct map read_for(const char *selector, const char *file)
{
    struct lines lines;
    struct map map;
    struct text message;
    const struct level_options options = {.claimed = &selector, .claimed_count = 1};
    assert_true(lines_from_memory(&lines, "f", file, strlen(file), &message));
    require(level_read(&map, &lines, options, &message), "%s", message.chars);
    lines_free(&lines);
    return map;
}

/* Each chosen object's cell, and how many it covers. */
static struct text chosen(const struct map *map, const char *selector)
{
    struct text text = {0};
    for (int i = 0; i < map->contents->object_count; i++) {
        const struct level_object *object = &map->contents->objects[i];
        const struct cell cell = position_cell(object->at);
        if (selector_chooses(selector, object))
            text_list(&text, text_of("%d,%d*%d", cell.x, cell.y, object->cell_count).chars);
    }
    return text;
}

TEST(tiled_gives_properties_references_and_paths)
{
    struct map map = read_for(
        "sentry,gate,spikes,tile=2",
        "<map width='4' height='2' tilewidth='8' tileheight='8'>"
        "<layer name='Walls'><data encoding='csv'>1,0,0,2,0,0,0,0</data></layer>"
        "<group name='Cellar'><objectgroup>"
        "<object id='1' type='Sentry' x='12' y='4' rotation='90'><properties>"
        "<property name='round' type='object' value='2'/><property name='pace' type='float' "
        "value='2.5'/>"
        "<property name='armed' type='bool' value='true'/><property name='code' value='007'/>"
        "</properties></object>"
        "<object id='2' x='4' y='12'><polyline points='0,0 24,0'/></object>"
        "<object name='gate' type='wall' x='16' width='2' height='16'/>"
        "<object name='spikes' x='16' y='8'><polygon points='0,0 0,8 -16,8 -16,0'/></object>"
        "</objectgroup></group></map>");
    assert_int_equal(map.open_count, 7);
    assert_string_equal(chosen(&map, "tile=2,gate").chars, "3,0*1, 2,1*2");
    assert_string_equal(chosen(&map, "pace=2-3").chars, "1,0*1");
    const struct level_object *sentry = &map.contents->objects[1], *spikes = sentry + 3;
    assert_true(selector_chooses("cell*", sentry) && sentry->degrees == 90);
    assert_true(sentry->path_count == 2 && sentry->path[1].x == 3.5 && sentry->path[1].y == 1.5);
    const struct object_property *has = sentry->properties;
    assert_true(has[0].type == VALUE_OBJECT && has[0].object == 2);
    assert_true(has[1].type == VALUE_NUMBER && has[1].number == 2.5);
    assert_true(has[2].type == VALUE_BOOLEAN && has[2].number == 1 && has[3].type == VALUE_TEXT);
    assert_true(spikes->cell_count == 2 && spikes->cells[0].x == 0 && spikes->cells[1].x == 1);
    const int32_t *tiles = map.contents->layers[0].tiles;
    assert_true(tiles[0] == 1 && tiles[1] == NO_TILE && tiles[3] == 2);
    map_free(&map);
}

TEST(ldtk_gives_fields)
{
    struct map map = read_for(
        "Mob",
        "{\"pxWid\":24,\"pxHei\":8,\"layerInstances\":[{\"__type\":\"Entities\",\"__gridSize\":8,"
        "\"entityInstances\":["
        "{\"__identifier\":\"Lever\",\"iid\":\"a\",\"px\":[0,0],\"width\":8,\"height\":8},"
        "{\"__identifier\":\"Mob\",\"px\":[8,0],\"width\":8,\"height\":8,\"fieldInstances\":["
        "{\"__identifier\":\"home\",\"__type\":\"Point\",\"__value\":{\"cx\":1,\"cy\":0}},"
        "{\"__identifier\":\"beat\",\"__type\":\"Array<Point>\",\"__value\":[{\"cx\":2,\"cy\":0},{"
        "\"cx\":0,\"cy\":0}]},"
        "{\"__identifier\":\"pulls\",\"__type\":\"EntityRef\",\"__value\":{\"entityIid\":\"a\"}},"
        "{\"__identifier\":\"unset\",\"__type\":\"Int\",\"__value\":null},"
        "{\"__identifier\":\"drops\",\"__type\":\"Array<Int>\",\"__value\":[3,4]}]}]},"
        "{\"__type\":\"IntGrid\",\"__gridSize\":8,\"__cWid\":3,\"__cHei\":1,\"intGridCsv\":[0,0,0]}"
        "]}");
    const struct level_object *mob = &map.contents->objects[1];
    assert_true(mob->path_count == 2 && mob->path[0].x == 2.5 && mob->property_count == 4);
    assert_true(mob->properties[2].type == VALUE_OBJECT && mob->properties[2].object == 0);
    assert_string_equal(mob->properties[3].text, "3,4");
    assert_string_equal(contents_left_over(map.contents, (const char *[]){"mob"}, 1).chars,
                        "Lever (1)");
    map_free(&map);
}

TEST(claimed_characters_are_floor_and_no_part_of_the_guess)
{
    struct map map =
        read_for("key,k,#,\xc3\xa9", "XXXXX\nX@k#X\nX&\xc3\xa9$X\nXXXXX\n; scurry: goal 3,2\n");
    assert_true(map.open_count == 6 && map.goal_count == 1);
    assert_string_equal(chosen(&map, "k,#,&").chars, "2,1*1, 3,1*1, 1,2*1");
    assert_int_equal(map.contents->layers[0].tiles[map_index(&map, (struct cell){2, 2})], 0xe9);
    assert_string_equal(contents_left_over(map.contents, NULL, 0).chars,
                        "k (1), # (1), \xc3\xa9 (1), $ (1)");
    map_free(&map);
}

TEST(claimed_numbers_are_floor)
{
    struct map map = read_for("20-29,$", "1,1,1,1\n1,21,0,1\n1,$,25,1\n1,1,1,1\n");
    assert_int_equal(map.open_count, 4);
    assert_string_equal(chosen(&map, "25,$").chars, "1,2*1, 2,2*1");
    assert_int_equal(map.contents->layers[0].tiles[5], 21);
    map_free(&map);
}

RUN_TESTS(CASE(tiled_gives_properties_references_and_paths), CASE(ldtk_gives_fields),
          CASE(claimed_characters_are_floor_and_no_part_of_the_guess),
          CASE(claimed_numbers_are_floor))
