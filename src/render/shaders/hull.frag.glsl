/* The outline's hull. It writes its object's id, so that a click on the rim selects the object. */

layout(location = 0) out vec4 o_color;
layout(location = 1) out int o_id;

void main()
{
    o_color = vec4(SELECTION_COLOR, 1.0);
    o_id = v_id;
}
