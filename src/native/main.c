#include <stdio.h>

int main(void)
{
    puts("firefly " FIREFLY_VERSION);
    return 0;
}
