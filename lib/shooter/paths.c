#include "shooter/paths.h"

#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

/* Holds a search for every tile of a level of up to 2,000 tiles, and 255 on the largest. */
enum { MEMORY_MAX = 16 << 20 };

/* A queue is written one place past its end. */
static size_t search_size(const Paths *paths)
{
    return 2 * paths->tile_count + 1;
}

static void forget_searches(Paths *paths)
{
    for (size_t i = 0; i < MIN(paths->searches_started, paths->search_limit); i++)
        paths->search_to[paths->searches[i].queue[0]] = NULL;
    paths->searches_started = 0;
}

static void link_tiles(Paths *paths, const Arena *arena)
{
    int count = arena->width * arena->height;
    for (int tile = 0; tile < count; tile++)
        for (Direction way = 0; way < DIRECTIONS; way++)
            paths->next[tile][way] = paths->previous[tile][way] = (uint16_t)tile;
    for (int tile = 0; tile < count; tile++) {
        if (arena->floor[tile] == FLOOR_WALL)
            continue;
        for (Direction way = 0; way < DIRECTIONS; way++) {
            int to = arena_step(arena, tile, way);
            if (to != NO_TILE) {
                paths->next[tile][way] = (uint16_t)to;
                paths->previous[to][way] = (uint16_t)tile;
            }
        }
    }
}

bool paths_reset(Paths *paths, const Arena *arena, Error *error)
{
    forget_searches(paths);
    paths->tile_count = (size_t)arena->width * (size_t)arena->height;
    paths->search_limit = MIN(paths->tile_count, MEMORY_MAX / sizeof(uint16_t) / search_size(paths));
    size_t needed = paths->search_limit * search_size(paths);
    if (needed > paths->capacity) {
        paths_free(paths);
        paths->memory = NEW(uint16_t, needed, error);
        if (!paths->memory)
            return false;
        paths->capacity = needed;
    }
    link_tiles(paths, arena);
    return true;
}

void paths_free(Paths *paths)
{
    free(paths->memory);
    paths->memory = NULL;
    paths->capacity = 0;
}

static void begin(Search *search, size_t tile_count, int origin)
{
    memset(search->steps, 0xff, tile_count * sizeof(uint16_t));
    search->steps[origin] = 0;
    search->queue[0] = (uint16_t)origin;
    search->head = 0;
    search->tail = 1;
}

/* Whether a neighbour is new cannot be predicted, so there is no branch on it: each is written to the
 * queue, and the tail moves only past the new ones. */
static void advance(Search *search, const uint16_t links[][DIRECTIONS], const uint16_t *until)
{
    uint16_t *steps = search->steps, *queue = search->queue;
    size_t head = (size_t)search->head, tail = (size_t)search->tail;
    while (head < tail && *until == UNREACHABLE) {
        size_t tile = queue[head++];
        unsigned further = steps[tile] + 1U;
#pragma GCC unroll 4
        for (int way = 0; way < DIRECTIONS; way++) {
            size_t other = links[tile][way];
            unsigned known = steps[other];
            queue[tail] = (uint16_t)other;
            tail += (known + 1) >> 16;
            steps[other] = (uint16_t)MIN(known, further);
        }
    }
    search->head = (int)head;
    search->tail = (int)tail;
}

static void finish(Search *search, const uint16_t links[][DIRECTIONS])
{
    const uint16_t never = UNREACHABLE;
    advance(search, links, &never);
}

static Search *search_for(Paths *paths, int goal)
{
    if (paths->search_to[goal])
        return paths->search_to[goal];
    size_t slot = paths->searches_started % paths->search_limit;
    Search *search = &paths->searches[slot];
    if (paths->searches_started++ >= paths->search_limit)
        paths->search_to[search->queue[0]] = NULL;
    search->steps = paths->memory + slot * search_size(paths);
    search->queue = search->steps + paths->tile_count;
    begin(search, paths->tile_count, goal);
    return paths->search_to[goal] = search;
}

const uint16_t *paths_search(Paths *paths, int from, int goal)
{
    Search *search = search_for(paths, goal);
    advance(search, ((const Paths *)paths)->previous, &search->steps[from]);
    return search->steps;
}

int paths_spread(const Paths *paths, int from, uint16_t *steps, uint16_t *order)
{
    Search search = {.steps = steps, .queue = order};
    begin(&search, paths->tile_count, from);
    finish(&search, paths->next);
    return search.tail;
}

void paths_close_pits(Paths *paths, int home)
{
    Search *search = search_for(paths, home);
    finish(search, ((const Paths *)paths)->previous);
    for (size_t pit = 0; pit < paths->tile_count; pit++) {
        if (search->steps[pit] != UNREACHABLE)
            continue;
        for (int way = 0; way < DIRECTIONS; way++) {
            uint16_t edge = paths->previous[pit][way];
            if (edge != pit)
                paths->next[edge][way] = edge;
            paths->previous[pit][way] = (uint16_t)pit;
        }
    }
    forget_searches(paths);
}
