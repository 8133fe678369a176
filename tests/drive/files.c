/* Works on the files in drive 8 through the C library, and prints what it finds. */

#include <cbm_filetype.h>
#include <dirent.h>
#include <stdio.h>

static void list(void)
{
    DIR *dir = opendir(".");
    struct dirent *entry;

    printf("dir:");
    while ((entry = readdir(dir)) != NULL) {
        if (entry->d_type != _CBM_T_HEADER) {
            printf(" %s(%u)", entry->d_name, entry->d_blocks);
        }
    }
    printf("\n");
    closedir(dir);
}

static void copy(const char *from, const char *to, const char *mode)
{
    FILE *in = fopen(from, "r");
    FILE *out;
    unsigned count = 0;
    int byte;

    if (in == NULL) {
        printf("no %s\n", from);
        return;
    }
    out = fopen(to, mode);
    while ((byte = fgetc(in)) != EOF) {
        fputc(byte, out);
        ++count;
    }
    fclose(in);
    fclose(out);
    printf("copied %u\n", count);
}

int main(void)
{
    list();
    copy("bytes.bin", "copy", "w");
    copy("notes", "copy", "a");
    copy("missing", "copy", "w");
    printf("rename %d\n", rename("copy", "joined"));
    printf("remove %d\n", remove("notes"));
    list();
    return 0;
}
