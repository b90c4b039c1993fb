/* The files of a Godot project, and the resources that they refer to. None outside it is read. */
#ifndef SCURRY_EDITORS_GODOT_PROJECT_H
#define SCURRY_EDITORS_GODOT_PROJECT_H

#include "base/intern.h"
#include "editors/document.h"
#include "editors/godot_text.h"

struct godot_file {
    char *path;       /* with no links in it */
    const char *stem; /* of its name */
    int format;       /* 2 for Godot 3; 3 or 4 for Godot 4 */
    bool is_open;     /* it is being instanced, so to meet it again is a loop */
    const struct node *root;
    const struct node *resource; /* the section of that name */

    struct intern_set ids;
    struct godot_link {
        const struct node *section; /* an ext_resource or a sub_resource */
        struct godot_file *file;    /* that the first kind names, once it is read */
        struct text *error;         /* or why it cannot be */
    } * links;                      /* one for each id */
    int link_capacity;
};

/* A value, and the file whose ids it uses. Both are NULL if it is not set. */
struct godot_value {
    const struct node *node;
    struct godot_file *file;
};

/* Starts zeroed but for the document. */
struct godot_project {
    struct document *document;
    char *folder; /* which res:// stands for; NULL if no project.godot was found */
    struct intern_set paths;
    struct godot_file **files; /* one for each path; NULL if it could not be read */
    int file_capacity;

    /* All its scenes and resources, listed once one is not where it was said to be. */
    bool is_listed;
    struct strings listed_paths, listed_uids;
};

/* Finds the project round the document's own file, which has been parsed, and returns that. */
struct godot_file *project_open(struct godot_project *project, const struct node *root);
void project_free(struct godot_project *project);

/* Counts values and cells as instancing multiplies them, and fails at the limit. */
bool project_spend(struct godot_project *project, int64_t values);

/*
 * The section that ExtResource(id) or SubResource(id) stands for; for a scene, the first. Any other
 * value gives none, and is no error.
 */
bool project_follow(struct godot_project *project, struct godot_value reference,
                    struct godot_value *section);

static inline struct godot_value resource_get(struct godot_value section, const char *name)
{
    return (struct godot_value){node_child(section_properties(section.node), name), section.file};
}

/* Its class, or "". */
const char *resource_type(struct godot_value section);

double value_number(struct godot_value value, double otherwise);
uint32_t value_bits(struct godot_value value); /* a collision layer or mask; 1 unless set */
bool value_flag(struct godot_value value, bool otherwise);
struct point value_point(struct godot_value value, struct point otherwise);

/* A vector or a list becomes its parts between commas, and a resource its path. */
void value_add_property(struct document *document, struct traits *traits, const char *name,
                        struct godot_value value);

#endif
