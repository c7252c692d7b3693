/* The part of the probe protocol that the weaver shares. */
#pragma once

/* The woven functions, and how often each of their join points is looked at in one step. */
#define PW_PROTOCOL_WEAVE "PANEWALK_WEAVE"
#define PW_WEAVE_MAX_FUNCTIONS 256
#define PW_WEAVE_MAX_HITS 32

typedef enum {
    PW_WEAVE_ENTRY = 1 << 0,
    PW_WEAVE_EXIT = 1 << 1,
} PwWeaveSides;

/* What a JOIN_POINT message says of its snapshot. */
typedef enum {
    PW_SIGHT_NONE = 0,
    PW_SIGHT_TAKEN = 1,
    PW_SIGHT_LATE = 2, /* the program has gone on, so the one that is being taken does not count */
} PwSight;

/* What the supervisor sends to a thread that is at a join point, with the point as its value. */
#define PW_WEAVE_SIGNAL (SIGRTMAX - 5)
