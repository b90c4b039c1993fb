#include "check/report.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/xml.h"
#include "history/history.h"
#include "view/film.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char page_start[] = "<!DOCTYPE html><!-- scurry check replaces this page -->\n";

static const char style[] =
    ":root{color-scheme:light dark;--page:#f4f5f9;--card:#fff;--ink:#1b2030;--dim:#626a80;\n"
    "--line:#e1e4ee;--fails:#c92a4a;--noted:#946200;--passes:#14794a}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#0d1018;--card:#1a1f2e;--ink:#e8ebf5;\n"
    "--dim:#98a1b9;--line:#2b3247;--fails:#ff7d96;--noted:#f0bd52;--passes:#5fe39a}}\n"
    "body{margin:auto;max-width:1120px;padding:32px 20px;background:var(--page);\n"
    "color:var(--ink);font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}\n"
    "h1{margin:0 0 20px;font-size:32px;color:var(--tone)}h2{margin:0;font-size:18px}\n"
    "a{color:inherit}p{margin:4px 0}small,th,footer,header p{color:var(--dim)}\n"
    ".fails{--tone:var(--fails)}.noted{--tone:var(--noted)}.passes{--tone:var(--passes)}\n"
    "b{color:var(--tone)}footer{margin-top:24px;font-size:13px}\n"
    "table,section{background:var(--card);border-radius:10px;box-shadow:0 0 0 1px var(--line)}\n"
    "table{width:100%;border-collapse:collapse}td,th{padding:7px 14px;text-align:left}\n"
    "td{border-top:1px solid var(--line)}th,td:nth-child(n+3){white-space:nowrap}\n"
    "td a{text-decoration:none}td b{display:inline-block;margin:1px 0;padding:0 9px;\n"
    "border:1px solid;border-radius:1em;font-size:13px;white-space:nowrap}\n"
    "i{display:inline-block;height:8px;margin-right:8px;border-radius:4px;\n"
    "background:#5b9fe6;width:calc(12vw*var(--ticks)/var(--longest))}\n"
    "ul{display:flex;flex-wrap:wrap;gap:6px 18px;margin:24px 0 14px;padding:0}\n"
    "li{display:flex;align-items:center;gap:6px}li svg{background:#151926;border-radius:5px}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(440px,100%),1fr));\n"
    "gap:20px}section{padding:16px 18px;border-top:4px solid var(--tone);\n"
    "content-visibility:auto;contain-intrinsic-size:auto 440px}\n"
    "section.fails{order:-1}section:has(.large){grid-column:1/-1}\n"
    "h2 small{display:block;font-size:12px;font-weight:normal}figure{margin:14px 0 0}\n"
    "section p::first-letter,footer p::first-letter{text-transform:uppercase}\n"
    "figure svg{display:block;max-width:100%;max-height:80vh;margin-top:8px;border-radius:6px}\n"
    "figure+p{margin-top:10px;line-height:1.2}\n";

static struct text path_in(const struct text *folder, const char *name)
{
    return text_of("%s/%s", folder->chars, name);
}

static bool starts_with(const char *path, const char *line)
{
    struct text first = {0};
    FILE *stream = file_has_content(path) ? fopen(path, "r") : NULL;
    if (!stream)
        return false;
    const bool same =
        fgets(first.chars, sizeof first.chars, stream) && strcmp(first.chars, line) == 0;
    fclose(stream);
    return same;
}

/* A scene that the user saves again loses this, and so becomes the user's own. */
static struct text scene_start(const struct report *report)
{
    return text_of("; scurry check replaces this scene, with %s\n", report->page.chars);
}

static bool refuse(const char *path, struct text *error)
{
    return FAIL(error, "cannot write the report in %.400s: %s", path, strerror(errno));
}

static FILE *open_scratch(const struct report *report, const char *name)
{
    FILE *stream = fopen(path_in(&report->staging, name).chars, "w+");
    unlink(path_in(&report->staging, name).chars);
    return stream;
}

bool report_open(struct report *report, const char *folder, const char *page, struct text *error)
{
    enum { LONGEST_FOLDER = 800 };
    *report = (struct report){text_of("%s", folder), .page = text_of("%s", page), .longest = 1};
    const struct text path = path_in(&report->folder, page);
    struct text staging = path_in(&report->folder, ".scurry-XXXXXX");
    if (file_exists(path.chars) && !starts_with(path.chars, page_start))
        return FAIL(error, "%.400s is no report of scurry's; move it, or give another folder",
                    path.chars);
    errno = ENAMETOOLONG;
    if (strlen(folder) > LONGEST_FOLDER || (mkdir(folder, 0777) != 0 && errno != EEXIST) ||
        !mkdtemp(staging.chars))
        return refuse(folder, error);
    report->staging = staging;
    report->rows = open_scratch(report, "rows");
    report->cards = open_scratch(report, "cards");
    return (report->rows && report->cards) || refuse(folder, error);
}

/* Plain characters only, and never the name of a file that is not the report's. */
static struct text name_scene(const struct report *report, int index, const char *label,
                              enum finding_type type)
{
    struct text stem = text_of("%.60s", file_base_name(label));
    for (char *c = stem.chars; *c; c++)
        *c = isascii(*c) && isalnum(*c) ? *c : '_';
    for (int repeat = 1;; repeat++) {
        const struct text name =
            text_of("%03d-%s-%s%s.scene", index + 1, stem.chars, finding_rows[type].name,
                    repeat > 1 ? text_of("-%d", repeat).chars : "");
        const struct text path = path_in(&report->folder, name.chars);
        if (!file_exists(path_in(&report->staging, name.chars).chars) &&
            (!file_exists(path.chars) || starts_with(path.chars, scene_start(report).chars)))
            return name;
    }
}

/* Plays a run to its end, and films it if there is a stream. NULL if the rule fails. */
static struct history *play(const struct setup *setup, const struct evidence *evidence,
                            FILE *stream, const struct cell *ringed, int count)
{
    struct scene scene = {.setup = evidence_setup(evidence, setup)};
    struct text error;
    map_copy(&scene.setup.map, &setup->map);
    struct history *history = history_begin(&scene, KEEP_CHECKS, &error);
    if (!history)
        return NULL;
    history_follow(history, &evidence->inputs);
    struct film *film = stream ? film_begin(history->world, evidence->ticks) : NULL;
    bool ok = true;
    do
        if (film)
            film_shoot(film, history->world);
    while (history->world->tick < evidence->ticks && (ok = history_step(history)));
    if (film)
        film_end(film, stream, &setup->map, ringed, count);
    if (!ok)
        history_salvage(history);
    return history;
}

static bool stage_scene(const struct report *report, const char *name, struct history *history)
{
    FILE *stream = fopen(path_in(&report->staging, name).chars, "w");
    if (!stream)
        return false;
    const struct scene scene = history_scene(history, true);
    fputs(scene_start(report).chars, stream);
    scene_write(stream, &scene);
    const bool written = !ferror(stream);
    return fclose(stream) == 0 && written;
}

static const char *tone_of(const struct finding *finding)
{
    return finding->fails ? "fails" : "noted";
}

/* The folder is the lesser part. */
static void write_label(FILE *stream, const char *label)
{
    const char *name = file_base_name(label);
    fputs("<small>", stream);
    xml_print(stream, text_of("%.*s", (int)(name - label), label).chars);
    fputs("</small><wbr/>", stream);
    xml_print(stream, name);
}

static void write_row(FILE *stream, const struct report_level *level)
{
    const struct judgement *judgement = level->judgement;
    const struct setup *setup = level->setup;
    fprintf(stream, "<tr><td><a href=\"#level-%d\">", level->index + 1);
    write_label(stream, level->label);
    fputs(judgement->fails ? "</a></td><td>" : "</a></td><td><b class=\"passes\">passes</b> ",
          stream);
    unsigned listed = 0;
    for (int i = 0; i < judgement->count; listed |= 1U << judgement->findings[i++].type)
        if (!(listed & 1U << judgement->findings[i].type))
            fprintf(stream, "<b class=\"%s\">%s</b> ", tone_of(&judgement->findings[i]),
                    finding_rows[judgement->findings[i].type].name);
    if (judgement->has_way)
        fprintf(stream, "</td><td><i style=\"--ticks:%d\"></i>%s%s</td><td>%s</td></tr>\n",
                judgement->way.ticks, judgement->is_fastest ? "" : "at most ",
                describe_time(setup->demo, judgement->way.ticks).chars,
                describe_spare(setup->demo, judgement).chars);
    else
        fputs("</td><td></td><td></td></tr>\n", stream);
}

/* Which level is being written, and where. */
struct card {
    FILE *stream;
    const struct report *report;
    struct report_level level;
    struct text *error;
};

static void write_finding(const struct card *card, const struct finding *finding)
{
    struct history *history =
        card->level.setup ? play(card->level.setup, &finding->evidence, NULL, NULL, 0) : NULL;
    const struct text name =
        name_scene(card->report, card->level.index, card->level.label, finding->type);
    fputs("<p>", card->stream);
    xml_print(card->stream, finding->text);
    fputc('.', card->stream);
    if (history && !stage_scene(card->report, name.chars, history))
        refuse(card->report->folder.chars, card->error);
    if (history)
        fprintf(card->stream, " <small><a href=\"%s\">scene</a></small>", name.chars);
    fputs("</p>\n", card->stream);
    history_destroy(history);
}

/* Findings of one type share a picture, which plays the first. Returns whether it moves. */
static bool write_findings(const struct card *card, enum finding_type type)
{
    const struct judgement *judgement = card->level.judgement;
    const struct finding *first = NULL;
    struct cell *cells = allocate(judgement->count, sizeof *cells);
    int count = 0;
    for (int i = 0; i < judgement->count; i++) {
        const struct finding *finding = &judgement->findings[i];
        if (finding->type != type)
            continue;
        if (!first)
            fprintf(card->stream, "<figure class=\"%s\"><b>%s</b>%s", tone_of(finding),
                    finding_rows[type].headline,
                    finding->evidence.quiet ? " <small>(shown with no enemies)</small>" : "");
        first = first ? first : finding;
        write_finding(card, finding);
        if (finding->has_cell)
            cells[count++] = finding->cell;
    }
    if (first && card->level.setup &&
        (count > 0 || first->evidence.ticks > 0 || !judgement->has_way))
        history_destroy(play(card->level.setup, &first->evidence, card->stream, cells, count));
    fputs(first ? "</figure>\n" : "", card->stream);
    free(cells);
    return first && first->evidence.ticks > 0;
}

static void write_card(const struct card *card)
{
    const struct judgement *judgement = card->level.judgement;
    FILE *stream = card->stream;
    fprintf(stream, "<section id=\"level-%d\" class=\"%s\"><h2>", card->level.index + 1,
            judgement->fails ? "fails" : "passes");
    write_label(stream, card->level.label);
    fputs("</h2>\n", stream);
    if (judgement->has_way)
        fprintf(stream, "<small>It can be %s</small>\n",
                describe_win(card->level.setup->demo, judgement).chars);
    bool moves = false;
    for (enum finding_type type = 0; type < FINDING_TYPES; type++)
        moves |= write_findings(card, type);
    if (judgement->has_way && !moves) {
        fprintf(stream, "<figure class=\"passes\"><b>%s</b>\n",
                judgement->is_fastest ? "The fastest way" : "A way to win");
        history_destroy(play(card->level.setup, &judgement->way, stream, NULL, 0));
        fputs("</figure>\n", stream);
    }
    if (*card->level.note) {
        fputs("<p><small>How it was read: ", stream);
        xml_print(stream, card->level.note);
        fputs(".</small></p>\n", stream);
    }
    fputs("</section>\n", stream);
}

struct report_entry report_render(const struct report *report, const struct report_level *level)
{
    const struct judgement *judgement = level->judgement;
    struct report_entry entry = {.ticks = judgement->has_way ? judgement->way.ticks : 0};
    size_t sizes[2];
    FILE *row = open_memstream(&entry.row, &sizes[0]),
         *card = open_memstream(&entry.card, &sizes[1]);
    if (!row || !card)
        out_of_memory();
    write_row(row, level);
    write_card(&(struct card){card, report, *level, &entry.error});
    if (fclose(row) != 0 || fclose(card) != 0)
        out_of_memory();
    return entry;
}

void report_add(struct report *report, const struct report_entry *entry)
{
    fputs(entry->row, report->rows);
    fputs(entry->card, report->cards);
    report->longest = max_int(report->longest, entry->ticks);
}

static bool append(FILE *stream, FILE *part)
{
    const bool whole = fflush(part) == 0 && !ferror(part) && fseek(part, 0, SEEK_SET) == 0;
    for (int c; whole && (c = getc(part)) != EOF;)
        putc(c, stream);
    return whole && !ferror(part);
}

static bool write_page(FILE *stream, const struct report *report, const struct report_words *words)
{
    fprintf(
        stream,
        "%s<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
        "<meta name=\"viewport\" content=\"width=device-width\"/>\n<style>\n%s</style>\n<title>",
        page_start, style);
    const char *motto = demo_motto(words->demo);
    const struct text title = text_of("The levels of %s", demo_name(words->demo));
    xml_print(stream, title.chars);
    fputs("</title></head><body><header><p>", stream);
    xml_print(stream, motto && *motto ? text_of("%s: %s", title.chars, motto).chars : title.chars);
    fprintf(
        stream,
        "</p><h1 class=\"%s\">%s</h1></header>\n<table style=\"--longest:%d\"><tr><th>Level</th>"
        "<th>Verdict</th><th>Time to win</th><th>Time to spare</th></tr>\n",
        words->fails ? "fails" : "passes", words->verdict, report->longest);
    bool ok = append(stream, report->rows);
    fputs("</table>\n<p><small>Time to spare is how long the player may pause at the tightest step "
          "and still win.</small></p>\n",
          stream);
    film_write_key(stream, words->demo);
    fputs("<main>\n", stream);
    ok = ok && append(stream, report->cards);
    fputs("</main>\n<footer><p>", stream);
    xml_print(stream, words->passed_over);
    fputs("</p><code>", stream);
    xml_print(stream, words->command);
    fputs("</code></footer></body></html>\n", stream);
    return ok;
}

/* Moves the report's scenes from one folder to another, or with none deletes them. */
static bool move_scenes(const struct report *report, const struct text *from, const struct text *to)
{
    DIR *folder = opendir(from->chars);
    bool ok = folder;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const struct text path = path_in(from, entry->d_name);
        if (from == &report->staging ? entry->d_name[0] != '.'
                                     : starts_with(path.chars, scene_start(report).chars))
            ok &= (to ? rename(path.chars, path_in(to, entry->d_name).chars)
                      : unlink(path.chars)) == 0;
    }
    if (folder)
        closedir(folder);
    return ok;
}

bool report_commit(struct report *report, const struct report_words *words, struct text *error)
{
    const struct text path = path_in(&report->folder, report->page.chars);
    struct draft draft;
    if (!draft_open(&draft, path.chars, error))
        return false;
    if (!write_page(draft.stream, report, words)) {
        refuse(report->folder.chars, error);
        draft_discard(&draft);
        return false;
    }
    return draft_commit(&draft, error) &&
           ((move_scenes(report, &report->folder, NULL) &&
             move_scenes(report, &report->staging, &report->folder)) ||
            refuse(report->folder.chars, error));
}

void report_close(struct report *report)
{
    if (report->rows)
        fclose(report->rows);
    if (report->cards)
        fclose(report->cards);
    if (report->staging.chars[0] && move_scenes(report, &report->staging, NULL))
        rmdir(report->staging.chars);
}
