// The functions by which the stages that use vectors are called. `DISPATCH` picks the target.

bool is_covered(const Heightfield& field, double growth) { return DISPATCH(is_covered)(field, growth); }
void rasterize(Heightfield& field, const GridSettings& grid) { DISPATCH(rasterize)(field, grid); }
void erode_ledges(Heightfield& field, const Discs& discs, const GridSettings& grid) {
    DISPATCH(erode_ledges)(field, discs, grid);
}
void erode_walls(Heightfield& field, const Discs& discs, const GridSettings& grid) {
    DISPATCH(erode_walls)(field, discs, grid);
}
FitError fit_error(const HeightPatch& patch, const Triangle& triangle) { return DISPATCH(fit_error)(patch, triangle); }
