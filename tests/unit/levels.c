/* One level, saved in every way that people do; and the files that must be refused. */
#include "harness.h"
#include "worlds.h"

#include "base/task.h"
#include "level/level.h"

#define LEVEL "#####/#..##/#.#.#/#####/"

/* The rows with / after each, and then the note; or only the error. */
static struct text read_level(const char *file, const char *walls, int level)
{
    struct lines lines;
    struct map map;
    struct text message, result = {0};
    const bool ok =
        lines_from_memory(&lines, "f", file, strlen(file), &message) &&
        level_read(&map, &lines, (struct level_options){walls, .level = level}, &message);
    lines_free(&lines);
    if (!ok)
        return message;
    FILE *stream = fmemopen(result.chars, sizeof result.chars, "w");
    map_print_rows(stream, &map, MARK_STARTS | MARK_TARGET);
    fclose(stream);
    for (char *end; (end = strchr(result.chars, '\n'));)
        *end = '/';
    text_add(&result, " %s", message.chars);
    map_free(&map);
    return result;
}

static void check_rows(const char *file, const char *walls, int level, const char *rows)
{
    const struct text result = read_level(file, walls, level);
    require(strncmp(result.chars, rows, strlen(rows)) == 0 && result.chars[strlen(rows)] == ' ',
            "got %s from:\n%s", result.chars, file);
}

TEST(a_drawing_reads_the_same_however_it_is_kept)
{
    static const char *const files[] = {
        "#####\n#..##\n#.#.#\n#####",
        "\xef\xbb\xbf; note\r\n#####  \r\n#..##\r\n; more\r\n#.#.#\r\n#####\r\n\r\n",
        "#####\n#$ ##\n#*#.#\n#####\nTitle: Two boxes\n",
        "# L1\n#####\n#..##\n#.#.#\n#####\n",
        "#1\n#####\n#..##\n#.#.#\n#####\n",
        "Level\n=====\n#####\n#..##\n#.#.#\n#####\n",
        "Level one\n-----\n#####\n#..##\n#.#.#\n#####\n",
        "5 4\n#####\n#..##\n#.#.#\n#####\n",
        "\xe5\x9c\xb0\xe5\x9b\xb3\n#####\n#SG##\n#.#E#\n#####\n",
        "## My map\n\nIt is small, as in:\n\n```text\n#####\n#..##\n#.#.#\n#####\n```\nEnjoy!\n",
        "#####\n#..##   <- start here\n#.#.#\n#####\n",
        "#####  # wall\n#..##  . floor\n#.#.#\n#####\n",
        "#####\n#..##\n#.#.#\n#####\n# top\nP = player\n",
        "m = \"\"\"#####\n#..##\n#.#.#\n#####\"\"\"\n",
        "const l = `#####\n#..##\n#.#.#\n#####`;\n",
        "m += L\"#####\";\nm += L\"#..##\";\nm += L\"#.#.#\";\nm += L\"#####\";\n",
        "  01234\n0 #####\n1 #..##\n2 #.#.#\n3 #####\n",
        "    #####\n    #..##\n    #.#.#\n    #####\n",
        "#####\n\n#..##\n\n#.#.#\n\n#####\n",
        "#####\n#..##\n#.#.#\n\n#####\n",
        "# # # # #\n#     # #\n# . # . #\n# # # # #\n",
        "#,#,#,#,#\n#,,,#,#\n#,,#,,#\n#,#,#,#,#\n",
        "x\tx\tx\tx\tx\nx\t\t\tx\tx\nx\t\tx\t\tx\nx\tx\tx\tx\tx\n",
        "%%%%%\n%.o%%\n%P%.%\n%%%%%\n",
        "XXXXX\nx  xX\nX X X\nXXXXX\n",
        "█████\n█  ██\n█ █ █\n█████\n",
        "11111\n10012\n1N101\n11111\n",
        "  11\n10011\n1010\n11111\n",
        "+-+-o\n|  -|\n| | |\n+-+-+\n",
        "level = [\n    \"#####\",\n    \"#..##\", # north\n    \"#.#.#\",\n    \"#####\"\n]\n",
        ("[['#','#','#','#','#'],\n['#','.','.','#','#'],['#','.','#','.','#'],['#','#','#','#','#'"
         "]]"),
        "type octile\nheight 4\nwidth 5\nmap\n@@@@@\nT.GOW\n@S@.@\n@@@@@\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        check_rows(files[i], NULL, 0, LEVEL);
}

TEST(numbers_read_the_same_however_they_are_kept)
{
    static const char *const files[] = {
        "1,1,1,1,1\n1,0,0,1,1\n1,0,1,0,1\n1,1,1,1,1\n",
        "1,1,1,1,1,\r\n1,0,0,2,1,\r\n1,0,1,0,1,\r\n1,1,1,1,1",
        "sep=;\nMy level;;;;\n;;;;\n1;1;1;1;1\n1;0;0;1;1\n;;;;\n1;0;1;0;1\n\n1;1;1;1;1\n;;;;\n",
        "\"1\",\"1\",\"1\",\"1\",\"1\"\n\"1\",\"0\",\"0\",\"1\",\"1\"\n\"1\",\"0\",\"1\",\"0\","
        "\"1\"\n\"1\",\"1\",\"1\",\"1\",\"1\"\n",
        "1\t1\t1\t1\t1\n1\t\t\t1\t1\n1\t\t1\t\t1\n1\t1\t1\t1\t1\n",
        "5 4\n 1 10 1  1 1\n 1  0 S  1 1\n 1  0 1  0 1\n 1  1 1  1 1\n",
        "4\n1 1 1 1 1\n1 0 0 1 1\n1 0 1 0 1\n1 1 1 1 1\n",
        "A,B,C,D,E\n1,1,1,1,1\n1,0,0,1,1\n1,0,1,0,1\n1,1,1,1,1\n",
        ",0,1,2,3,4\n0,1,1,1,1,1\n1,1,0,0,1,1\n2,1,0,1,0,1\n3,1,1,1,1,1\n",
        ",,1,1,1,1,1\n,,1,0,0,1,1\n,,1,0,1,0,1\n,,1,1,1,1,1\n",
        "0,0,0,0,0\n0,-1,-1,395,0\n0,-1,-2147483645,-1,0\n0,0,0,0,0\n",
        "# numpy\n1.0e+00 1.0e+00 1.0e+00 1.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00 1.0e+00 "
        "1.0e+00\n1. 0. 1. 0. 1.\n1. 1. 1. 1. 1.\n",
        "1,0;1,0;1,0;1,0;1,0\n1,0;0,0;0,0;1,0;1,0\n1,0;0,0;1,0;0,0;1,0\n1,0;1,0;1,0;1,0;1,0\n",
        "[[1 1 1 1 1]\n [1 0 0\n  1 1]\n [1 0 1 0 1]\n [1 1 1 1 1]]\n",
        "{\"size\": [5, 4], \"map\":[[1,1,1,1,1],[1,0,0,1,1],[1,0,1,0,1],[1,1,1,1,1]]}",
        "[\n [\n  1,\n  1,\n  1,\n  1,\n  1\n ],\n [1,0,0,1,1], [1,0,1,0,1],\n [\n  true,\n  "
        "1,1,1,1\n ]\n]\n",
        "int map[4][5] = {\n  {1,1,1,1,1}, // top\n  {1,0,0,1,1},\n  {1,0,1,0,1},\n  "
        "{1,1,1,1,1},\n};\n",
        "m = {\n {1,1,1,1,1},\n {1,0,0,1,1},\n-- {1,1,0,1,1},\n {1,0,1,0,1},\n {1,1,1,1,1},\n}",
        "m = [\n# [0,0,0,0,0],\n [1,1,1,1,1],\n [1,0,0,1,1],\n [1,0,1,0,1],\n [1,1,1,1,1]]",
        "m = {\n {1,1,1,1,1},\n {1,0,0,1,1},\n/*\n {1,1,0,1,1},\n*/\n {1,0,1,0,1},\n {1,1,1,1,1}};",
        "0,1,2,3,4\n5,-1,-1,6,6\n5,-1,6,-1,6\n7,8,8,8,9\n",
        "int map[] = { 1, 1, 1, 1, 1,\n  1, 0, 0, 1, 1, /* hall */\n  1, 0, 1, 0, 1,\n  1, 1, 1, "
        "1, 1 };\n",
        "g = np.array([[1, 1, 1, 1, 1],\n  [1, 0, 0, 1, 1],\n  [1, 0, 1, 0, 1],\n  [1, 1, 1, 1, "
        "1]], dtype=int)\n",
        "| 1 | 1 | 1 | 1 | 1 |\n|---|---|---|---|---|\n| 1 | 0 | 0 | 1 | 1 |\n| 1 | 0 | 1 | 0 | 1 "
        "|\n| 1 | 1 | 1 | 1 | 1 |\n",
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        check_rows(files[i], NULL, 0, LEVEL);
}

TEST(open_fields_and_ragged_rows_are_ordinary)
{
    check_rows("....\n.@&.\n", NULL, 0, "..../.@&./");
    check_rows(".", NULL, 0, "./");
    check_rows("0,0,0\n0,0,0\n", NULL, 0, ".../.../");
    check_rows("  ###\n###@#\n#  #\n####\n", NULL, 0, "..###/###@#/#..#./####./");
    check_rows("1,,\n,,\n,1,1\n1,,1\n", NULL, 0, "#../.../.##/#.#/");
    check_rows("1;1;1\n;;1\n1;1;\n", NULL, 0, "###/..#/##./");
    check_rows("\xe2\x88\x92"
               "1,0\n-1,\xe2\x88\x92"
               "1\n",
               NULL, 0, ".#/../");
    check_rows(",A,B,C\n1,1,1,1\n2,1,,1\n3,1,1,1\n", NULL, 0, "###/#.#/###/");
    check_rows("0110\n0000\n0001\n", NULL, 0, ".##./..../...#/");
}

TEST(walls_and_level_settle_what_is_in_doubt)
{
    static const char two[] = "; 1\n###\n#.#\n###\n\n; 2\n###\n#@#\n###\n",
                      layers[] = "Ground\n1,0\n0,0\n0,0\nRoof\n0,0\n0,1\n0,0\n";
    assert_contains(read_level(two, NULL, 0).chars, "first of 2 grids");
    check_rows(two, NULL, 2, "###/#@#/###/");
    check_rows("###\n#.#\n###\n\n###\n#@#\n###\n", NULL, 0, "###/#.#/###/");
    check_rows(layers, NULL, 2, "../.#/../");
    assert_contains(read_level(two, NULL, 3).chars, "--level takes 1 to 2");
    check_rows("*****\n*  **\n* * *\n*****\n", "*", 0, LEVEL);
    check_rows("WWWWW\nWFFTW\nWFWFW\nWWWWW\n", "W,T", 0, LEVEL);
    check_rows("@@@\n@.@\n@@@\n", "@", 0, "###/#.#/###/");
    check_rows("1,17,2\n33,32,2147483665\n", "1,17-32", 0, "##./.##/");
    check_rows("-1,0,100\n0,0,-1\n", "-1,100", 0, "#.#/..#/");
    check_rows("1230\n0321\n1111\n", "2-3", 0, ".##./.##./..../");
    check_rows("type octile\nheight 1\nwidth 3\nmap\n@W.\n", "@", 0, "#../");
}

TEST(guesses_are_noted_and_doubts_are_refused_with_their_cause)
{
    static const char *const cases[][2] = {
        {"-1,0,100\n0,0,-1\n",
         "but -1, 0 included, for wall, among 0 (3), -1 (2), 100 (1); --walls"},
        {"1,1,1,\n1,,1,\n1,1,1,\n", "left out the last column"},
        {"1,1,1,.\n1,,1,\n1,1,1,\n", "###./#.#./###./"},
        {"%%%\n%.%\n%%%\n", "took '%' (8) for wall"},
        {"*****\n*  **\n* * *\n*****\n",
         "it holds '*' (16), ' ' (4): name the walls among those with --walls"},
        {"@@@\n@.@\n@@@\n", "--walls"},
        {"20,20,20\n20,1,20\n", "it holds 20 (5), 1 (1): name the walls among those with --walls"},
        {"1,1,1\n1,0\n1,0,1\n1,1,1\n", "f:2: row has 2 cells, expected 3"},
        {"1,1,1,\n1,0,\n1,0,1,\n1,1,1,\n", "f:2: row has 2 cells, expected 3"},
        {"1,1,1\n1,0,1\n1,0,1\n1", "f:4: row has 1 cell, expected 3"},
        {"1,1,1,1\n1,oops,0,1\n1,1,1,1\n", "f:2: 'oops' is not a number"},
        {"(1),(1),395\n(1),395,(1)\n1-,1-,1-\n", "'(1)' is not a number"},
        {"####\n#..#\nhere is the player\n#..#\n#..#\n####\n", "f:3: this line is no row"},
        {"WWWWW\nW X W\nWWWWW\n", "cannot tell the walls"},
        {"|   | A | B |\n|---|---|---|\n| 1 | # | # |\n| 2 | # | @ |\n", "looks like a table"},
        {"####\n#..#\n#.", "cut short"},
        {"####\n#\t.#\n####\n", "f:2: a tab"},
        {"<data encoding=\"base64\">AAAA</data>", "XML"},
        {"{\"tilewidth\":16,\"data\":[1,2]}", "a Tiled tileset"},
        {"{\"jsonVersion\": \"1\"}", "LDtk project has no level"},
        {"\xff\xfe#", "save it as plain text in UTF-8"},
        {"Dear diary,\nnothing today.\n", "no map found"},
        {"", "no map found"},
        {"type octile\nheight 4097\nwidth 2\nmap\n", "the limit is 4096 by 4096"},
        {"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "f:6: more rows"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_level(cases[i][0], NULL, 0).chars, cases[i][1]);
    assert_string_equal(read_level("; hello\n#.\n", NULL, 0).chars, "#./ ");
}

TEST(no_row_is_dropped_in_silence)
{
    static const char *const cases[][2] = {
        {"T,T,T\n1,0,1\n1,0,1\n1,0,1\nT,T,T\n", ".../#.#/#.#/#.#/.../ "},
        {"T,T,T\n1,0,1\n1,0,1\n1,0,1\nT,T,T\n", "took 'T' (6) for floor"},
        {"#,#,#\n1,0,1\n1,0,1\n1,0,1\n", "###/#.#/#.#/#.#/ "},
        {"2,2,2\n2,0,2\n2,0,2\nice,ice,ice\n", "f:4: 'ice' is not a number"},
        {"ice;mud;ice\n2;0;2\n2;0;2\n2;2;2\n", "f:1: 'ice' is not a number"},
        {"2,2,2\n2,0,2\n2,0,2\nice,mud,tar\n", "skipped line 4,"},
        {"A,B,C\n2,2,2\n2,0,2\n2,0,2\n", "skipped line 1,"},
        {"####\n#..#\n#..#\ngate\n", "skipped line 4,"},
        {"####\n#..#\n#..#\n~~~~\n", "skipped line 4,"},
        {";#;#\n#;.;#\n#;#;#\n", ".##/#.#/###/ "},
        {"######\n#(/*.#\n#....#\n#.*/.#\n######\n", "######/#....#/#....#/#....#/######/ "},
        {"m = [\n\"#/*.#\",\n\"#...#\",\n\"#.*/#\"]\n", "#...#/#...#/#...#/ "},
        {"#####\n#.`.#\n#####\n", "#####/#...#/#####/ "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(read_level(cases[i][0], NULL, 0).chars, cases[i][1]);
}

TEST(a_sheet_may_have_letters_for_walls)
{
    static const char headed[] = "Cellar,,,\n,A,B,C\n1,x,x,x\n2,x,,x\n3,x,@,x\n4,x,x,x\n",
                      other[] = ",A,B,C\n1,R,R,R\n2,R,,R\n3,R,R,R\n";
    check_rows(headed, NULL, 0, "###/#.#/#@#/###/");
    assert_contains(read_level(other, NULL, 0).chars, "cannot tell the walls; it holds 'R' (8)");
    static const char *const kept[] = {
        "\"1\",\"#\",\"#\",\"#\"\n\"2\",\"#\",\"\",\"#\"\n\"3\",\"#\",\"#\",\"#\"\n",
        ";A;B;C;\n1;x;x;x;\n2;x;;x;\n3;x;x;x;\n",
        "A,B,C\nx,x,x\nx,,x\nx,x,x\n",
        ",A,B,C\n1,#,#,#\n\n2,#,,#\n3,#,#,#\n",
        "x,x,x\nx,,x\n\nx,x,x\n",
        "x,x,x\nx,,x\nx,x,x\n\nx,x,x\nx,,x\nx,x,x\n"};
    for (int i = 0; i < COUNT_OF(kept); i++)
        check_rows(kept[i], NULL, 0, "###/#.#/###/");
    assert_contains(read_level("x,x,x,1\nx,,x,2\nx,x,x,3\n", NULL, 0).chars,
                    "cannot tell the walls");
    check_rows(other, "R", 0, "###/#.#/###/");
    check_rows("R,R,R,R\nR,-1,7,R\nR,R,R,R\n", "R", 0, "####/#..#/####/");
    check_rows("R,R,R,R\nR,-1,7,R\nR,R,R,R\n", "R,7", 0, "####/#.##/####/");
}

TEST(sokoban_is_read_in_each_of_its_spellings)
{
    static const char *const files[] = {
        "######\n#+$  #\n######\n", "6#|#+$2-#|6#\n",       "; One\n6#\n#@$._#\n6#\n",
        "2(3#)|#@*2 #|\n6#\n",      "######|#@$.-#|######",
    };
    for (int i = 0; i < COUNT_OF(files); i++)
        check_rows(files[i], NULL, 0, "######/#@...#/######/");
    check_rows("5#|#@$.#|5#\n5#|#.$@#|5#\n", NULL, 2, "#####/#..@#/#####/");
    check_rows("_####\n#@$.#\n####_\n\n_####\n#.$@#\n#####\n", NULL, 2, ".####/#..@#/#####/");
    assert_contains(read_level("5#|#@$.#|5#\n99999#|#@#\n", NULL, 2).chars, "f:2: a run-length");
    check_rows("##+##\n#...#\n#.$.#\n#####\n", NULL, 0, "##.##/#...#/#...#/#####/");
    check_rows("#2###\n#@$..\n#####\n", NULL, 0, "#.###/#@.../#####/");
}

/* How many cells are outside; -1 if the file is refused. */
static int count_outside(const char *file, struct level_options options, struct text *message)
{
    struct lines lines;
    struct map map;
    require(lines_from_memory(&lines, "f", file, strlen(file), message), "%s", message->chars);
    int count = level_read(&map, &lines, options, message) ? 0 : -1;
    for (int i = 0; count >= 0 && map.outside && i < map_area(&map); i++)
        count += map.outside[i];
    map_free(&map);
    lines_free(&lines);
    return count;
}

TEST(the_blank_round_a_level_is_outside)
{
    static const struct {
        const char *file;
        int outside;
    } cases[] = {
        {"  ###\n### #\n#  #\n####\n", 4},   {"--###\n###@#\n#.$-#\n#####\n", 2},
        {"..###\n###.#\n#...#\n#####\n", 0}, {",1,1,1\n1,1,0,1\n1,1,1,1\n", 1},
        {",1,1,1\n1,1,,1\n1,1,1,1\n", 0},
    };
    struct text message;
    for (int i = 0; i < COUNT_OF(cases); i++)
        require(count_outside(cases[i].file, (struct level_options){0}, &message) ==
                    cases[i].outside,
                "not %d in:\n%s", cases[i].outside, cases[i].file);
}

TEST(names_choose_nothing_in_text)
{
    const char *solids[] = {"Rock"};
    const struct level_options options[] = {{.solids = solids, .solid_count = 1},
                                            {.player = "Hero"},
                                            {.enemies = "Bat"},
                                            {.level_name = "Cave"}};
    struct text message;
    for (int i = 0; i < COUNT_OF(options); i++) {
        assert_true(count_outside("#.\n", options[i], &message) < 0);
        assert_contains(message.chars, "a text level");
    }
}

TEST(an_abandoned_reading_gives_no_map)
{
    static const char file[] = "1,1\n1,0\n1,1\n";
    struct lines lines;
    struct map map;
    struct text message;
    struct task task = {0}, *before = task_current();
    assert_true(lines_from_memory(&lines, "f", file, strlen(file), &message));
    task_adopt(&task);
    task_abandon(&task, 0);
    const bool ok = level_read(&map, &lines, (struct level_options){0}, &message);
    const int count = level_count(&lines);
    task_adopt(before);
    lines_free(&lines);
    assert_true(!ok && count == 1);
    assert_contains(message.chars, "interrupted");
}

/* Reads a file with 2 MiB of a repeated piece in its middle. */
static struct text read_padded(const char *before, const char *piece, const char *after)
{
    char *file = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&file, &size);
    fputs(before, stream);
    for (size_t length = 0; length < 2 << 20; length += strlen(piece))
        fputs(piece, stream);
    fputs(after, stream);
    fclose(stream);
    const struct text result = read_level(file, NULL, 0);
    free(file);
    return result;
}

TEST(an_endless_line_is_refused_only_as_a_row)
{
    assert_contains(read_padded("Cave\n", "1,0,", "\n").chars, "f:2: this row is over 1 MiB long");
    assert_contains(read_padded("1,1\n1,0\n1,1\n", " ", "1,1\n").chars, "f:4: this row is over");
    assert_contains(read_padded("", "some prose ", "\n\n1,1\n1,0\n1,1\n").chars, "##/#./##/ ");
    assert_contains(read_padded("[[1,1],", " ", "[1,0],[1,1]]").chars, "##/#./##/ ");
}

TEST(any_saved_map_reads_back_whole)
{
    uint64_t stream = 1;
    for (int trial = 0; trial < 300; trial++) {
        struct map map = map_random(&stream, 1 + trial % 7, 1 + trial % 5, trial % 100), copy;
        map_set_label(map.caption, trial % 2 ? "1, 2, 3; type octile [1,2],[3,4]" : "");
        map_take_mark(&map, map_nearest_open(&map, (struct cell){0, 0}), trial % 3 ? '@' : '&');
        struct text file = {0}, message;
        FILE *out = fmemopen(file.chars, sizeof file.chars, "w");
        level_write(out, &map, &(struct lines){0});
        fclose(out);
        struct lines lines;
        require(lines_from_memory(&lines, "f", file.chars, strlen(file.chars), &message) &&
                    level_read(&copy, &lines, (struct level_options){0}, &message),
                "%s", message.chars);
        assert_true(copy.wall_hash == map.wall_hash && copy.has_target == map.has_target &&
                    copy.start_count == map.start_count);
        assert_string_equal(copy.caption, map.caption);
        lines_free(&lines);
        map_free(&map);
        map_free(&copy);
    }
}

RUN_TESTS(CASE(a_drawing_reads_the_same_however_it_is_kept),
          CASE(numbers_read_the_same_however_they_are_kept),
          CASE(open_fields_and_ragged_rows_are_ordinary),
          CASE(walls_and_level_settle_what_is_in_doubt),
          CASE(guesses_are_noted_and_doubts_are_refused_with_their_cause),
          CASE(no_row_is_dropped_in_silence), CASE(a_sheet_may_have_letters_for_walls),
          CASE(sokoban_is_read_in_each_of_its_spellings), CASE(the_blank_round_a_level_is_outside),
          CASE(names_choose_nothing_in_text), CASE(an_abandoned_reading_gives_no_map),
          CASE(an_endless_line_is_refused_only_as_a_row), CASE(any_saved_map_reads_back_whole))
