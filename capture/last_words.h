/* How a toolkit's fatal message gets from the shim to the supervisor, which reports the abort that follows.
 */
#pragma once

/* The shim writes it to the program's log, on a line that starts with this. */
#define PW_LAST_WORDS "panewalk: fatal message: "

/* The cause of such a crash. */
#define PW_FATAL_MESSAGE "qFatal"
