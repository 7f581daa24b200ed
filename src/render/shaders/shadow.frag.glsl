/* A shadow map needs only depth, and holes where the material has them. */

void main()
{
#ifdef CUTOUT
    if (read_base_color().a < ALPHA_CUTOFF)
        discard;
#endif
}
