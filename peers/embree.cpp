// An occlusion ray from each eye to every offset about it, singly and as a coherent stream.
// In: triangles, offsets, eyes. Out: the quicker way's microseconds for an eye, then 1 for each clear ray and 0 for the rest.
#include <embree3/rtcore.h>

#include "input.h"

int main() {
    const std::vector<Point> corners = read_points(), offsets = read_points(), eyes = read_points();
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* vertices = static_cast<Point*>(
        rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Point), corners.size()));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), corners.size() / 3));
    for (unsigned index = 0; index < corners.size(); index++) {
        vertices[index] = corners[index];
        indices[index] = index;
    }
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(scene, mesh);
    rtcCommitScene(scene);

    std::vector<char> clear(eyes.size() * offsets.size());
    std::vector<RTCRay> rays(offsets.size());
    auto trace = [&](bool as_stream) {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        if (as_stream) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        char* out = clear.data();
        for (const Point& eye : eyes) {
            for (size_t index = 0; index < rays.size(); index++) {
                const Point& way = offsets[index];
                rays[index] = {eye.x, eye.y, eye.z, 0, way.x, way.y, way.z, 0, 1, ~0u, 0, 0};
                if (!as_stream) rtcOccluded1(scene, &context, &rays[index]);
            }
            if (as_stream) rtcOccluded1M(scene, &context, rays.data(), rays.size(), sizeof(RTCRay));
            for (const RTCRay& ray : rays) *out++ = ray.tfar >= 0;
        }
    };
    const double streamed = best_time([&] { trace(true); }), single = best_time([&] { trace(false); });
    std::printf("%f\n", std::min(streamed, single) * 1e6 / eyes.size());
    for (char is_clear : clear) std::printf("%d ", is_clear);
}
