#include <conio.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    char name[20];
    unsigned char columns, rows;

    clrscr();
    printf("Name? ");
    scanf("%19s", name);
    printf("Hello, %s: %u letters\n", name, strlen(name));

    screensize(&columns, &rows);
    gotoxy(4, 3);
    cprintf("Key %c on %ux%u", cgetc(), columns, rows);
    return 0;
}
