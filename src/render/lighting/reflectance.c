#include "render/lighting/reflectance.h"

#include "frame/sheen.h"

enum { TABLE_SIZE = SHEEN_TABLE_SIZE, SAMPLE_COUNT = 128 };

/* In the notation of brdf.glsl. With Schlick's F = F0 (1 - c) + c, where c = (1 - VoH)^5, the
 * integral of F D V NoL over all l splits into F0 A + B. Drawing h from the normals that the viewer
 * sees (by Dupuy and Benyoub's spherical caps) leaves each sample the weight G2 / G1: the share of
 * those mirrors that the light reaches too. */
Vec2 reflectance_integrate(float NoV, float roughness)
{
    float alpha = MAX(roughness * roughness, 1e-3F);
    float alpha2 = alpha * alpha;
    Vec3 v = VEC3(sqrtf(1 - NoV * NoV), 0, NoV);
    Vec3 v_stretched = glms_vec3_normalize(VEC3(alpha * v.x, 0, v.z));
    float root_v = sqrtf(NoV * NoV * (1 - alpha2) + alpha2);

    Vec2 sum = VEC2(0, 0);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        float turn = GOLDEN_ANGLE * (float)i;
        float z = glm_lerp(1, -v_stretched.z, ((float)i + 0.5F) / SAMPLE_COUNT);
        float radius = sqrtf(1 - z * z);
        Vec3 m = glms_vec3_add(v_stretched, VEC3(radius * cosf(turn), radius * sinf(turn), z));
        Vec3 h = glms_vec3_normalize(VEC3(alpha * m.x, alpha * m.y, m.z));

        float VoH = glms_vec3_dot(v, h);
        float NoL = 2 * VoH * h.z - NoV;
        if (NoL <= 0)
            continue;
        float root_l = sqrtf(NoL * NoL * (1 - alpha2) + alpha2);
        float weight = NoL * (NoV + root_v) / (NoL * root_v + NoV * root_l);
        float c = glm_pow2(glm_pow2(1 - VoH)) * (1 - VoH);
        sum = glms_vec2_add(sum, VEC2((1 - c) * weight, c * weight));
    }
    return glms_vec2_divs(sum, SAMPLE_COUNT);
}

GLuint reflectance_create_texture(void)
{
    SheenTable sheen;
    sheen_table_init(&sheen);
    Vec3 table[TABLE_SIZE][TABLE_SIZE];
    for (int y = 0; y < TABLE_SIZE; y++) {
        for (int x = 0; x < TABLE_SIZE; x++) {
            float NoV = glm_pow2((float)x / (TABLE_SIZE - 1));
            Vec2 AB = reflectance_integrate(MAX(NoV, 1e-3F), (float)y / (TABLE_SIZE - 1));
            table[y][x] = VEC3(AB.x, AB.y, sheen.at[y][x]);
        }
    }
    GLuint texture = gpu_create_texture(GL_RGB16F, TABLE_SIZE, TABLE_SIZE, GL_LINEAR);
    gpu_write_texels(0, (TexelRange){0, 0, TABLE_SIZE, TABLE_SIZE}, GL_RGB, GL_FLOAT, table);
    return texture;
}
