/* The stated limits of the spec language. docs/spec-language.md lists them. */
#pragma once

#define PW_SPEC_MAX_BYTES ((gsize)1024 * 1024)
#define PW_SPEC_MAX_FILES 256
#define PW_SPEC_MAX_NESTING 200      /* parentheses, quantifiers and prefix operators inside each other */
#define PW_SPEC_MAX_HEIGHT 1000      /* operators in a row */
#define PW_SPEC_MAX_VARIABLES 64     /* in scope at once; each is a bit of a guint64 */
#define PW_SPEC_MAX_FIELDS 256       /* properties of one object */
#define PW_SPEC_MAX_OBJECT_DEPTH 32  /* objects inside each other */
#define PW_SPEC_MAX_WORK 40000000    /* steps to judge one spec on one state */
#define PW_SPEC_MAX_MATCHES 200000   /* of one object in one state */
#define PW_SPEC_MAX_BREACHES 2000    /* bindings that are listed for one rule in one state */
#define PW_SPEC_MAX_OBLIGATIONS 5000 /* open at once for one rule */
#define PW_SPEC_MAX_HISTORY 256      /* states that are kept for `previous` and `once` */
