/* A caller of libfirefly that takes its locale from the environment: caller FILE ENGINE
 * It prints half of 1 in its own way, the version and FILE's totals, then 48x32 pixels. */
#include <firefly.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc != 3 || !setlocale(LC_ALL, ""))
        return 2;
    FireflyRenderOptions options = {FIREFLY_ENGINE_RASTER, 48, 32, 4};
    if (strcmp(argv[2], "trace") == 0)
        options.engine = FIREFLY_ENGINE_TRACE;

    FireflyScene *scene = firefly_open(argv[1], NULL, NULL);
    const char *info = firefly_run(scene, "{\"op\":\"info\"}", NULL);
    const FireflyPicture *picture = firefly_render(scene, &options, NULL);
    if (picture) {
        printf("%.1f\n%s\n%s\n", 0.5, firefly_version(), info);
        fwrite(picture->pixels, 4, (size_t)picture->width * (size_t)picture->height, stdout);
    }
    firefly_close(scene);
    return picture ? 0 : 1;
}
