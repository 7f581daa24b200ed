#include "panels/keywords.h"

#include <string.h>

const Keywords keywords[] = {
    /* From editor/actions/actions.c. */
    {"New Scene", "blank start file document"},
    {"Open…", "load recent draft scene"},
    {"Save", "store write keep"},
    {"Import…", "upload load model texture image glb gltf obj hdr png jpg"},
    {"Export…", "download share publish convert glb gltf obj"},
    {"Switch Workspace…", "project folder directory"},
    {"Export Workspace as Zip", "backup archive download project"},
    {"Import Workspace from Zip…", "restore archive upload project"},
    {"Duplicate", "clone copy repeat"},
    {"Rename", "name label title"},
    {"Delete", "remove erase trash destroy"},
    {"Select None", "deselect unselect clear"},
    {"Cube", "box block wall crate square"},
    {"Sphere", "ball globe orb round"},
    {"Plane", "floor ground ceiling wall backdrop quad flat rectangle"},
    {"Cylinder", "tube pipe column pillar rod disc circle"},
    {"Cone", "spike funnel pyramid"},
    {"Torus", "donut doughnut ring hoop wheel"},
    {"Capsule", "pill"},
    {"Empty", "null locator marker node"},
    {"Point Light", "lamp bulb omni lighting"},
    {"Spot Light", "spotlight torch flashlight lamp beam lighting"},
    {"Sun", "daylight directional sunlight lamp lighting"},
    {"Camera from View", "viewpoint lens shot photo bookmark"},
    {"Group", "combine join merge parent folder"},
    {"Ungroup", "separate split unparent"},
    {"Array…", "repeat pattern copies row grid ring circle"},
    {"Drop onto Surface", "gravity fall land rest floor ground"},
    {"Distribute along X", "spread space evenly"},
    {"Distribute along Y", "spread space evenly"},
    {"Distribute along Z", "spread space evenly"},
    {"Reset Position", "origin zero centre center"},
    {"New Material for Selection", "color colour paint texture shader"},
    {"Make Material Unique", "unlink detach separate"},
    {"Make Prefab", "component symbol template variant instance reuse"},
    {"Replace with Prefab…", "swap exchange substitute"},
    {"List Differences…", "overrides changes compare"},
    {"Unpack", "unlink detach explode break"},
    {"Hide", "invisible visibility"},
    {"Show All", "unhide reveal visible visibility"},
    {"Isolate", "solo alone"},
    {"Lock", "freeze protect pin"},
    {"Unlock All", "unfreeze"},
    {"Add Cube Tool", "draw box block wall"},
    {"Translate", "move position grab drag"},
    {"Rotate", "turn spin tilt angle rotation"},
    {"Scale", "resize size stretch bigger smaller grow shrink"},
    {"Local Axes", "global world space orientation"},
    {"Pivot at Centre", "center middle"},
    {"Snap Moves", "grid step increment magnet"},
    {"Frame Selection", "focus zoom fit find"},
    {"Frame All", "home zoom fit everything"},
    {"Top", "plan above overhead"},
    {"Right", "side"},
    {"Left", "side"},
    {"Trackpad Scrolling Orbits", "touchpad laptop mouse"},
    {"Orthographic", "perspective isometric parallel projection 2d"},
    {"Shaded", "solid lit"},
    {"Wireframe", "edges mesh triangles polygons"},
    {"Grid", "guides floor ground"},
    {"Frame Statistics", "stats fps performance speed triangles"},
    {"Keyboard Shortcuts", "keys hotkeys controls mouse orbit pan"},

    /* From web/shell/finding.tsx. */
    {"Show Scene Settings",
     "sky environment background hdri skybox world exposure brightness ambient lighting"},
    {"Show Render", "photo screenshot picture snapshot image png jpg capture raytrace trace"},
    {"Show Scene", "viewport canvas 3d"},
    {"Show Objects", "outliner hierarchy tree layers list"},
    {"Show Inspector", "properties attributes details settings"},
    {"Show Workspace", "assets files library browser project"},
    {"Show Materials", "textures colors colours shaders paint glass metal"},
    {"Show History", "steps changes log"},
    {"Reset Layout", "panels windows default"},
};

const size_t keywords_count = COUNT_OF(keywords);

const char *keywords_of(const char *label)
{
    for (size_t i = 0; i < keywords_count; i++)
        if (strcmp(keywords[i].label, label) == 0)
            return keywords[i].words;
    return "";
}
