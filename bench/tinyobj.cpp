// The peer for `firefly info dense.obj`: tinyobjloader parses the file, and does no more.
#include <tiny_obj_loader.h>

#include <cstdio>

int main(int argc, char **argv)
{
    tinyobj::ObjReader reader;
    if (argc != 2 || !reader.ParseFromFile(argv[1]))
        return 1;
    size_t triangle_count = 0;
    for (const tinyobj::shape_t &shape : reader.GetShapes())
        triangle_count += shape.mesh.indices.size() / 3;
    std::printf("Triangles %zu\n", triangle_count);
    return 0;
}
