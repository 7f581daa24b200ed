/* Matrices are taken apart in doubles, since an uneven scale magnifies every rounding error. */
#include "math/pose.h"

/* Differences below this fraction of a length are taken to be the rounding of floats. */
static const double rounding = 1e-6;

/* A linear map, by its columns. */
typedef struct {
    Dvec3 axes[3];
} Basis;

static Dvec3 times(Dvec3 v, double factor)
{
    return (Dvec3){v.x * factor, v.y * factor, v.z * factor};
}

static Dvec3 along(Dvec3 origin, Dvec3 v, double factor)
{
    return (Dvec3){origin.x + v.x * factor, origin.y + v.y * factor, origin.z + v.z * factor};
}

static double dot(Dvec3 a, Dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Dvec3 cross(Dvec3 a, Dvec3 b)
{
    return (Dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double length(Dvec3 v)
{
    return sqrt(dot(v, v));
}

static Dvec3 unit(Dvec3 v)
{
    return times(v, 1 / length(v));
}

static Basis basis_of(Mat4 m)
{
    return (Basis){{vec3_widen(mat4_column(m, 0)), vec3_widen(mat4_column(m, 1)),
                    vec3_widen(mat4_column(m, 2))}};
}

static double longest_axis(const Basis *m)
{
    return fmax(length(m->axes[0]), fmax(length(m->axes[1]), length(m->axes[2])));
}

/* The axes must be orthonormal and right-handed. */
static Quat rotation_of(Basis frame)
{
    Mat4 m = MAT4_IDENTITY;
    for (int axis = 0; axis < 3; axis++)
        m.col[axis] = glms_vec4(dvec3_narrow(frame.axes[axis]), 0);
    return glms_quat_normalize(glms_mat4_quat(m));
}

/* T R S, multiplied out. R's columns are the axes turned by q; k makes up for q's length. */
static Mat4 matrix_without_shear(const Pose *pose)
{
    Quat q = pose->rotation;
    Vec3 s = pose->scale;
    Vec3 t = pose->position;
    float norm_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    float k = norm_squared > 0 ? 2 / norm_squared : 0;
    Vec3 squares = VEC3(k * q.x * q.x, k * q.y * q.y, k * q.z * q.z);
    Vec3 pairs = VEC3(k * q.y * q.z, k * q.z * q.x, k * q.x * q.y); /* of the other two axes */
    Vec3 turns = VEC3(k * q.w * q.x, k * q.w * q.y, k * q.w * q.z);
    return (Mat4){{
        {s.x * (1 - squares.y - squares.z), s.x * (pairs.z + turns.z), s.x * (pairs.y - turns.y),
         0},
        {s.y * (pairs.z - turns.z), s.y * (1 - squares.x - squares.z), s.y * (pairs.x + turns.x),
         0},
        {s.z * (pairs.y + turns.y), s.z * (pairs.x - turns.x), s.z * (1 - squares.x - squares.y),
         0},
        {t.x, t.y, t.z, 1},
    }};
}

Mat4 pose_matrix(Pose pose)
{
    Mat4 m = matrix_without_shear(&pose);
    if (pose_has_shear(&pose)) {
        m.col[2] = glms_vec4(mat4_direction(m, VEC3(pose.shear.y, pose.shear.z, 1)), 0);
        m.col[1] = glms_vec4(mat4_direction(m, VEC3(pose.shear.x, 1, 0)), 0);
    }
    return m;
}

/* A unit vector at right angles to both, which may be parallel or have no length. */
static Dvec3 normal_to(Dvec3 a, Dvec3 b)
{
    Dvec3 normal = cross(a, b);
    if (length(normal) > 1e-12 * length(a) * length(b))
        return unit(normal);
    Dvec3 line = length(a) > length(b) ? a : b;
    if (!(length(line) > 0))
        return (Dvec3){1, 0, 0};
    Dvec3 side = vec3_widen(vec3_perpendicular(dvec3_narrow(unit(line))));
    return unit(cross(cross(line, side), line));
}

/* How far `v` reaches along the unit vector `axis`; 0 if that is only rounding. */
static double reach(Dvec3 v, Dvec3 axis)
{
    return fabs(dot(v, axis)) > rounding * length(v) ? dot(v, axis) : 0;
}

/* Whether `v` gives a direction. It does not if it is mere rounding beside the reach of `other`
 * along it: the shear would be the ratio of the two. */
static bool holds_beside(Dvec3 v, Dvec3 other)
{
    return length(v) > 0 && length(v) > rounding * fabs(reach(other, unit(v)));
}

/* QR by Gram-Schmidt: the columns a, b, c are R times the upper triangle S H. Where a column brings
 * no new direction its scale is 0, which would wipe out its row of the triangle. So that axis of R
 * is chosen square to the later columns, and the row is empty. */
static Pose decompose(Basis m)
{
    Dvec3 a = m.axes[0];
    Dvec3 b = m.axes[1];
    Dvec3 c = m.axes[2];
    bool has_x = holds_beside(a, b) && holds_beside(a, c);
    Dvec3 x = has_x ? unit(a) : normal_to(b, c);
    Dvec3 rest_of_b = along(b, x, -dot(b, x));
    bool has_y = length(rest_of_b) > rounding * length(b) && holds_beside(rest_of_b, c);
    Dvec3 y = has_y ? unit(rest_of_b) : normal_to(c, x);
    Dvec3 z = cross(x, y);

    Dvec3 scale = {has_x ? length(a) : 0, has_y ? length(rest_of_b) : 0, reach(c, z)};
    Dvec3 shear = {has_x ? reach(b, x) / scale.x : 0, has_x ? reach(c, x) / scale.x : 0,
                   has_y ? reach(c, y) / scale.y : 0};
    double mirror = scale.z < 0 ? -1 : 1; /* half a turn about Y moves the sign from Z to X */
    return (Pose){.rotation = rotation_of((Basis){{times(x, mirror), y, times(z, mirror)}}),
                  .scale = dvec3_narrow((Dvec3){scale.x * mirror, scale.y, scale.z * mirror}),
                  .shear = dvec3_narrow(shear)};
}

Pose pose_from_matrix(Mat4 m)
{
    Pose pose = decompose(basis_of(m));
    pose.position = mat4_translation(m);
    return pose;
}

/* Cramer's rule: the vector that `m` takes to `v`. */
static Dvec3 solve(const Basis *m, Dvec3 v)
{
    const Dvec3 *axes = m->axes;
    Dvec3 volumes = {dot(v, cross(axes[1], axes[2])), dot(v, cross(axes[2], axes[0])),
                     dot(v, cross(axes[0], axes[1]))};
    return times(volumes, 1 / dot(axes[0], cross(axes[1], axes[2])));
}

/* Half a turn about one axis, with the other two scales negated, is the same map. */
static void turn_half(Pose *pose, int axis)
{
    pose->rotation =
        glms_quat_mul(pose->rotation, glms_quat_init(axis == 0, axis == 1, axis == 2, 0));
    for (int other = 0; other < 3; other++)
        if (other != axis)
            pose->scale.raw[other] = 0 - pose->scale.raw[other];
}

/* Moves the signs of a scale from `decompose` to where `like` has them. If only one of the two is
 * a mirror image, the first mirrored axis of `like` gives way, or else X. */
static void mirror_like(Pose *pose, Vec3 like)
{
    bool is_negative[3] = {like.x < 0, like.y < 0, like.z < 0};
    if ((is_negative[0] ^ is_negative[1] ^ is_negative[2]) != (pose->scale.x < 0) &&
        !is_negative[0])
        is_negative[is_negative[1] ? 1 : 2] = false;
    if (is_negative[1])
        turn_half(pose, 2);
    if (is_negative[2])
        turn_half(pose, 1);
}

/* What a pose under a parent must achieve. */
typedef struct {
    Mat4 world_from_parent;
    Basis in_world;
} Goal;

/* Errors are judged in the world, where they are seen, and each axis by its own length. */
static bool meets(const Goal *goal, Pose pose, double tolerance)
{
    Basis got = basis_of(glms_mat4_mul(goal->world_from_parent, pose_matrix(pose)));
    for (int axis = 0; axis < 3; axis++) {
        Dvec3 wanted = goal->in_world.axes[axis];
        double size = length(got.axes[axis]) > 0 ? length(wanted) : longest_axis(&goal->in_world);
        if (!(length(along(got.axes[axis], wanted, -1)) <= tolerance * size))
            return false;
    }
    return true;
}

/* Goes back to each old value that does as well as the new one. Shear gets more leeway, as a trace
 * of it would add a row to the Inspector and a node to exports. */
static Pose keep_what_fits(const Goal *goal, Pose pose, Pose like)
{
    Pose trial = pose;
    trial.shear = VEC3(0, 0, 0);
    if (!meets(goal, trial, 10 * rounding))
        trial.shear = like.shear;
    pose = meets(goal, trial, 10 * rounding) ? trial : pose;
    for (int axis = 0; axis < 3; axis++) {
        trial = pose;
        trial.scale.raw[axis] = like.scale.raw[axis];
        pose = meets(goal, trial, 2 * rounding) ? trial : pose;
    }
    trial = pose;
    trial.rotation = like.rotation;
    return meets(goal, trial, 2 * rounding) ? trial : pose;
}

static Vec3 position_under(Mat4 world_from_parent, Vec3 in_world, Vec3 like)
{
    Basis parent = basis_of(world_from_parent);
    Dvec3 arm = along(vec3_widen(in_world), vec3_widen(mat4_translation(world_from_parent)), -1);
    Vec3 position = dvec3_narrow(solve(&parent, arm));
    for (int axis = 0; axis < 3; axis++) {
        double gap = fabs((double)position.raw[axis] - like.raw[axis]) * length(parent.axes[axis]);
        if (gap <= rounding / 4 * length(arm))
            position.raw[axis] = like.raw[axis];
    }
    return position;
}

bool pose_under(Mat4 world_from_parent, Mat4 world_from_local, Pose like, Pose *pose)
{
    if (mat4_is_flat(world_from_parent))
        return false;
    Goal goal = {world_from_parent, basis_of(world_from_local)};
    *pose = like;
    if (!meets(&goal, like, 2 * rounding)) {
        Basis parent = basis_of(world_from_parent);
        Basis local;
        for (int axis = 0; axis < 3; axis++)
            local.axes[axis] = solve(&parent, goal.in_world.axes[axis]);
        Pose exact = decompose(local);
        mirror_like(&exact, like.scale);
        *pose = keep_what_fits(&goal, exact, like);
    }
    pose->position =
        position_under(world_from_parent, mat4_translation(world_from_local), like.position);
    return true;
}

static void rotate_pair(Basis *m, int i, int j, double radians)
{
    Dvec3 first = m->axes[i];
    m->axes[i] = along(times(first, cos(radians)), m->axes[j], sin(radians));
    m->axes[j] = along(times(m->axes[j], cos(radians)), first, -sin(radians));
}

/* The singular value decomposition M = U S V^T, by one-sided Jacobi: each step mixes two columns
 * of M so that they become square to each other, and does the same to V. That leaves M V = U S. */
void pose_split_shear(Pose pose, Pose *outer, Pose *inner)
{
    enum { SWEEPS = 6 }; /* each doubles the number of right digits */
    Basis m = basis_of(pose_matrix(pose));
    Basis v = basis_of(MAT4_IDENTITY);
    for (int step = 0; step < 3 * SWEEPS; step++) {
        int i = step % 3;
        int j = (step + 1) % 3;
        double overlap = dot(m.axes[i], m.axes[j]);
        double difference = dot(m.axes[i], m.axes[i]) - dot(m.axes[j], m.axes[j]);
        double radians = atan2(difference < 0 ? -2 * overlap : 2 * overlap, fabs(difference)) / 2;
        rotate_pair(&m, i, j, radians);
        rotate_pair(&v, i, j, radians);
    }
    for (int axis = 0; axis < 3; axis++) /* what a flat map leaves of an axis points anywhere */
        if (length(m.axes[axis]) < 1e-14 * longest_axis(&m))
            m.axes[axis] = (Dvec3){0};

    *outer = decompose(m);
    pose_set_position(outer, pose_position(&pose));
    outer->shear = VEC3(0, 0, 0);
    *inner = POSE_IDENTITY;
    inner->rotation = glms_quat_conjugate(rotation_of(v));
}

Dvec3 pose_position(const Pose *pose)
{
    Vec3 near = pose->position, rest = pose->position_remainder;
    return (Dvec3){far_join(near.x, rest.x), far_join(near.y, rest.y), far_join(near.z, rest.z)};
}

void pose_set_position(Pose *pose, Dvec3 position)
{
    pose->position = dvec3_narrow(position);
    pose->position_remainder =
        VEC3(far_remainder(position.x), far_remainder(position.y), far_remainder(position.z));
}

Mat4 pose_matrix_under(Mat4 world_from_parent, const Pose *pose)
{
    Mat4 m = glms_mat4_mul(world_from_parent, pose_matrix(*pose));
    if (!vec3_is_far(pose->position))
        return m;
    Dvec3 origin = dvec3_transform(
        world_from_parent, vec3_widen(mat4_translation(world_from_parent)), pose_position(pose));
    if (length(origin) < FLT_MAX)
        m.col[3] = glms_vec4(dvec3_narrow(origin), 1);
    return m;
}

Quat mat4_view_rotation(Mat4 m)
{
    Basis given = basis_of(m);
    if (!(length(cross(given.axes[1], given.axes[2])) > 0))
        return decompose(given).rotation;
    Dvec3 z = unit(given.axes[2]);
    Dvec3 x = normal_to(given.axes[1], z);
    return rotation_of((Basis){{x, cross(z, x), z}});
}
