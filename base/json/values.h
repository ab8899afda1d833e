/* Plain values in our JSON. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

json_t *json_rounded(double value);  /* to six places; null if not a number */
json_t *json_precise(double value);  /* to six figures */
json_t *json_text(const char *text); /* whatever bytes it holds */

void set_number(json_t *object, const char *key, double value);
void set_integer(json_t *object, const char *key, int64_t value);
void set_text(json_t *object, const char *key, const char *text);
void set_bool(json_t *object, const char *key, bool value);

/* "" unless the member is a string. */
const char *text_in(const json_t *object, const char *key);

/* Declares `item`, for each element of a list. */
#define FOR_EACH_ITEM(item, list)                                                                  \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (const json_t *(item); ((item) = json_array_get(list, item##_index)); item##_index++)

/* A new list of `count` items. `item` is an expression in `index`, which counts from 0. */
#define JSON_LIST(index, count, item)                                                              \
    ({                                                                                             \
        json_t *index##_list = json_array();                                                       \
        for (int(index) = 0; (index) < (count); (index)++)                                         \
            json_array_append_new(index##_list, item);                                             \
        index##_list;                                                                              \
    })

/* 0 unless the member is a number. */
static inline double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline int count_in(const json_t *object, const char *key)
{
    double count = number_in(object, key);
    return count > 0 && count <= 1e6 ? (int)count : 0;
}

static inline bool is_true_in(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}
