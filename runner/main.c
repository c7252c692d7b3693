/* The panewalk program. */
#include <stdio.h>

int main(void)
{
    puts("panewalk " PW_VERSION);
    return 0;
}
