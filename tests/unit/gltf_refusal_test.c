/* glTF files that must be refused, each with a message that says where and why. */
#include "formats/gltf/glb.h"
#include "support/small_gltf.h"

TEST(a_refusal_names_the_file_the_path_and_the_cause)
{
#define WITH_POSITIONS(members)                                                                    \
    VIEW MESH("") ",'accessors':[{'componentType':5126,'type':'VEC3'," members "}]"
    static const char *const cases[][2] = {
        {"'asset':{'version':'1.0'}", "a.gltf: asset.version: this is glTF 1.0"},
        {"'asset':{'version':'2.1','minVersion':'2.1'}", "asset.minVersion"},
        {"'extensionsRequired':['A_b','KHR_materials_unlit','C_d']", "does not support A_b, C_d"},
        {"'nodes':{}", "nodes: expected a list but found an object"},
        {"'nodes':[{},7]", "nodes[1]: expected an object but found a number"},
        {"'nodes':[{},{'mesh':2}]", "nodes[1].mesh: there is no meshes[2]; the file has 0"},
        {"'nodes':[{'children':[0.5]}]", "nodes[0].children[0]: expected a whole number"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: expected 3 numbers"},
        {"'nodes':[{'children':[0]}]", "nodes[0]: it is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "nodes[2] already has a parent"},
        {"'materials':[{'alphaMode':'GLASS'}]", "materials[0].alphaMode: \"GLASS\" is not"},
        {"'buffers':[{'uri':'../private.bin'}]", "buffers[0].uri: ../private.bin lies outside"},
        {"'buffers':[{'uri':'%2e%2e%5cprivate.bin'}]", "lies outside"},
        {"'buffers':[{'uri':'/private.bin'}]", "lies outside"},
        {"'buffers':[{'uri':'https://example.invalid/b.bin'}]", "lies outside"},
        {"'buffers':[{'uri':'private.bin'}]", "private.bin was not found"},
        {"'buffers':[{'uri':'a.bin','byteLength':61}]", "a.bin is cut short: it has 60 of its 61"},
        {"'buffers':[{'uri':'data:,version https://git-lfs','byteLength':99}]",
         "a Git LFS pointer"},
        {"'buffers':[{'uri':'data:;base64,A*'}]", "the data URI is damaged"},
        {WITH_POSITIONS("'bufferView':0,'count':3") ",'buffers':[{}]", "buffers[0] has no data"},
        {WITH_POSITIONS("'bufferView':0,'count':3") ",'bufferViews':[{'buffer':0,'byteOffset':"
                                                    "4294967295,'byteLength':40}]",
         "do not fit in buffers[0]"},
        {WITH_POSITIONS("'bufferView':0,'count':3") ",'bufferViews':[{'buffer':0,'byteLength':60,'"
                                                    "byteStride':8}]",
         "byteStride is 8"},
        {WITH_POSITIONS("'bufferView':0"), "accessors[0]: \"count\" is absent"},
        {WITH_POSITIONS("'bufferView':0,'count':6"), "its 6 elements need 72 bytes"},
        {WITH_POSITIONS("'bufferView':0,'count':4"), "a number that is not finite"},
        {WITH_POSITIONS("'count':3,'type':'VEC2'"), "it is a VEC2"},
        {WITH_POSITIONS("'count':3,'componentType':5124"), "5124 is not a componentType"},
        {WITH_POSITIONS("'count':4000000000"), "past the limit"},
        {WITH_POSITIONS("'count':100000000"), "expands past the limit of 128 MB"},
        {WITH_POSITIONS("'count':3,'sparse':{'count':1,'values':{'bufferView':0},'indices':{'"
                        "bufferView':0,'byteOffset':51,'componentType':5121}}"),
         "sparse.indices: index 3 is past"},
        {VIEW MESH(",'NORMAL':1") ",'accessors':[" POSITIONS
                                  ",{'componentType':5126,'type':'VEC3','count':2}]",
         "NORMAL has 2 elements, but POSITION has 3"},
        {VIEW INDEXED
         ",'accessors':[" POSITIONS
         ",{'bufferView':0,'byteOffset':49,'componentType':5121,'type':'SCALAR','count':3}]",
         "meshes[0].primitives[0]: index 3 is out of range for its 3 vertices"},
        {VIEW INDEXED ",'accessors':[" POSITIONS
                      ",{'componentType':5126,'type':'SCALAR','count':3}]",
         "indices must be unsigned"},
        {VIEW MESH(",'JOINTS_0':1,'WEIGHTS_0':1") ",'accessors':[" POSITIONS
                                                  ",{'bufferView':0,'byteOffset':48,'componentType'"
                                                  ":5121,'type':'VEC4','count':3}],'skins':[{'"
                                                  "joints':[0]}],'nodes':[{'mesh':0,'skin':0}]",
         "a vertex follows joint 1, but its skin has 1"},
        {"'meshes':[{'primitives':[{'attributes':{},'mode':7}]}]", "7 is not a mode"},
        {"'meshes':[{'primitives':[{'attributes':{},'targets':[{},{}]}]}],"
         "'nodes':[{},{'mesh':0,'weights':[1,'n/a']}]",
         "nodes[1].weights[1]: expected a number but found text"},
        {VIEW "'meshes':[{'primitives':[{'attributes':{},'extensions':{'KHR_draco_mesh_compression'"
              ":{'bufferView':0,'attributes':{}}}}]}]",
         "the compressed data is damaged"},
        {WITH_POSITIONS("'bufferView':0,'count':3") ",'bufferViews':[{'extensions':{'EXT_meshopt_"
                                                    "compression':{'buffer':0,'byteLength':60,'"
                                                    "byteStride':12,'count':3}}}]",
         "the compressed data is damaged"},
        {WITH_POSITIONS("'bufferView':0,'count':3") ",'bufferViews':[{'extensions':{'EXT_meshopt_"
                                                    "compression':{'buffer':0,'byteLength':60,'"
                                                    "byteStride':13,'count':3}}}]",
         "do not go together"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FileList files = gltf_files(cases[i][0]);
        assert_listed_refused(&files, "model/a.gltf", cases[i][1]);
        file_list_free(&files);
    }
    assert_text_refused("a.gltf", "{\n\"asset\":,}", "a.gltf: line 2, column 9");
    assert_text_refused("a.gltf", "[]", "not a glTF file");
}

TEST(a_huge_draco_count_is_refused_before_decoding)
{
    FileList files = gltf_files(
        "'buffers':[{'byteLength':15,'uri':'data:,DRACO%02%03%00%00%00%00%00%00%00%01'}],"
        "'bufferViews':[{'buffer':0,'byteLength':15}],'meshes':[{'primitives':[{'attributes':{},"
        "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{}}}}]}]");
    assert_listed_refused(&files, "model/a.gltf", "compression: the model expands past the limit");
    file_list_free(&files);
}

TEST(a_damaged_container_is_refused)
{
    static const struct {
        size_t at;
        uint8_t byte;
        const char *cause;
    } cases[] = {{0, 'x', "bad magic"},
                 {4, 1, "container is version 1"},
                 {8, 200, "cut short"},
                 {8, 4, "a length of only 4"},
                 {8, 16, "inside a chunk header"},
                 {15, 0xFF, "a chunk needs"},
                 {16, 'B', "first chunk of a GLB must be JSON"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer glb = {0};
        assert_true(glb_wrap(&glb, bytes_of("{\"asset\":{\"version\":\"2.0\"}}"), &(Error){0}));
        glb.data[cases[i].at] = cases[i].byte;
        FileList files = {0};
        file_list_take(&files, "a.glb", &glb);
        assert_listed_refused(&files, "a.glb", cases[i].cause);
        file_list_free(&files);
    }
    assert_text_refused("a.glb", "glTF\2", "ends inside the GLB header");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_names_the_file_the_path_and_the_cause),
        cmocka_unit_test(a_huge_draco_count_is_refused_before_decoding),
        cmocka_unit_test(a_damaged_container_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
