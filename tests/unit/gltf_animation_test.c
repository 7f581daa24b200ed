/* Faulty animations and skins: which are refused, by their JSON path, and which are repaired. */
#include "formats/model_pack.h"
#include "native/codecs/codecs.h"
#include "support/small_gltf.h"

/* Accessors: 0 is three positions, 1 the times (0, 1), 2 the times (1, 0), 3 two vectors, and 4 the
 * times (NaN, 0). */
#define FLOATS(offset, type, count)                                                                \
    ",{'bufferView':0,'byteOffset':" #offset ",'componentType':5126,'type':'" type                 \
    "','count':" #count "}"
#define DATA                                                                                       \
    VIEW MESH("") ",'accessors':[" POSITIONS FLOATS(8, "SCALAR", 2) FLOATS(12, "SCALAR", 2)        \
        FLOATS(12, "VEC3", 2) FLOATS(36, "SCALAR", 2) "]"
#define CLIP(sampler, channel)                                                                     \
    DATA ",'nodes':[{'mesh':0}],'animations':[{'samplers':[{" sampler "}],'channels':[{" channel   \
         "}]}]"
#define SAMPLER "'input':1,'output':3"
#define MOVES "'sampler':0,'target':{'node':0,'path':'translation'}"
#define POINTS_AT(pointer)                                                                         \
    "'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':"     \
    "'" pointer "'}}}"

TEST(a_fault_is_refused_by_its_path)
{
    static const char *const cases[][2] = {
        {CLIP("'input':1,'output':2", MOVES),
         "animations[0].samplers[0]: its 2 keys need 6 numbers, but its output has 2"},
        {CLIP(SAMPLER ",'interpolation':'CUBICSPLINE'", MOVES), "its 2 keys need 18 numbers"},
        {CLIP("'input':4,'output':3", MOVES), "accessors[4]"},
        {CLIP("'input':9,'output':3", MOVES), "animations[0].samplers[0].input"},
        {CLIP(SAMPLER, "'sampler':1,'target':{'node':0,'path':'scale'}"),
         "animations[0].channels[0]: there is no samplers[1]"},
        {CLIP(SAMPLER, "'sampler':0,'target':{'node':5,'path':'scale'}"),
         "channels[0].target.node"},
        {CLIP(SAMPLER, POINTS_AT("/nodes/3/scale")), "its pointer names item 3 of a list of 1"},
        {DATA ",'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[4]}]", "skins[0].joints[0]"},
        {DATA ",'nodes':[{'mesh':0,'skin':0},{'children':[2]},{'children':[1]}],'skins':[{'joints':"
              "[1,2]}]",
         "nodes["},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FileList files = gltf_files(cases[i][0]);
        assert_listed_refused(&files, "model/a.gltf", cases[i][1]);
        file_list_free(&files);
    }
}

TEST(times_that_go_backwards_are_sorted_with_their_values)
{
    FileList files = gltf_files(CLIP("'input':2,'output':3", MOVES));
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_warns(&imported.warnings, "animations[0].samplers[0]: its times go backwards");
    Vec3 position;
    curve_sample(&imported.model.clips[0].tracks[0].curve, 0.25F, position.raw);
    assert_vec3_near(position, VEC3(0.25F, 0.75F, 0), 1e-6);
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(a_pointer_finds_its_field_or_is_named)
{
    FileList files = gltf_files(CLIP(SAMPLER, POINTS_AT("/nodes/0/scale")));
    ImportedModel imported = import_listed(&files, "model/a.gltf");
    assert_string_equal(imported.model.clips[0].tracks[0].field, "transform.scale");
    imported_model_free(&imported);
    file_list_free(&files);

    files = gltf_files(CLIP(SAMPLER, POINTS_AT("/nodes/0/extras/wobble")));
    imported = import_listed(&files, "model/a.gltf");
    assert_warns(&imported.warnings, "such as /nodes/0/extras/wobble");
    imported_model_free(&imported);
    file_list_free(&files);
}

TEST(a_rig_and_its_clips_survive_packing)
{
    ImportedModel original = import_fixture(FEATURES "puppet.gltf"), copy;
    Buffer packed = {0};
    imported_model_pack(&original, &packed);
    assert_true(imported_model_unpack(packed.data, packed.size, &copy, &(Error){0}));
    ExportedFiles before, after;
    assert_true(export_model(&original.model, "a.glb", &native_codecs, &before, &(Error){0}));
    imported_model_free(&original);
    assert_true(export_model(&copy.model, "a.glb", &native_codecs, &after, &(Error){0}));
    assert_true(bytes_equal(before.files.items[0].bytes, after.files.items[0].bytes));
    assert_int_equal(copy.model.clip_count, 4);
    exported_files_free(&before);
    exported_files_free(&after);
    imported_model_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_is_refused_by_its_path),
        cmocka_unit_test(times_that_go_backwards_are_sorted_with_their_values),
        cmocka_unit_test(a_pointer_finds_its_field_or_is_named),
        cmocka_unit_test(a_rig_and_its_clips_survive_packing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
