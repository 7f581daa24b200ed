/* Puts a floor under a model and path traces it: embed chair.glb > chair.pam */
#include <firefly.h>
#include <stdio.h>

static const char *const add_floor = "{\"op\":\"add\",\"shape\":\"plane\",\"scale\":[3,1,3]}";

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: embed MODEL > PICTURE.pam\n", stderr);
        return 2;
    }
    FireflyRenderOptions options = {
        .engine = FIREFLY_ENGINE_TRACE, .width = 320, .height = 240, .samples = 8};
    FireflyError error;
    const FireflyPicture *picture = NULL;
    FireflyScene *scene = firefly_open(argv[1], NULL, &error);
    if (scene && firefly_run(scene, add_floor, &error))
        picture = firefly_render(scene, &options, &error);

    if (picture) {
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
               picture->width, picture->height);
        fwrite(picture->pixels, 4, (size_t)picture->width * (size_t)picture->height, stdout);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    firefly_close(scene);
    return picture ? 0 : 1;
}
