/* The text of the pseudo-locale "long". It is built into the shim, so it needs only the C library. */
#pragma once

/* `message` with 40% more characters, to be freed with free(). Its format marks, markup, mnemonic and closing
 * punctuation stay as they are, and a context before "\004" is left out.
 *
 * NULL for what must not change: a text with no word, one that is lengthened already, and one that the
 * program reads rather than shows, such as "default:LTR", "%H:%M", a URL or a menu path. */
char *pw_lengthen(const char *message);
