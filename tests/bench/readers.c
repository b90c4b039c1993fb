/* Whether reading a file, and applying a scene's inputs, take time in proportion to their size. */
#include "bench.h"

#include "level/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GROWTH = 10 };

/* Linear work gives 10, and somewhat more as it outgrows the caches; quadratic work gives 100. */
static const char linear[] = "<25";

struct file {
    char *bytes;
    size_t size;
};

/* The strings at the odd places are repeated. */
struct shape {
    const char *what;
    int repeats;
    const char *pieces[6];
};

static struct file file_of(const struct shape *shape, int repeats)
{
    struct file file = {0};
    FILE *stream = open_memstream(&file.bytes, &file.size);
    for (int i = 0; i < COUNT_OF(shape->pieces) && shape->pieces[i]; i++)
        for (int copy = 0; copy < (i % 2 ? repeats : 1); copy++)
            fputs(shape->pieces[i], stream);
    fclose(stream);
    return file;
}

static void read_level(void *context)
{
    const struct file *file = context;
    struct lines lines;
    struct map map;
    struct text message;
    if (lines_from_memory(&lines, "bench", file->bytes, file->size, &message) &&
        level_read(&map, &lines, (struct level_options){0}, &message))
        map_free(&map);
    lines_free(&lines);
}

static double reading_time(const struct shape *shape, int repeats)
{
    struct file file = file_of(shape, repeats);
    const double seconds = best_time(read_level, &file, 0.1);
    free(file.bytes);
    return seconds;
}

static void print_growth(const char *what, double small, double large)
{
    print_result(what, large / small, "times", linear, text_of("%.1f ms", 1000 * large).chars);
}

static void bench_levels(void)
{
    static const struct shape shapes[] = {
        {"400,000 bare CRs", 400000, {"#.\r", "\r"}},
        {"a CSV of 120 MiB on one line", 30 << 20, {"", "1,0,"}},
        {"40,000 lists on a line, with remarks", 40000, {"", "[1,2] # "}},
        {"20,000 headings round a long row",
         10000,
         {"", "1,2,3,no\n", "", "1,0,1,0,", "\n", "1,2,3,no\n"}},
        {"40,000 run-length levels", 40000, {"", "5#|#@$.#|5#\n"}},
        {"40,000 small grids", 40000, {"", "Level\n###\n#.#\n###\n"}},
    };
    for (const struct shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        print_growth(shape->what, reading_time(shape, shape->repeats / GROWTH),
                     reading_time(shape, shape->repeats));
}

#define TMX "<map width=\"%d\" height=\"%d\" tilewidth=\"1\" tileheight=\"1\">"

/* A disc of so many cells, with a corner for every hundred. */
static void write_polygon(FILE *stream, int cells)
{
    const int side = (int)sqrt(cells), corners = cells / 100;
    fprintf(stream, TMX "<objectgroup name=\"walls\"><object><polygon points=\"", side, side);
    for (int i = 0; i < corners; i++)
        fprintf(stream, "%f,%f ", side * (0.5 + 0.4 * cos(2 * M_PI * i / corners)),
                side * (0.5 + 0.4 * sin(2 * M_PI * i / corners)));
    fputs("\"/></object></objectgroup></map>", stream);
}

static void write_layers(FILE *stream, int layers)
{
    fprintf(stream, TMX, 4, 2);
    for (int i = 0; i < layers; i++)
        fprintf(stream,
                "<layer name=\"solid %d\"><data encoding=\"csv\">1,0,0,2,0,0,0,3</data></layer>",
                i);
    fputs("</map>", stream);
}

/* Each sort has a class and a property, and is in 25 cells. */
static void write_sorts(FILE *stream, int sorts)
{
    const int side = (int)sqrt(25 * sorts);
    fprintf(stream, TMX "<tileset firstgid=\"1\">", side, side);
    for (int i = 0; i < sorts; i++)
        fprintf(stream,
                "<tile id=\"%d\" type=\"sort%d\"><properties><property name=\"solid\" "
                "value=\"%d\"/></properties></tile>",
                i, i, i % 2);
    fputs("</tileset><layer><data encoding=\"csv\">", stream);
    for (int i = 0; i < side * side; i++)
        fprintf(stream, "%d,", 1 + (int)(i * 7919LL % sorts));
    fputs("</data></layer></map>", stream);
}

static void write_json(FILE *stream, int cells)
{
    const int side = (int)sqrt(cells);
    fprintf(stream,
            "{\"width\":%d,\"height\":%d,\"tilewidth\":1,\"layers\":[{\"type\":\"tilelayer\","
            "\"data\":[0",
            side, side);
    for (int i = 1; i < side * side; i++)
        fputs(i % 3 ? ", 0" : ", 7", stream);
    fputs("]}]}", stream);
}

static double written_time(void (*write)(FILE *stream, int size), int size)
{
    struct file file = {0};
    FILE *stream = open_memstream(&file.bytes, &file.size);
    write(stream, size);
    fclose(stream);
    /* In CPU time, as on a busy machine only the shorter reading would run without a break. */
    double seconds = HUGE_VAL;
    for (int i = 0; i < 5; i++) {
        const clock_t start = clock();
        read_level(&file);
        seconds = fmin(seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    free(file.bytes);
    return seconds;
}

static void bench_editors(void)
{
    static const struct {
        const char *what;
        void (*write)(FILE *stream, int size);
        int size;
    } files[] = {
        {"10,000 corners round a million cells", write_polygon, 1000000},
        {"5,000 layers", write_layers, 5000},
        {"40,000 sorts of tile", write_sorts, 40000},
        {"4 million tiles in JSON", write_json, 4000000},
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        print_growth(files[i].what, written_time(files[i].write, files[i].size / GROWTH),
                     written_time(files[i].write, files[i].size));
}

static void save(const char *folder, const char *name, const char *text)
{
    FILE *stream = fopen(text_of("%s/%s", folder, name).chars, "we");
    if (!stream || fputs(text, stream) < 0 || fclose(stream) != 0)
        abort();
}

static void read_scene(void *path)
{
    struct lines lines;
    struct map map;
    struct text message;
    if (!lines_read(&lines, path, &message) ||
        !level_read(&map, &lines, (struct level_options){0}, &message))
        abort();
    map_free(&map);
    lines_free(&lines);
}

/* Each room has two tiles of its own, and a body that is an instance too. */
static double instancing_time(const char *folder, int count)
{
    struct text path = text_of("%s/level.tscn", folder);
    FILE *stream = fopen(path.chars, "we");
    if (!stream)
        abort();
    fputs("[gd_scene format=3]\n[ext_resource path=\"res://room.tscn\" id=\"1\"]\n[node "
          "name=\"Level\" type=\"Node2D\"]\n",
          stream);
    for (int i = 0; i < count; i++)
        fprintf(stream,
                "[node name=\"Room%d\" parent=\".\" instance=ExtResource(\"1\")]\nposition = "
                "Vector2(%d, %d)\n",
                i, i % 100 * 32, i / 100 * 32);
    fclose(stream);
    const double seconds = best_time(read_scene, path.chars, 0.1);
    unlink(path.chars);
    return seconds;
}

static void bench_instances(void)
{
    enum { COUNT = 10000 };
    static const char *const files[][2] = {
        {"project.godot", ""},
        {"rock.tscn", "[gd_scene format=3]\n[sub_resource type=\"CircleShape2D\" id=\"1\"]\n[node "
                      "name=\"Rock\" type=\"StaticBody2D\"]\n"
                      "position = Vector2(8, 8)\n[node name=\"Shape\" type=\"CollisionShape2D\" "
                      "parent=\".\"]\nshape = SubResource(\"1\")\n"},
        {"room.tscn", "[gd_scene format=3]\n[ext_resource path=\"res://rock.tscn\" "
                      "id=\"1\"]\n[node name=\"Room\" type=\"TileMap\"]\n"
                      "layer_0/tile_data = PackedInt32Array(0, 0, 0, 65537, 0, 0)\n[node "
                      "name=\"Rock\" parent=\".\" instance=ExtResource(\"1\")]\n"},
    };
    char folder[] = "/tmp/scurry-bench-XXXXXX";
    if (!mkdtemp(folder))
        abort();
    for (int i = 0; i < COUNT_OF(files); i++)
        save(folder, files[i][0], files[i][1]);
    print_growth("10,000 instanced Godot rooms", instancing_time(folder, COUNT / GROWTH),
                 instancing_time(folder, COUNT));
    for (int i = 0; i < COUNT_OF(files); i++)
        unlink(text_of("%s/%s", folder, files[i][0]).chars);
    rmdir(folder);
}

struct edits {
    const char *what, *demo, *kind;
    enum input_type types[3]; /* taken in turn */
    int ticks;
};

/* Reads the scene and plays it to its end. */
static void replay(void *context)
{
    const struct file *file = context;
    struct lines lines;
    struct scene scene;
    struct text error;
    if (!lines_from_memory(&lines, "bench", file->bytes, file->size, &error) ||
        !scene_read(&scene, &lines, &error))
        abort();
    struct history *run = history_replay(&scene, 0, &error);
    run_ticks(run, run->scene.end.tick);
    history_destroy(run);
    lines_free(&lines);
}

static double replaying_time(const struct edits *edits, int count)
{
    const char *census = strcmp(edits->kind, "spore") == 0 ? edits->kind : edits->demo;
    struct history *run = start_run(edits->demo, map_open_field(256, 256),
                                    text_of("%s.count=%d", census, count).chars, 1);
    const struct herd *herd = herd_named(run, edits->kind);
    uint64_t stream = 1;
    for (int i = 0; i < count; i++) {
        const enum input_type type = edits->types[i % COUNT_OF(edits->types)];
        const int scattered = (int)(i * 7919LL % count); /* a prime, so each comes once */
        inputs_add(&run->scene.inputs,
                   (struct input){.tick = i / (count / edits->ticks),
                                  .type = type,
                                  .cell = {roll_below(&stream, 256), roll_below(&stream, 256)},
                                  .kind = type == INPUT_WALL ? NULL : herd->kind,
                                  .id = herd->id[scattered]});
    }
    run->scene.end.tick = edits->ticks - 1;
    struct file file = {0};
    FILE *out = open_memstream(&file.bytes, &file.size);
    scene_write(out, &run->scene);
    fclose(out);
    history_destroy(run);
    const double seconds = best_time(replay, &file, 0.1);
    free(file.bytes);
    return seconds;
}

static void bench_scenes(void)
{
    enum { COUNT = 40000 };
    static const struct edits scenes[] = {
        {"40,000 removals in a tick",
         "wander",
         "wanderer",
         {INPUT_REMOVE, INPUT_REMOVE, INPUT_REMOVE},
         1},
        {"40,000 removals over 100 ticks",
         "wander",
         "wanderer",
         {INPUT_REMOVE, INPUT_REMOVE, INPUT_REMOVE},
         100},
        {"40,000 additions", "chase", "chaser", {INPUT_ADD, INPUT_ADD, INPUT_ADD}, 1},
        {"40,000 walls among chasers", "chase", "chaser", {INPUT_WALL, INPUT_WALL, INPUT_WALL}, 1},
        {"40,000 walls on spores", "ecosystem", "spore", {INPUT_WALL, INPUT_WALL, INPUT_WALL}, 1},
        {"40,000 of all three in turn",
         "chase",
         "chaser",
         {INPUT_ADD, INPUT_WALL, INPUT_REMOVE},
         1},
    };
    for (const struct edits *edits = scenes; edits < scenes + COUNT_OF(scenes); edits++)
        print_growth(edits->what, replaying_time(edits, COUNT / GROWTH),
                     replaying_time(edits, COUNT));
}

void bench_readers(void)
{
    printf("\nReaders: the time for a file, over that for a tenth of it. A scene has as many "
           "agents as inputs.\n");
    bench_levels();
    bench_editors();
    bench_instances();
    bench_scenes();
}
