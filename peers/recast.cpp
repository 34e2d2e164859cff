// A tiled navmesh with the settings of game/space/src/navmesh/tile.rs, and straight paths over it.
// In: triangles; the bounds, then (cell, radius, headroom) and (slope, step, 0); the ends of each path.
// Out: milliseconds to build, microseconds for a path, whole paths found, and their length in all.
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <memory>

#include "input.h"

constexpr int TILE = 32, MOST_CORNERS = 6, LONGEST = 2048;
constexpr float LAYER = 0.1f;

struct Settings {
    Point low, high;
    float cell, radius, headroom, slope, step;

    int erosion() const { return int(std::ceil(radius / cell + 0.5f)); }
    int border() const { return erosion() + 3; }
};

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* it, void (*release)(T*)) {
    return {it, release};
}

void build_tile(dtNavMesh& navmesh, const Settings& it, int x, int z, const std::vector<Point>& corners, const std::vector<int>& faces) {
    rcContext context(false);
    const int side = TILE + 2 * it.border(), count = faces.size() / 3, height = int(std::ceil(it.headroom / LAYER));
    const int climb = int(std::max(it.step, it.cell * std::tan(it.slope * RC_PI / 180)) / LAYER + 0.01f) + 1;
    const float low[] = {it.low.x + (x * TILE - it.border()) * it.cell, it.low.y - 1, it.low.z + (z * TILE - it.border()) * it.cell};
    const float high[] = {low[0] + side * it.cell, it.high.y, low[2] + side * it.cell};
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, it.slope, &corners[0].x, corners.size(), faces.data(), count, areas.data());
    if (std::count(areas.begin(), areas.end(), RC_WALKABLE_AREA) == 0) return;

    auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    rcCreateHeightfield(&context, *field, side, side, low, high, it.cell, LAYER);
    rcRasterizeTriangles(&context, &corners[0].x, corners.size(), faces.data(), areas.data(), count, *field, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);
    auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    rcBuildCompactHeightfield(&context, height, climb, *field, *open);
    rcErodeWalkableArea(&context, it.erosion(), *open);
    rcBuildDistanceField(&context, *open);
    rcBuildRegions(&context, *open, it.border(), 8, 400);
    auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
    rcBuildContours(&context, *open, 1.1f, 0, *outlines);
    if (outlines->nconts == 0) return;
    auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    rcBuildPolyMesh(&context, *outlines, MOST_CORNERS, *mesh);
    auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcBuildPolyMeshDetail(&context, *mesh, *open, it.cell * 2, LAYER * 2, *detail);
    std::fill_n(mesh->flags, mesh->npolys, 1);

    dtNavMeshCreateParams params = {};
    params.verts = mesh->verts, params.vertCount = mesh->nverts, params.nvp = mesh->nvp;
    params.polys = mesh->polys, params.polyCount = mesh->npolys;
    params.polyAreas = mesh->areas, params.polyFlags = mesh->flags;
    params.detailMeshes = detail->meshes, params.detailVerts = detail->verts, params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris, params.detailTriCount = detail->ntris;
    params.walkableHeight = it.headroom, params.walkableRadius = it.radius, params.walkableClimb = climb * LAYER;
    params.tileX = x, params.tileY = z, params.cs = it.cell, params.ch = LAYER, params.buildBvTree = true;
    rcVcopy(params.bmin, mesh->bmin), rcVcopy(params.bmax, mesh->bmax);
    unsigned char* data = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&params, &data, &size)) navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
}

void build(dtNavMesh& navmesh, const Settings& it, const std::vector<Point>& corners) {
    const float edge = TILE * it.cell, margin = it.border() * it.cell;
    const int columns = int(std::ceil((it.high.x - it.low.x) / edge)), rows = int(std::ceil((it.high.z - it.low.z) / edge));
    std::vector<std::vector<int>> faces(columns * rows);
    for (int first = 0; first < int(corners.size()); first += 3) {
        const Point* at = &corners[first];
        const auto [west, east] = std::minmax({at[0].x, at[1].x, at[2].x});
        const auto [north, south] = std::minmax({at[0].z, at[1].z, at[2].z});
        auto tile = [&](float along, int count) { return std::clamp(int(std::floor(along / edge)), 0, count - 1); };
        for (int z = tile(north - margin - it.low.z, rows); z <= tile(south + margin - it.low.z, rows); z++) {
            for (int x = tile(west - margin - it.low.x, columns); x <= tile(east + margin - it.low.x, columns); x++) {
                faces[z * columns + x].insert(faces[z * columns + x].end(), {first, first + 1, first + 2});
            }
        }
    }
    const dtNavMeshParams params = {{it.low.x, it.low.y, it.low.z}, edge, edge, columns * rows, 256};
    if (dtStatusFailed(navmesh.init(&params))) std::exit(3);
    for (int index = 0; index < columns * rows; index++) {
        build_tile(navmesh, it, index % columns, index / columns, corners, faces[index]);
    }
}

int main() {
    const std::vector<Point> corners = read_points(), given = read_points(), ends = read_points();
    const Settings settings = {given[0], given[1], given[2].x, given[2].y, given[2].z, given[3].x, given[3].y};
    std::unique_ptr<dtNavMesh> navmesh;
    const double building = best_time([&] { build(*(navmesh = std::make_unique<dtNavMesh>()), settings, corners); });

    dtNavMeshQuery query;
    query.init(navmesh.get(), 65535);
    const dtQueryFilter filter;
    std::vector<dtPolyRef> corridor(LONGEST);
    std::vector<float> path(LONGEST * 3);
    int found = 0;
    double length = 0;
    const double searching = best_time([&] {
        found = 0, length = 0;
        for (size_t index = 0; index < ends.size(); index += 2) {
            const float reach[] = {0.3f, 1.5f, 0.3f};
            float from[3], to[3];
            dtPolyRef first = 0, last = 0;
            int polygons = 0, points = 0;
            query.findNearestPoly(&ends[index].x, reach, &filter, &first, from);
            query.findNearestPoly(&ends[index + 1].x, reach, &filter, &last, to);
            query.findPath(first, last, from, to, &filter, corridor.data(), &polygons, LONGEST);
            if (polygons == 0 || corridor[polygons - 1] != last) continue;
            query.findStraightPath(from, to, corridor.data(), polygons, path.data(), nullptr, nullptr, &points, LONGEST);
            found++;
            for (int point = 1; point < points; point++) length += dtVdist(&path[point * 3 - 3], &path[point * 3]);
        }
    });
    std::printf("%f %f %d %f\n", building * 1e3, searching * 2e6 / ends.size(), found, length);
}
