/* Users' text in an XML file. */
#ifndef SCURRY_BASE_XML_H
#define SCURRY_BASE_XML_H

#include <stdio.h>

/* Writes any bytes as ASCII that is safe in an element or an attribute; the unprintable as '?'. */
void xml_print(FILE *stream, const char *text);

#endif
